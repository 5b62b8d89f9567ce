// What the senses hand to awareness.
#pragma once

#include <cstdint>

#include "runtime/core/actor_id.hpp"
#include "runtime/core/point.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::inline senses {

struct Evidence {
  Point at;
  Ticks tick;
  Sense sense = Sense::sight;

  bool supersedes(const Evidence& other) const {
    return tick != other.tick ? tick > other.tick : sense < other.sense;
  }
};

class SenseSet {
 public:
  void add(Sense sense) { bits_ |= bit(sense); }
  bool has(Sense sense) const { return (bits_ & bit(sense)) != 0; }
  bool empty() const { return bits_ == 0; }

 private:
  static unsigned bit(Sense sense) { return 1U << static_cast<unsigned>(sense); }

  unsigned bits_ = 0;
};

// All that one observer's senses report of one target on one tick.
struct PairStimulus {
  ActorId target = nobody;
  SenseSet senses;  // Those that offer evidence.
  bool struck = false;
  bool hidden_damage = false;
  bool is_clue = false;
  Evidence evidence;         // The best on offer.
  Millipoints gain;          // The highest among the sights that see.
  std::int64_t samples = 0;  // The longest run of samples among them.
  Millipoints noise;         // The amounts of all noises heard.

  // Of two equal offers the first is kept.
  void offer(Point at, Ticks tick, Sense sense) {
    if (senses.empty() || Evidence{at, tick, sense}.supersedes(evidence)) {
      evidence.at = at;
      evidence.tick = tick;
      evidence.sense = sense;
    }
    senses.add(sense);
  }

  bool sensed() const { return !senses.empty(); }
  bool seen() const { return senses.has(Sense::sight); }
  bool confirmed() const { return seen() || struck; }
};

}  // namespace sightline::inline senses
