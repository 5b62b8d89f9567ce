// One observer's senses, turned on one target.
#pragma once

#include <cstdint>
#include <vector>

#include "awareness/event.hpp"
#include "equivalence/plain_stage.hpp"

namespace sightline::plain {

using Report = decltype(Event::what);

struct Sensed {
  bool seen = false;
  bool struck = false;
  std::vector<Evidence> offers;
  Millipoints highest_gain;
  std::vector<Millipoints> noise_amounts;

  bool confirmed() const { return seen || struck; }
  bool anything() const { return confirmed() || !noise_amounts.empty(); }
};

class Senses {
 public:
  Senses(const Stage& stage, ActorId observer, ActorId target);

  Sensed sense(bool began_detected, std::vector<Report>& reports);

  bool some_sight_saw_on_last(std::int64_t samples) const;

 private:
  struct Sight {
    bool gate_open = false;
    std::vector<bool> samples;
    Evidence newest_sample;

    bool sees() const { return !samples.empty() && samples.back(); }
  };

  SightFlipped test_point(std::uint32_t sight, Point point, bool widened) const;
  SightFlipped sample(std::uint32_t sight, bool began_detected) const;
  void look(bool began_detected, Sensed& sensed, std::vector<Report>& reports);
  void listen(const HearingPolicy& hearing, Sensed& sensed, std::vector<Report>& reports) const;
  void feel(Sensed& sensed, std::vector<Report>& reports);

  const Stage* stage_;
  const Archetype* archetype_;
  ActorId observer_;
  ActorId target_;
  std::vector<Sight> sights_;
  bool contact_ = false;
};

}  // namespace sightline::plain
