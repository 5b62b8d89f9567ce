// What a sample measured of one body point, in the author's space.
#pragma once

#include <cstdint>
#include <string>

#include "runtime/core/space.hpp"
#include "runtime/senses/sight_result.hpp"

namespace sightline::inline cmd_report {

// "1.386 m, 0.587° aside, 22.556° down".
std::string measures_text(const SightQuery& query, const PointResult& result, Space space);

// The limit that the point is beyond, as in "22.556° down, limit 15.000°". Else empty.
std::string miss_text(const SightQuery& query, const PointResult& result, Space space);

// By how many millimetres or millidegrees it misses. Else 0.
std::int64_t miss_size(const SightQuery& query, const PointResult& result);

}  // namespace sightline::inline cmd_report
