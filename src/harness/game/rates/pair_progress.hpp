// How two plays that are being compared stand on one pair.
#pragma once

#include <algorithm>
#include <array>

#include "harness/trace/trace.hpp"

namespace sightline::inline game {

// Arrays are by play.
struct PairProgress {
  std::array<State, 2> state{};
  std::array<int, 2> sights{};
  bool has_parted = false;  // Since an event that only one of them had.
  Nanoseconds last_match;
  Nanoseconds last_rest;
  Nanoseconds carried;       // The furthest that they have been apart since then.
  Nanoseconds meter_error;   // From each sighting's start and end but the first.
  Nanoseconds filling_from;  // When the meter was last known to be empty or full.
  bool is_filling = false;

  void apply(std::size_t side, const TraceEvent& event) {
    if (event.kind == EventKind::state) state[side] = event.to;
    if (event.kind == EventKind::sight) sights[side] += event.on ? 1 : -1;
  }
  bool is_at_rest() const {
    return std::max(state[0], state[1]) <= State::forgotten && sights == std::array{0, 0};
  }
  bool both_detect() const { return state == std::array{State::detected, State::detected}; }
  void restart_meter(Nanoseconds time) {
    meter_error = {};
    filling_from = time;
    is_filling = false;
  }
};

}  // namespace sightline::inline game
