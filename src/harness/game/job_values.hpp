// The units in which a job states its numbers.
#pragma once

#include "harness/platform/json.hpp"
#include "runtime/core/space.hpp"

namespace sightline::inline game {

inline Json seconds_json(Nanoseconds time) {
  return json_decimal(time.count, 9);
}

inline Json length_json(std::int64_t micrometres, Space space) {
  return json_decimal(in_units({micrometres}, space), 6);
}

inline Json degrees_json(Millidegrees angle) {
  return json_decimal(angle.count, 3);
}

inline Json factor_json(Billionths factor) {
  return json_decimal(factor.count, 9);
}

inline Json point_json(Point ours, Space space) {
  const Point at = to_space(ours, space);
  return Json::array(
      {length_json(at.x, space), length_json(at.y, space), length_json(at.z, space)});
}

}  // namespace sightline::inline game
