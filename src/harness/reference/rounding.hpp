#pragma once

#include <cstdint>

#include "runtime/core/integers.hpp"

namespace sightline::inline reference {

// To the nearest, with halves towards +infinity. `below` is above 0.
inline std::int64_t rounded_ratio(Int128 above, Int128 below) {
  return static_cast<std::int64_t>(divide_down<Int128>(above * 2 + below, below * 2));
}

}  // namespace sightline::inline reference
