// What the watched NPC made of a probe: when each of a few plain signals was on.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "harness/commands/measure/probes/probe.hpp"
#include "harness/trace/game_trace.hpp"

namespace sightline::inline cmd_measure {

// `aware` is any state from suspicious up. `heard` stays on for a moment after each noise.
enum class Signal : std::uint8_t { detected, sees, aware, alerted, heard };
inline constexpr std::array every_signal{Signal::detected, Signal::sees, Signal::aware,
                                         Signal::alerted, Signal::heard};

// Times are the probe's. A signal that is on at the end is so until `endless`.
struct Response {
  std::array<std::vector<Interval>, every_signal.size()> signals;
  std::vector<double> noises_heard;
  bool has_other_cause = false;  // Its state rose on something other than its eyes.
  std::size_t allies_told = 0;

  const std::vector<Interval>& of(Signal signal) const {
    return signals[static_cast<std::size_t>(signal)];
  }
  bool is_on(Signal signal, double time) const;
  // The first moment from `from` on at which it, or any signal, is on; else `endless`.
  double first_on(Signal signal, double from = 0) const;
  double first_notice(double from = 0) const;
  // How long after `from` it went off for good: 0 if it was off by then, or `endless`.
  double time_to_end(Signal signal, double from) const;

  friend bool operator==(const Response&, const Response&) = default;
};

Response response_to(const Probe& probe, const GameTrace& game);

}  // namespace sightline::inline cmd_measure
