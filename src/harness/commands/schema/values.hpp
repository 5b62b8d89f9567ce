// The values that scenarios are made of.
#pragma once

#include "harness/commands/schema/shapes.hpp"

namespace sightline::inline cmd_schema::schema {

inline constexpr bool needed = true;

inline Shape a_time() {
  return amount(measure_of(Nanoseconds{}), any_span);
}
inline Shape a_time_or(std::string_view word) {
  return amount(measure_of(Nanoseconds{}), any_span.or_word(word));
}
inline Shape a_length() {
  return amount(measure_of(Micrometres{}), any_length);
}
inline Shape a_speed() {
  return amount(measure_of(MicrometresPerSecond{}), any_length);
}
inline Shape a_heading() {
  return amount(measure_of(Millidegrees{}), {-100 * billion, 100 * billion});
}
inline Shape a_factor(std::int64_t most = 1) {
  return amount(measure_of(Billionths{}), {0, most * billion});
}
inline Shape a_count() {
  return amount(measure_of(std::int64_t{}), {0, UINT32_MAX});
}
inline Shape time_spans() {
  return list_of(list_of(a_time_or("never"), 2, 2));
}

// Each is the shape of one key of a scenario.
Shape level_shape();
Shape actor_shape();
Shape noises_shape();
Shape expectation_shape();

}  // namespace sightline::inline cmd_schema::schema
