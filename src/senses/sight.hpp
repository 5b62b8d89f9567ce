// One sample of one sight.
#pragma once

#include <array>
#include <cstdint>

#include "core/words.hpp"
#include "senses/figure.hpp"
#include "senses/surroundings.hpp"

namespace sightline {

// The first test that a body point fails.
enum class Why : std::uint8_t { still, range, angle, occluded, off_navmesh };
constexpr auto words_of(Why) {
  return std::array<std::string_view, 5>{"still", "range", "angle", "occluded", "off_navmesh"};
}

// A verdict stands while the eye and the body points each travel less than `travel`, and the view
// turns by less than `turn`. With no slack, it stands while they do not move at all.
struct Slack {
  static constexpr double endless = 1e18;

  double travel = endless;  // Micrometres.
  double turn = endless;    // Radians.
};

struct SightVerdict {
  bool sees = false;
  Why why = Why::still;     // When it does not see.
  std::uint32_t point = 0;  // The first body point that passes; when not seen, that fails.
  Slack slack;
};

// A range and a field of view.
class Cone {
 public:
  Cone(Micrometres range, Nanodegrees fov);

  friend bool operator==(const Cone&, const Cone&) = default;

  // The offset runs from the eye to a body point.
  SightVerdict test(const View& view, Point offset) const;

 private:
  Micrometres range_;
  Millidegrees half_angle_;
  // Where the rounded measurements first leave the cone.
  double edge_distance_;
  double edge_sine_;
  double edge_cosine_;
};

// A sight's policy, made ready for the tick.
struct Sight {
  Sight(const SightPolicy& sight, TickRate rate, Surroundings& surroundings);

  const SightPolicy* policy;
  Cone cone;
  Cone lose_cone;
  bool widens;  // The two cones differ.
  Ticks interval;
  LayerFilter filter;
};

struct Look {
  const Sight& sight;
  const View& view;
  Figure observer;
  Figure target;
  bool widened = false;  // The lose range and angle apply.
  bool gate_open = true;
};

SightVerdict test_body_point(const Look& look, std::uint32_t point,
                             const Surroundings& surroundings, ProbeHint& hint,
                             NavScratch& scratch);

SightVerdict sample_sight(const Look& look, const Surroundings& surroundings, ProbeHint& hint,
                          NavScratch& scratch);

}  // namespace sightline
