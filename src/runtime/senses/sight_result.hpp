// One sample of a sight: its verdict, its gain, and how long the verdict stands.
#pragma once

#include <cstdint>
#include <optional>

#include "runtime/senses/sight_gain.hpp"
#include "runtime/senses/sight_shape.hpp"

namespace sightline::inline senses {

// The body points that a sample tests, and how many of them must pass.
struct Quota {
  std::uint32_t first = 0;
  std::uint32_t end = 0;
  std::int64_t needed = 0;
};

// While the slack lasts and the query's flags, stance and factors of 0 stay as they are, so does
// whether it sees, and the point that gives a graded sight its gain. A sample that thin smoke dims,
// or that a bystander could change, has no slack.
struct SightResult {
  SightVerdict verdict;
  Millipoints gain;                 // When it sees.
  Billionths clarity = factor_one;  // What thin smoke has left of that gain.
};

// One point's part in a sample, for explanations. All is measured whichever test fails.
struct PointResult {
  Point at;
  ConePosition position;
  GainFactors factors;
  Millipoints gain;
  std::optional<Why> failure;
  const Volume* concealer = nullptr;  // With `hidden` or `smoke`.
  Billionths clarity = factor_one;    // What thin smoke leaves of this point's gain.
  ActorId blocker = nobody;           // With `occluded`, if a body does it,
  Point blocked_at;                   // and where.
};

Quota quota_of(const SightQuery& query);

// A cache serves one sight and one pair. It saves time and changes no verdict.
SightResult evaluate_sight(const SightQuery& query, const SceneQuery& scene_query,
                           NavScratch& scratch, LineCache& cache);
SightResult evaluate_sight(const SightQuery& query, const SceneQuery& scene_query,
                           NavScratch& scratch);
PointResult evaluate_point(const SightQuery& query, std::uint32_t point,
                           const SceneQuery& scene_query, NavScratch& scratch);
// As the sight's `los` says.
SightVerdict test_line(const SightQuery& query, Point at, const SceneQuery& scene_query,
                       NavScratch& scratch, LineCache& cache);

}  // namespace sightline::inline senses
