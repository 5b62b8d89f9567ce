#pragma once

#include "runtime/core/units.hpp"

namespace sightline::inline level {

template <class Value>
struct Keyframe {
  Nanoseconds time;
  Value value;
  bool jump = false;  // The value before holds until this time.
};

}  // namespace sightline::inline level
