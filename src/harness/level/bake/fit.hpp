// Whether a stored navmesh still fits a level. A bake only approximates its level, so each test
// leaves room for the agent and the cells that the navmesh states.
#pragma once

#include <optional>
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

// The agent and the cell size that its tiles state, and the defaults for the rest.
BakeSettings settings_of_mset(std::string_view mset);

// `baked` is what a bake would read of `level`.
std::optional<Misfit> find_misfit(const Navmesh& navmesh, std::string_view mset, Mesh baked,
                                  const Collision& level, Workers& workers);

}  // namespace sightline::inline level
