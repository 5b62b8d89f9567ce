// One observer's senses, turned on one target.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "harness/reference/plain_stage.hpp"
#include "runtime/awareness/event.hpp"

namespace sightline::plain {

using Report = decltype(Event::what);

struct Sensed {
  bool seen = false;
  bool struck = false;
  bool hurt_unawares = false;
  std::vector<Evidence> offers;
  Millipoints highest_gain;
  std::vector<Millipoints> noise_amounts;

  bool confirmed() const { return seen || struck; }
  bool anything() const { return confirmed() || hurt_unawares || !noise_amounts.empty(); }
};

class Senses {
 public:
  Senses(const TickContext& stage, ActorId observer, ActorId target);

  Sensed sense(bool began_detected, State alertness, std::vector<Report>& reports);

  bool some_sight_saw_on_last(std::int64_t samples) const;

 private:
  struct Measures {
    Millimetres length;
    Millidegrees angle;
    Millidegrees vertical;
  };
  struct Sight {
    bool gate_open = false;
    std::vector<bool> samples;
    Evidence newest_sample;
    Millipoints gain;

    bool sees() const { return !samples.empty() && samples.back(); }
  };

  bool may_sense() const;
  std::vector<Point> tested_points(const SightPolicy& policy) const;
  Measures measure(const SightPolicy& policy, Point point) const;
  std::array<Billionths, 5> gain_factors(const SightPolicy& policy, Millimetres length,
                                         Millidegrees angle) const;
  std::optional<Why> first_failure(std::uint32_t sight, Point point,
                                   const Measures& measures) const;
  std::optional<Why> obstacle(const SightPolicy& policy, Point point, Millimetres length) const;
  SightFlipped test_point(std::uint32_t sight, Point point) const;
  SightFlipped sample(std::uint32_t sight) const;
  void look(Sensed& sensed, std::vector<Report>& reports);
  void listen(Sensed& sensed, std::vector<Report>& reports) const;
  void feel(Sensed& sensed, std::vector<Report>& reports);

  const TickContext* stage_;
  const Archetype* archetype_;
  ActorId observer_;
  ActorId target_;
  std::vector<Sight> sights_;
  bool contact_ = false;
  bool began_detected_ = false;
  State alertness_ = State::unknown;
};

}  // namespace sightline::plain
