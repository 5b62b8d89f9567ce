// Seeded scenarios as YAML text. Another `order` writes the same scenario in another order.
#pragma once

#include <cstdint>
#include <string>

namespace sightline::generated {

enum class Kind : std::uint8_t {
  lattice,  // A few actors on whole metres and round angles, so that measurements tie with limits.
  creep,    // A few who edge past limits and corners by fractions of a millimetre a tick.
  keep,     // A few in the library's two-storey level, with navmesh senses.
  relay,    // A dozen along a corridor, all of whose observers pass alerts on.
  stroll,   // A few who walk and turn smoothly among boxes. With an even seed they also jump.
  crowd,    // 60 to 160 who do the same.
};

// Paths in the text start from a folder inside scenarios/.
std::string random_scenario(Kind kind, std::uint64_t seed, std::uint64_t order = 0);

}  // namespace sightline::generated
