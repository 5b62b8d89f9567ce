// Whole numbers that carry their unit, so that mixing units does not compile.
#pragma once

#include <compare>
#include <cstdint>

namespace sightline::inline core {

template <class Unit>
struct Quantity {
  std::int64_t count = 0;

  friend constexpr auto operator<=>(Quantity, Quantity) = default;
  friend constexpr Quantity operator+(Quantity a, Quantity b) { return {a.count + b.count}; }
  friend constexpr Quantity operator-(Quantity a, Quantity b) { return {a.count - b.count}; }
  friend constexpr Quantity operator*(Quantity a, std::int64_t times) { return {a.count * times}; }
  constexpr Quantity operator-() const { return {-count}; }
  constexpr Quantity& operator+=(Quantity other) { return *this = *this + other; }
};

// Values as files state them.
using Micrometres = Quantity<struct MicrometreUnit>;
using MicrometresPerSecond = Quantity<struct MicrometrePerSecondUnit>;
using Nanoseconds = Quantity<struct NanosecondUnit>;
using Nanodegrees = Quantity<struct NanodegreeUnit>;
using Billionths = Quantity<struct BillionthUnit>;    // A plain factor, such as loudness.
using Millipoints = Quantity<struct MillipointUnit>;  // The meter, or its change in a second.

// Measurements, rounded as the model says.
using Millimetres = Quantity<struct MillimetreUnit>;
using MillimetresPerSecond = Quantity<struct MillimetrePerSecondUnit>;
using Millidegrees = Quantity<struct MillidegreeUnit>;

// A number of ticks, or the tick that lies so many after tick 0.
using Ticks = Quantity<struct TickUnit>;

inline constexpr std::int64_t thousand = 1'000;
inline constexpr std::int64_t million = 1'000'000;
inline constexpr std::int64_t billion = 1'000'000'000;

constexpr Micrometres metres(std::int64_t count) {
  return {count * million};
}
constexpr Nanoseconds seconds(std::int64_t count) {
  return {count * billion};
}
constexpr Nanoseconds milliseconds(std::int64_t count) {
  return {count * million};
}
constexpr Nanodegrees degrees(std::int64_t count) {
  return {count * billion};
}
constexpr Millipoints points(std::int64_t count) {
  return {count * thousand};
}
constexpr Micrometres to_micrometres(Millimetres length) {
  return {length.count * thousand};
}
constexpr Nanodegrees to_nanodegrees(Millidegrees angle) {
  return {angle.count * million};
}

// Within these, the exact line test and interpolation fit in 128 bits.
inline constexpr Micrometres max_coordinate = metres(100'000);
inline constexpr Nanoseconds max_time = seconds(std::int64_t{24} * 60 * 60);

// Spans that are never reached. They are far from overflow, so they may be added to.
inline constexpr Nanoseconds never{std::int64_t{1} << 61};
inline constexpr Ticks never_ticks{std::int64_t{1} << 61};

}  // namespace sightline::inline core
