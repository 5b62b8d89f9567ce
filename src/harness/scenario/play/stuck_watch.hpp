// Which NPCs are stuck: the level has stopped their walk, and they have not moved since.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "harness/scenario/scenario.hpp"
#include "runtime/behavior/body/setback.hpp"

namespace sightline::inline world {
class BehaviorSystem;
}

namespace sightline::inline scenario {

struct Stuck {
  Ticks since;
  Point feet;
  Point goal;
  Blockage obstacle;
};

// "at [1.000, 0.000, 0.000], on its way to [4.000, 0.000, 0.000]: 'wall' is in the way at ..."
std::string stuck_text(const Stuck& stuck, const Scenario& scenario);

class StuckWatch {
 public:
  // Call after each tick.
  void observe(const BehaviorSystem& behavior_system, Ticks now);

  const std::map<ActorId, Stuck>& all() const { return stuck_; }
  // Null if it is not.
  const Stuck* find(ActorId actor) const;

 private:
  std::map<ActorId, Stuck> stuck_;
  std::map<std::pair<ActorId, Point>, Point> skipped_from_;  // By patrol stop.
};

}  // namespace sightline::inline scenario
