// Which events of a run every healthy game must have, and how far they may move. Random play comes
// near edges by chance, where a rounding or the phase of a frame decides between two stories. Those
// show as differences between the reference and its perturbations, and are not judged.
#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "harness/game/game_comparison.hpp"

namespace sightline::inline cmd_certify {

class Certainty {
 public:
  Certainty(const Scenario& scenario, const Trace& reference, Nanoseconds tolerance);

  // The reference, as the game reports it, against the game.
  Comparison compare(const Trace& wanted, const Trace& game) const;

 private:
  // At rest or in full view, a pair no longer depends on its past.
  enum class Condition : std::uint8_t { unset, at_rest, in_full_view, in_between };
  struct Moment {
    Condition condition = Condition::unset;  // `in_between` unless all perturbations have the same.
    bool is_busy = false;                    // Some game may have an event here.
    bool has_doubt = false;
    bool has_doubtful_values = false;
    std::array<std::int32_t, all_words<EventKind>.size()> spread{};  // In ticks, by kind.
  };
  // By tick, for a pair, or without a target for an observer's primary.
  using Timeline = std::vector<Moment>;
  using Key = std::pair<std::string, std::string>;

  static Key key_of(const TraceEvent& event);
  Timeline& timeline(const Key& key);
  const Moment* find(const TraceEvent& event) const;
  std::span<Moment> around(const TraceEvent& event, Ticks reach);

  Trace play(std::uint64_t perturbation);
  void doubt(const TraceEvent& event);
  void doubt_glimpses(const Trace& reference);
  void doubt_primaries();
  void note(const Difference& difference);
  // The tolerance, and as much again as the perturbations moved such events about then.
  Nanoseconds allowance(const TraceEvent& event) const;
  // Leaves out the events that are in doubt, and the values that are.
  Trace certain_part(Trace trace) const;
  Trace without_flicker(const Trace& wanted, const Trace& game) const;
  void widen_doubts(Timeline& moments) const;

  const Scenario& scenario_;
  Nanoseconds tolerance_;
  Ticks margin_;  // The tolerance.
  std::map<Key, Timeline> timelines_;
};

// Without what floats and frames always move: distances, angles and the meter.
Trace without_measurements(Trace trace);

}  // namespace sightline::inline cmd_certify
