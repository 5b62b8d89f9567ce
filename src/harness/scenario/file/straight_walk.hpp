// Whether an NPC without a navmesh could walk a straight line at some time of the run.
#pragma once

#include <optional>
#include <vector>

#include "harness/scenario/scenario.hpp"
#include "runtime/behavior/body/terrain.hpp"

namespace sightline::inline scenario {

// What is there only at times may be a door or a floor, so each pace is tried without and with it.
class StraightWalk {
 public:
  // `open` is the level without such things. Both must outlive this.
  StraightWalk(const Scenario& scenario, const Terrain& open);
  StraightWalk(const StraightWalk&) = delete;
  StraightWalk& operator=(const StraightWalk&) = delete;

  // For the walker that `open` now has.
  void start_at(Point feet);
  // What stops it however the level stands, if anything. The height of `to` does not count.
  std::optional<Blockage> pace(Point to);

  // Where it may stand by now: at least one place, all on one vertical line.
  const std::vector<Point>& places() const { return places_; }
  // If so, only the run can tell where it gets to.
  bool may_be_on_moving_floor() const;

 private:
  const Terrain& open_;
  SceneQuery full_scene_;
  Terrain full_;
  bool has_timed_objects_ = false;
  std::vector<Aabb> moving_tops_;  // Each holds the top of a moving object in every pose.
  std::vector<Point> places_;
};

}  // namespace sightline::inline scenario
