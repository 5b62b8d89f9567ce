// A sight, and what a sample of it finds.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "runtime/core/words.hpp"
#include "runtime/senses/posed_body.hpp"
#include "runtime/senses/scene_query.hpp"

namespace sightline::inline senses {

// The first test that a body point fails. The C interface has frozen this order.
enum class Why : std::uint8_t {
  still,
  range,
  angle,
  occluded,
  off_navmesh,
  absent,
  inactive,
  too_near,
  hidden,
  smoke,
  faint,
  disabled
};
constexpr auto words_of(Why) {
  return std::array<std::string_view, 12>{"still",       "range",  "angle",    "occluded",
                                          "off_navmesh", "absent", "inactive", "too_near",
                                          "hidden",      "smoke",  "faint",    "disabled"};
}

// A verdict stands while the eye and the body points each travel less than `travel`, and the view
// turns by less than `turn`. With no slack, it stands while they do not move at all.
struct Slack {
  static constexpr double endless = 1e18;

  double travel = endless;  // Micrometres.
  double turn = endless;    // Radians.
};

inline Slack least(Slack a, Slack b) {
  return {std::min(a.travel, b.travel), std::min(a.turn, b.turn)};
}

struct SightVerdict {
  bool sees = false;
  Why why = Why::still;     // When it does not see.
  std::uint32_t point = 0;  // The first body point that passes; when not seen, that fails.
  Slack slack;
};

// A range and a field of view.
struct Cone {
  Cone(Micrometres sight_range, Nanodegrees fov);

  friend bool operator==(const Cone&, const Cone&) = default;
  bool is_all_round() const { return half_angle.count == 180'000; }

  Micrometres range;
  Millidegrees half_angle;
  // Where the rounded measurements first leave the cone.
  double edge_distance;
  double edge_sine;
  double edge_cosine;
};

// A sight's policy, made ready for the tick.
struct Sight {
  Sight(const SightPolicy& sight, TickRate rate, SceneQuery& scene_query);

  const SightPolicy* policy;
  Cone cone;
  Cone lose_cone;
  bool widens;  // The two cones differ.
  Ticks interval;
  LayerFilter filter;
  bool is_graded;  // Its gain differs from sample to sample.
  bool is_simple;  // A round cone and a line decide, so that its verdicts can sleep.
  Cone bounds;     // It sees no point outside this.
};

}  // namespace sightline::inline senses
