// Whether a stored navmesh still fits a level. A bake only approximates its level, so each test
// leaves room for the agent and the cells that the navmesh states.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "harness/level/bake/bake_settings.hpp"
#include "runtime/geometry/collision.hpp"
#include "runtime/navigation/navmesh.hpp"

namespace sightline::inline level {

struct Misfit {
  std::string what;  // "it leads through 'wall'".
  Point at;
};

struct Fit {
  std::optional<Misfit> misfit;
  // Small boxes that it leads through, by name. Paths can go round these without a new bake.
  std::set<std::string> props;
};

// The agent and the cell size that its tiles state, and the defaults for the rest.
BakeSettings settings_of_mset(std::string_view mset);

// `baked` is what a bake would read of `level`, and its last `boxes` objects are boxes.
Fit find_fit(const Navmesh& navmesh, std::string_view mset, Mesh baked, std::size_t boxes,
             const Collision& level, Workers& workers);

}  // namespace sightline::inline level
