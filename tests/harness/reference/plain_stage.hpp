// Where and how everything is on one tick.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "harness/scenario/scenario.hpp"

namespace sightline::plain {

class TickContext {
 public:
  explicit TickContext(const Scenario& scenario);

  // Moves on to the next tick, with poses as they are at `pose_time`.
  void advance(Instant pose_time);

  const Scenario& scenario() const { return *scenario_; }
  Ticks tick() const { return tick_; }
  Ticks ticks(Nanoseconds span) const { return scenario_->tick_rate().ticks_up(span); }

  const Pose& pose(ActorId actor) const { return poses_[actor]; }
  Point feet(ActorId actor) const { return poses_[actor].feet; }
  Point eye(ActorId actor) const { return eyes_[actor]; }
  const std::vector<Point>& body_points(ActorId actor) const { return body_points_[actor]; }
  MillimetresPerSecond speed(ActorId actor) const { return speeds_[actor]; }
  const std::vector<const RepeatedNoise*>& noises() const { return noises_; }
  const ActorSpec& spec(ActorId actor) const { return scenario_->actors[actor].spec; }
  std::string_view stance(ActorId actor) const;
  Billionths light(ActorId actor) const;

  bool is_there(ActorId actor) const { return is_within(scenario_->actors[actor].present); }
  bool is_awake(ActorId actor) const;
  Attitude attitude(ActorId one, ActorId other) const;
  bool watches_for(ActorId observer, ActorId target) const;
  bool forgets(ActorId observer, ActorId target) const;

  // Those that are present, outside the ignored layers.
  std::vector<const Volume*> volumes(VolumeKind kind,
                                     const std::vector<std::string>& ignores) const;

  bool blocked(Point from, Point to, const std::vector<std::string>& ignores) const;

 private:
  bool is_within(const TimeSpans& spans) const;
  bool is_present(std::uint32_t object) const;
  void follow_script();
  void place_body(ActorId actor);
  void gather_noises();

  const Scenario* scenario_;
  Ticks tick_{-1};
  Instant pose_time_;
  std::vector<Pose> poses_;
  std::vector<std::vector<Point>> body_points_;
  std::vector<MillimetresPerSecond> speeds_;
  std::vector<const RepeatedNoise*> noises_;
  std::vector<Point> eyes_;
  std::vector<StanceId> stances_;
  std::vector<Billionths> own_lights_;
  std::vector<std::string> teams_;
  std::vector<AttitudeRule> attitudes_;  // The newest first.
  std::vector<std::pair<ActorId, ActorId>> forgotten_;
};

// Whether some point of the segment is in the box or on it.
bool meets(const Volume& box, Point from, Point to);

}  // namespace sightline::plain
