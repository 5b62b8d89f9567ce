// Where everything is on one tick.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scenario/scenario.hpp"

namespace sightline::plain {

class Stage {
 public:
  explicit Stage(const Scenario& scenario);

  // Moves on to the next tick, with poses as they are at `pose_time`.
  void advance(Instant pose_time);

  const Scenario& scenario() const { return *scenario_; }
  Ticks tick() const { return tick_; }
  Ticks ticks(Nanoseconds span) const { return scenario_->tick_rate().ticks_up(span); }

  const Pose& pose(ActorId actor) const { return poses_[actor]; }
  Point feet(ActorId actor) const { return poses_[actor].feet; }
  Point eye(ActorId actor) const;
  const std::vector<Point>& body_points(ActorId actor) const { return body_points_[actor]; }
  MillimetresPerSecond speed(ActorId actor) const { return speeds_[actor]; }
  const std::vector<Noise>& noises() const { return noises_; }

  bool blocked(Point from, Point to, const std::vector<std::string>& ignores) const;

 private:
  bool is_present(std::uint32_t object) const;
  void gather_noises();

  const Scenario* scenario_;
  Ticks tick_{-1};
  Instant pose_time_;
  std::vector<Pose> poses_;
  std::vector<std::vector<Point>> body_points_;
  std::vector<MillimetresPerSecond> speeds_;
  std::vector<Noise> noises_;
};

}  // namespace sightline::plain
