// Where a scenario's actors stand, and the part of a navmesh that they can reach from there.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "harness/scenario/scenario.hpp"
#include "runtime/geometry/triangle.hpp"

namespace sightline::inline coverage {

// A navmesh floats above the floor, or cuts through a stair, by no more than this.
inline constexpr Micrometres floor_tolerance{700'000};

// For queries about what stands for good: a door is no floor, and one can get behind it.
std::vector<std::uint8_t> doors_as_passable(const Scenario& scenario);

// The level's floor within the tolerance above or below the feet.
std::optional<Point> floor_near(const Level& level, Point feet, PassableObjects doors);

// Every place that a keyframe gives a character.
std::vector<Point> standing_places(const Scenario& scenario);

// Those that can be walked to from a start, over off-mesh links too; all, if no start is on the
// navmesh.
std::vector<std::uint32_t> reachable_polygons(const Navmesh& navmesh,
                                              std::span<const Point> starts);

std::vector<Triangle> surface_of(const Navmesh& navmesh, std::span<const std::uint32_t> polygons);

}  // namespace sightline::inline coverage
