// The path over a navmesh by which a noise arrives loudest, found by trying every straight line
// between the places where it may bend.
#pragma once

#include <optional>
#include <vector>

#include "runtime/navigation/navmesh.hpp"
#include "runtime/navigation/obstacle.hpp"

namespace sightline::inline reference {

struct SoundPath {
  Millimetres length;
  std::vector<Billionths> muffles;  // One for each time that it enters a door.
};

// Nothing if none is as short as `limit`.
std::optional<SoundPath> loudest_path(const Navmesh& navmesh, const NavLocation& listener,
                                      const NavLocation& noise, const std::vector<Obstacle>& doors,
                                      Micrometres limit);

}  // namespace sightline::inline reference
