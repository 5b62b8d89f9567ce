// One sample of any sight, by every rule and in integers alone, with all that it measures.
#pragma once

#include <cstdint>
#include <optional>

#include "runtime/senses/sight_query.hpp"

namespace sightline::inline senses {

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
struct ConePosition {
  Millimetres distance;        // From the eye.
  Millimetres range_distance;  // From where the ranges are measured.
  Millidegrees angle;
  Millidegrees vertical_angle;  // 0 in a round cone.
  Micrometres range;            // The one in force.
  Millidegrees half_angle;      // The greatest angle that passes at this distance.
  std::optional<Why> failure;   // `range`, `too_near` or `angle`.
};

// All is filled in whichever test fails, except the concealer.
struct PointResult {
  Point at;
  ConePosition position;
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

struct SightResult {
  SightVerdict verdict;  // Its slack means nothing.
  Millipoints gain;      // When it sees.
};

Point apex_of(const SightQuery& query);
Point range_origin(const SightQuery& query);
Quota quota_of(const SightQuery& query);
// These two need no target, so they can trace a sight's outline too.
Millidegrees measure_angle(const SightQuery& query, Point at);
ConePosition locate_in_cone(const SightQuery& query, Point at);
PointResult evaluate_point(const SightQuery& query, std::uint32_t point,
                           const SceneQuery& scene_query, NavScratch& scratch);
SightResult evaluate_sight(const SightQuery& query, const SceneQuery& scene_query,
                           NavScratch& scratch);

// A quick test that is false only if the sight cannot see.
bool might_see(const SightQuery& query);

}  // namespace sightline::inline senses
