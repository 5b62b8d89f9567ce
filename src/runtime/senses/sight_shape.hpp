// Whether a point lies in a sight's shape: its ranges and its angles.
#pragma once

#include <optional>

#include "runtime/senses/sight_query.hpp"

namespace sightline::inline senses {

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

// None of these needs a target, so they can trace a sight's outline too.
Point apex_of(const SightQuery& query);
Point range_origin(const SightQuery& query);
Millidegrees measure_angle(const SightQuery& query, Point at);
// The exact test, with all that it measures.
ConePosition locate_in_cone(const SightQuery& query, Point at);

// The same verdict, with its slack. Floats find the signed distance to each of the shape's
// surfaces, and the exact test decides where one of those is near 0.
SightVerdict test_shape(const SightQuery& query, Point at);

// While it lasts, the point's measured angle changes by at most so much.
Slack slack_of_angle(const SightQuery& query, Point at, Millidegrees room);

}  // namespace sightline::inline senses
