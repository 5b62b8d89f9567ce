// The parts of the model that a game may lack, and which of them a scenario uses.
#pragma once

#include "harness/scenario/scenario.hpp"

namespace sightline::inline scenario {

enum class Feature : std::uint8_t {
  navmesh,
  doors,
  layers,
  pitch,
  body_points,
  several_sights,
  lose_cone,
  speed_gate,
  interval,
  delays,
  samples,
  meter,
  hearing,
  touch,
  damage,
  alerts,
  sight_shapes,
  apex_range,
  gain_factors,
  alertness,
  head,
  stances,
  volumes,
  noise_kinds,
  scatter,
  muffling_doors,
  clues,
  hidden_damage,
  alert_channels,
  early_alerts,
  muffled_alerts,
  windup,
  presence,
  forgetting,
  sides,
  behavior,
  save_load,
  respawn,
  stall,
  scene,
  stagger,
  moving_objects,
  npc_doors,
  links,
  thin_smoke,
  see_out,
  stops_touch,
  blocking_bodies,
  lean,
  disabled_clues
};
constexpr auto words_of(Feature) {
  return std::array<std::string_view, 50>{
      "navmesh",        "doors",          "layers",          "pitch",          "body_points",
      "several_sights", "lose_cone",      "speed_gate",      "interval",       "delays",
      "samples",        "meter",          "hearing",         "touch",          "damage",
      "alerts",         "sight_shapes",   "apex_range",      "gain_factors",   "alertness",
      "head",           "stances",        "volumes",         "noise_kinds",    "scatter",
      "muffling_doors", "clues",          "hidden_damage",   "alert_channels", "early_alerts",
      "muffled_alerts", "windup",         "presence",        "forgetting",     "sides",
      "behavior",       "save_load",      "respawn",         "stall",          "scene",
      "stagger",        "moving_objects", "npc_doors",       "links",          "thin_smoke",
      "see_out",        "stops_touch",    "blocking_bodies", "lean",           "disabled_clues"};
}

// A game has these only if it says so: one that knew nothing of them would seem to play them.
inline constexpr std::array opt_in_features{
    Feature::save_load,  Feature::respawn,        Feature::stall,       Feature::scene,
    Feature::stagger,    Feature::moving_objects, Feature::npc_doors,   Feature::links,
    Feature::thin_smoke, Feature::see_out,        Feature::stops_touch, Feature::blocking_bodies,
    Feature::lean,       Feature::disabled_clues};

bool uses(const Scenario& scenario, Feature feature);
// Whether it has the option that this feature stands for.
bool has_option(const Volume& volume, Feature feature);

}  // namespace sightline::inline scenario
