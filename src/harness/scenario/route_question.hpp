// Whether an actor can get somewhere without being caught, as a command or a scenario asks it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/core/actor_id.hpp"
#include "runtime/core/error.hpp"
#include "runtime/core/point.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::inline scenario {

// A stance, and how fast the actor may move in it.
struct Gait {
  StanceId stance = 0;
  MicrometresPerSecond speed;
};

// The route starts where the actor does.
struct RouteQuestion {
  ActorId actor = nobody;
  Point to;
  std::vector<Gait> gaits;          // At least one.
  bool unnoticed = false;           // Nobody may turn suspicious. Otherwise nobody may detect.
  Nanoseconds by;                   // The latest arrival, within the scenario's duration.
  std::optional<Micrometres> cell;  // The search goes on until it has looked this finely.
};

struct RouteExpectation {
  Place place;
  std::string name;
  RouteQuestion question;
  bool exists = true;
};

}  // namespace sightline::inline scenario
