// A question for a PathFinder, and its answer.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/navigation/obstacle.hpp"
#include "runtime/navigation/scratch.hpp"

namespace sightline::inline navigation {

// Every obstacle is a wall to a walker, who may leave one that it starts in. Sound may pass through
// them, and takes the path with the least length over what is left of it.
enum class Traveller : std::uint8_t { walker, sound };

struct PathRequest {
  NavLocation from;
  NavLocation to;
  std::span<const Obstacle* const> obstacles;
  Traveller traveller = Traveller::walker;
  // Of the measured length. Sound need not be followed past this times what is left of it.
  Micrometres limit{INT64_MAX};
};

// The path leaves the ground from `points[point]` to the next.
struct LinkCrossing {
  std::uint32_t link = 0;
  std::uint32_t point = 0;
};

struct NavPath {
  Millimetres length;
  std::vector<Point> points;  // As Navmesh::path_points gives them.
  std::vector<LinkCrossing> links;
};

// A place where a path starts, bends or ends.
struct PathStop {
  NavLocation location;
  std::uint32_t link = UINT32_MAX;  // The off-mesh link that led here, if one did.
};

}  // namespace sightline::inline navigation
