// The arithmetic of scores: plain numbers in billionths, rounded after each step.
#pragma once

#include <algorithm>
#include <vector>

#include "runtime/core/integers.hpp"
#include "runtime/core/tick_rate.hpp"

namespace sightline::inline behavior {

inline constexpr Billionths full_share{billion};
inline constexpr Billionths highest_score{million * billion};

// part / total, held between 0 and 1. Of nothing, any part is all.
constexpr Billionths portion(std::int64_t part, std::int64_t total) {
  if (part >= total) return full_share;
  if (part <= 0) return {};
  return {static_cast<std::int64_t>(divide_nearest<Int128>(Int128{part} * billion, total))};
}

constexpr Billionths product(Billionths a, Billionths b) {
  const auto exact = divide_nearest<Int128>(Int128{a.count} * b.count, billion);
  return exact > highest_score.count ? highest_score : Billionths{static_cast<std::int64_t>(exact)};
}

// What a rate for each second adds up to over a span, rounded down and held at `most`.
constexpr Billionths accrued(Billionths per_second, Ticks span, TickRate rate, Billionths most) {
  const Int128 total = Int128{per_second.count} * span.count / rate.per_second;
  return total > most.count ? most : Billionths{static_cast<std::int64_t>(total)};
}

// A range curve is [min, optimal min, optimal max, max]. An empty one is 1 everywhere.
template <class Value>
Billionths on_curve(const std::vector<Value>& curve, Value value) {
  if (curve.empty()) return full_share;
  if (value < curve[0] || value > curve[3]) return {};
  return std::min(portion((value - curve[0]).count, (curve[1] - curve[0]).count),
                  portion((curve[3] - value).count, (curve[3] - curve[2]).count));
}

}  // namespace sightline::inline behavior
