// A sight, and what a sample of it finds.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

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

struct SightVerdict {
  bool sees = false;
  Why why = Why::still;     // When it does not see.
  std::uint32_t point = 0;  // The first body point that passes; when not seen, that fails.
  Slack slack;
};

// Where a rounded angle first exceeds a limit.
struct AngleEdge {
  explicit AngleEdge(Nanodegrees whole_angle);

  friend bool operator==(const AngleEdge&, const AngleEdge&) = default;

  bool exists = false;  // False if every angle passes.
  double sine = 0;
  double cosine = 0;
};

// A range and a field of view.
struct Cone {
  Cone(Micrometres sight_range, Nanodegrees fov);

  friend bool operator==(const Cone&, const Cone&) = default;

  Micrometres range;
  double far_edge;  // Where a rounded distance first exceeds the range.
  AngleEdge side;
};

// A sight's policy, made ready for the tick.
struct Sight {
  Sight(const SightPolicy& sight, TickRate rate, SceneQuery& scene_query);

  const SightPolicy* policy;
  Cone cone;
  Cone lose_cone;
  AngleEdge top;     // And the bottom, of a sight with a `vertical_fov`.
  double near_edge;  // Far below 0 without a `min_range`.
  Micrometres reach;
  Ticks interval;
  LayerFilter filter;
  bool widens;             // The two cones differ.
  bool is_graded;          // Its gain differs from sample to sample.
  bool follows_alertness;  // It has a `when`.
  bool minds_bodies;       // It has a `blocked_by`.
  // Where a gain factor turns 0 or ceases to be: between each of these measurements and the next.
  std::vector<Millimetres> faint_distances;
  std::vector<Millidegrees> faint_angles;
  // The most that `fov_by_distance` turns the wider cone's side, in radians a micrometre.
  double steepest_side = 0;
};

}  // namespace sightline::inline senses
