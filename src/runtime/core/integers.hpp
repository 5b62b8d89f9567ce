// Wide integers and the roundings of the model. The only place that names __int128.
#pragma once

#include <cstdint>

#include "runtime/core/two_limb_int.hpp"

namespace sightline::inline core {

#if defined(__SIZEOF_INT128__) && !defined(SIGHTLINE_TWO_LIMB_INT)
__extension__ using Int128 = __int128;
#else
using Int128 = TwoLimbInt;
#endif

// The three divisions need a positive divisor.
template <class Integer>
constexpr Integer divide_down(Integer dividend, Integer divisor) {
  const Integer quotient = dividend / divisor;
  return quotient * divisor > dividend ? quotient - 1 : quotient;
}

template <class Integer>
constexpr Integer divide_up(Integer dividend, Integer divisor) {
  return -divide_down<Integer>(-dividend, divisor);
}

// A tie goes towards +infinity.
template <class Integer>
constexpr Integer divide_nearest(Integer dividend, Integer divisor) {
  return divide_down<Integer>(dividend + divisor / 2, divisor);
}

// a x b / divisor, to the nearest. Dividing 128 bits is a slow library call, which few values need.
constexpr std::int64_t scale_nearest(std::int64_t a, std::int64_t b, std::int64_t divisor) {
  const Int128 product = Int128{a} * b;
  const auto low = static_cast<std::int64_t>(product);
  constexpr std::int64_t roomy = std::int64_t{1} << 62;
  if (product == low && low < roomy && low > -roomy) return divide_nearest(low, divisor);
  return static_cast<std::int64_t>(divide_nearest(product, Int128{divisor}));
}

template <class Number>
constexpr int sign(Number value) {
  return static_cast<int>(value > 0) - static_cast<int>(value < 0);
}

// The square root, rounded down, of a value from 0 to 2^125.
std::int64_t square_root(Int128 value);

}  // namespace sightline::inline core
