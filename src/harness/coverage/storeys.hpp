// A level's storeys, for every picture of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "harness/scenario/scenario.hpp"

namespace sightline::inline coverage {

// A range of heights within which next to no floor lies above another.
struct Storey {
  std::int64_t from = INT64_MIN;  // Feet belong to it from this height up to the next storey's.
  // Of its floors, to a tenth of a metre.
  Micrometres lowest;
  Micrometres highest;
  Micrometres floor;  // The height at which most of them lie.
};

// From the bottom: at least one, and at most 12. The floors are those of the navmesh that the
// scenario's actors can reach, or without a navmesh the level's flat faces. Nothing is baked.
std::vector<Storey> find_storeys(const Scenario& scenario);

std::size_t storey_of(std::span<const Storey> storeys, Point feet);

}  // namespace sightline::inline coverage
