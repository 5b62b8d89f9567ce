// One sample of any sight, by every rule and in integers alone, with all that it measures.
#pragma once

#include <cstdint>
#include <optional>

#include "senses/sampling.hpp"

namespace sightline {

struct GainFactors {
  Billionths distance = factor_one;
  Billionths angle = factor_one;
  Billionths light = factor_one;
  Billionths speed = factor_one;
  Billionths stance = factor_one;

  // In the order in which they multiply.
  std::array<Billionths, 5> all() const { return {distance, angle, light, speed, stance}; }
};

// Where a point lies in a sight's shape.
struct Placing {
  Millimetres distance;
  Millidegrees angle;
  Millidegrees vertical_angle;  // 0 in a round cone.
  Micrometres range;            // The one in force.
  Millidegrees half_angle;      // The greatest angle that passes at this distance.
  std::optional<Why> failure;   // `range`, `too_near` or `angle`.
};

// All is filled in whichever test fails, except the concealer.
struct PointExam {
  Point at;
  Placing placing;
  GainFactors factors;
  Millipoints gain;
  std::optional<Why> failure;
  const Volume* concealer = nullptr;  // With `hidden` or `smoke`.
};

// The body points that a sample tests, and how many of them must pass.
struct Quota {
  std::uint32_t first = 0;
  std::uint32_t end = 0;
  std::int64_t needed = 0;
};

struct SightExam {
  SightVerdict verdict;  // Its slack means nothing.
  Millipoints gain;      // When it sees.
};

Point apex_of(const Look& look);
Quota quota_of(const Look& look);
// These two need no target, so they can trace a sight's outline too.
Millidegrees measure_angle(const Look& look, Point at);
Placing place_point(const Look& look, Point at);
PointExam examine_point(const Look& look, std::uint32_t point, const Surroundings& surroundings,
                        NavScratch& scratch);
SightExam examine_sight(const Look& look, const Surroundings& surroundings, NavScratch& scratch);

// A quick test that is false only if the sight cannot see.
bool might_see(const Look& look);

}  // namespace sightline
