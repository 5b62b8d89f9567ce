// What an observer must come to believe of one target, worked out from the policy's numbers.
#pragma once

#include <string_view>

#include "harness/commands/certify/generator/percepts.hpp"
#include "runtime/policy/state.hpp"

namespace sightline::inline cmd_certify {

struct Rumour {
  Clue clue;
  Ticks expires;
  std::int64_t hops_left = 0;
  std::string_view origin;
  std::string_view sender;
};

class Belief {
 public:
  Belief(const Archetype& archetype, std::string_view name, TickRate rate);

  // Takes a tick's percepts and its best arriving alert. Gives the alerts to send.
  std::vector<Rumour> step(Ticks now, const Percepts& percepts, const Rumour* arrival);

  State state() const { return state_; }
  bool is_tracked() const { return state_ >= State::suspicious; }
  // In millipoints times the tick rate.
  std::int64_t meter() const { return meter_; }
  bool is_alerted() const { return rumour_.has_value(); }
  std::optional<Point> last_known() const;
  // The place in `priority` of the first sense that is current.
  std::size_t sense_rank(Ticks now) const;

 private:
  std::int64_t level(Millipoints value) const { return value.count * rate_.per_second; }
  // Whether `span` lies between `since` and `now`.
  bool has_passed(Nanoseconds span, Ticks since, Ticks now) const {
    return span != never && TickRate::instant(now - since) >= rate_.instant(span);
  }
  void move_meter(Ticks now, const Percepts& percepts, bool confirmed);
  State next_state(Ticks now, const Percepts& percepts, bool confirmed);
  // Whether its own evidence leaves on this tick. `moved` says that the state has just changed.
  bool sends(Ticks now, const Percepts& percepts, bool moved);

  const Archetype* archetype_;
  std::string_view name_;
  TickRate rate_;
  State state_ = State::unknown;
  Ticks entered_;
  std::int64_t meter_ = 0;
  // Each is the first tick of the present stretch on which its condition holds.
  Ticks unfed_since_;
  Ticks acquiring_since_;
  Ticks reacquiring_since_;
  Ticks releasing_since_;
  std::optional<Clue> clue_;
  std::array<std::optional<Ticks>, 4> offered_;
  std::optional<Rumour> rumour_;
  std::optional<Ticks> windup_ends_;
};

}  // namespace sightline::inline cmd_certify
