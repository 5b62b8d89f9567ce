#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "runtime/core/words.hpp"

namespace sightline::inline policy {

enum class State : std::uint8_t { unknown, forgotten, suspicious, lost, detected };
constexpr auto words_of(State) {
  return std::array<std::string_view, 5>{"unknown", "forgotten", "suspicious", "lost", "detected"};
}

inline constexpr std::array every_state{State::unknown, State::forgotten, State::suspicious,
                                        State::lost, State::detected};

// These two read the `when` of a sight or a ring.
inline bool holds_at(const std::vector<State>& when, State alertness) {
  return std::find(when.begin(), when.end(), alertness) != when.end();
}

inline bool holds_always(const std::vector<State>& when) {
  return std::all_of(every_state.begin(), every_state.end(),
                     [&](State state) { return holds_at(when, state); });
}

}  // namespace sightline::inline policy
