#include "harness/scenario/door_settings.hpp"

namespace sightline::inline scenario {

std::map<std::uint32_t, DoorSettings> door_settings(const Scenario& scenario) {
  std::map<std::uint32_t, DoorSettings> settings;
  for (const PlacedVolume& placed : scenario.volumes) {
    if (placed.object) settings[*placed.object] = {true, placed.volume.factor};
  }
  for (const Door& door : scenario.doors) {
    const bool is_met = scenario.level.navmesh || scenario.behavior || door.npcs_open;
    if (!is_met && !settings.contains(door.object)) continue;
    settings[door.object].is_baked = false;
    settings[door.object].npcs_open = door.npcs_open;
  }
  return settings;
}

}  // namespace sightline::inline scenario
