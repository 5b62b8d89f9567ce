#pragma once

#include <array>
#include <cstdint>

#include "core/words.hpp"

namespace sightline {

enum class State : std::uint8_t { unknown, forgotten, suspicious, lost, detected };
constexpr auto words_of(State) {
  return std::array<std::string_view, 5>{"unknown", "forgotten", "suspicious", "lost", "detected"};
}

}  // namespace sightline
