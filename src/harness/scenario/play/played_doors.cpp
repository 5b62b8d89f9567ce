#include "harness/scenario/play/played_doors.hpp"

#include "harness/scenario/play/replay.hpp"

namespace sightline::inline scenario {

std::vector<Door> doors_as_played(const Scenario& scenario) {
  std::vector<Door> doors = scenario.doors;
  std::vector<Door*> opening;
  for (Door& door : doors) {
    if (!door.npcs_open) continue;
    door.npcs_open.reset();
    door.present.clear();
    opening.push_back(&door);
  }
  if (opening.empty()) return doors;
  Replay replay(scenario);
  while (replay.next_tick()) {
    const Nanoseconds now = scenario.tick_rate().time(replay.tick());
    for (Door* door : opening) {
      const bool was_there = !door->present.empty() && door->present.back().to == never;
      if (was_there == replay.simulation().scene_query().is_present(door->object)) continue;
      if (was_there) {
        door->present.back().to = now;
      } else {
        door->present.push_back({now, never});
      }
    }
  }
  return doors;
}

}  // namespace sightline::inline scenario
