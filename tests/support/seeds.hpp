// SIGHTLINE_SEEDS scales the seeded tests: 100 tries a hundred times as many, and 0.1 a tenth.
#pragma once

#include <cstdint>
#include <vector>

namespace sightline {

// From 1 on, and at least one.
std::vector<std::uint64_t> seeds(std::uint64_t usual);

// With fewer than usual, a test cannot ask that every case has come up.
bool has_usual_seeds();

}  // namespace sightline
