// What one observer knows of one target.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "harness/reference/plain_senses.hpp"

namespace sightline::plain {

struct Letter {
  Alert alert;
  Ticks sent;
  Ticks arrives;
};

class Pair {
 public:
  Pair(const TickContext& stage, ActorId observer, ActorId target);

  // Comes before any pair's step.
  void forget();

  // Runs the stage's tick, and returns the alerts that the observer sends about the target.
  std::vector<Alert> step(State alertness, std::vector<Report>& reports);

  void post(const Letter& letter) { letters_.push_back(letter); }

  ActorId target() const { return target_; }
  State state() const { return state_; }
  std::optional<Evidence> last_known() const;
  bool is_current(Sense sense) const;

 private:
  struct Moment {
    bool seen = false;
    bool confirmed = false;
    bool fed = false;
    std::int64_t meter = 0;
  };
  struct Offer {
    Sense sense;
    Ticks tick;
  };

  // The meter is kept in thousandths of a point times the tick rate, so a tick's share is whole.
  std::int64_t scaled(Millipoints value) const;
  template <class Condition>
  bool has_held_for(Nanoseconds span, Condition condition) const;

  void take_evidence(const Sensed& sensed);
  void move_meter(const Sensed& sensed);
  bool take_alerts(const Sensed& sensed, std::vector<Report>& reports);
  State next_state(const Sensed& sensed) const;
  bool notices(const Sensed& sensed) const;
  bool calls_out(const Sensed& sensed, bool changed, const AlertPolicy& policy);
  std::vector<Alert> alerts_to_send(const Sensed& sensed, bool changed, bool accepted);

  const TickContext* stage_;
  const Archetype* archetype_;
  ActorId observer_;
  ActorId target_;
  Senses senses_;

  State state_ = State::unknown;
  Ticks entered_;
  std::int64_t meter_ = 0;
  std::optional<Evidence> evidence_;
  std::optional<Alert> alert_;
  std::optional<Ticks> wound_up_;  // When the running wind-up started.
  std::optional<State> wiped_;     // What a script has just made it forget.
  std::vector<Moment> history_;    // One for each tick since the start, or since a script wiped it.
  std::vector<Offer> offers_;      // Since the pair last ended a tick unknown or forgotten.
  std::vector<Letter> letters_;
};

}  // namespace sightline::plain
