#include "runtime/core/integers.hpp"

#include <cmath>

namespace sightline::inline core {

std::int64_t square_root(Int128 value) {
  // The floats only guess; the loops below decide.
  const auto high = static_cast<double>(static_cast<std::int64_t>(value >> 63));
  const auto low = static_cast<double>(static_cast<std::int64_t>(value) & INT64_MAX);
  auto root = static_cast<std::int64_t>(std::sqrt(high * 0x1p63 + low));
  if (root > std::int64_t{1} << 50) {
    const auto excess = static_cast<std::int64_t>((value - Int128{root} * root) >> 32);
    root += excess / (root >> 31);
  }
  while (Int128{root} * root > value) --root;
  while (Int128{root + 1} * (root + 1) <= value) ++root;
  return root;
}

}  // namespace sightline::inline core
