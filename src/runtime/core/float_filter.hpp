// Floating point for filters: it may spare the exact test, and never overrules it.
#pragma once

#include "runtime/core/point.hpp"

namespace sightline::inline core {

// Good to 1e-15 of itself: a double holds each part of an offset exactly.
inline double approx_squared_length(Point offset) {
  const auto x = static_cast<double>(offset.x);
  const auto y = static_cast<double>(offset.y);
  const auto z = static_cast<double>(offset.z);
  return x * x + y * y + z * z;
}

}  // namespace sightline::inline core
