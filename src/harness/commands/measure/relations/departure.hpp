// Where one response does what none of the usual ones did, for longer than timing explains.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/commands/measure/probes/response.hpp"

namespace sightline::inline cmd_measure {

// Which differences count.
struct Judging {
  // `onsets` lets a signal fade at any time, and `outcomes` lets it change at any time, so long as
  // it ends each stay as usual. `second_time` also lets it come sooner, but not at once.
  enum class Times : std::uint8_t { all, onsets, second_time, outcomes };
  enum class Way : std::uint8_t { both, keener, duller };

  Times times = Times::all;
  Way way = Way::both;
  double least = 0;  // A shorter difference does not count.
  std::size_t first_stay = 0;
  std::vector<Signal> signals{every_signal.begin(), every_signal.end()};
  bool is_of_eyes = false;  // A state with another cause does not count.
};

struct SignalDeparture {
  std::size_t stay = 0;
  Signal signal = Signal::sees;
  bool is_on = false;
  Interval span;

  bool is_like(const SignalDeparture& other) const {
    return stay == other.stay && signal == other.signal && is_on == other.is_on;
  }
};

// In the order of the stays. `lateness` is what frames and the game's own period explain; the
// time for which the usual responses disagree is allowed too.
std::vector<SignalDeparture> find_departures(std::span<const Response* const> usual,
                                             const Response& response, const Probe& probe,
                                             const Judging& judging, double lateness);

// The longest time in one stay for which the responses disagree.
double widest_disagreement(std::span<const Response* const> usual, const Probe& probe);

// "the guard fails to see a target 10.2 m ahead, for the first 3.10 s".
std::string departure_text(const SignalDeparture& departure, const Probe& probe);

}  // namespace sightline::inline cmd_measure
