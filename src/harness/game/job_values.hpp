// The units in which a job states its numbers.
#pragma once

#include "harness/platform/json.hpp"
#include "runtime/core/point.hpp"

namespace sightline::inline game {

inline Json seconds_json(Nanoseconds time) {
  return json_decimal(time.count, 9);
}

inline Json metres_json(std::int64_t micrometres) {
  return json_decimal(micrometres, 6);
}

inline Json degrees_json(Millidegrees angle) {
  return json_decimal(angle.count, 3);
}

inline Json factor_json(Billionths factor) {
  return json_decimal(factor.count, 9);
}

inline Json point_json(Point at) {
  return Json::array({metres_json(at.x), metres_json(at.y), metres_json(at.z)});
}

}  // namespace sightline::inline game
