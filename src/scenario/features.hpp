// The parts of the model that a game may lack, and which of them a scenario uses.
#pragma once

#include "scenario/scenario.hpp"

namespace sightline {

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
  alerts
};
constexpr auto words_of(Feature) {
  return std::array<std::string_view, 16>{
      "navmesh",   "doors",      "layers",   "pitch",  "body_points", "several_sights",
      "lose_cone", "speed_gate", "interval", "delays", "samples",     "meter",
      "hearing",   "touch",      "damage",   "alerts"};
}

bool uses(const Scenario& scenario, Feature feature);

}  // namespace sightline
