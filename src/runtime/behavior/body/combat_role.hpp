#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace sightline::inline behavior {

enum class CombatRole : std::uint8_t { none, attacker, flanker, waiter };
constexpr auto words_of(CombatRole) {
  return std::array<std::string_view, 4>{"none", "attacker", "flanker", "waiter"};
}

}  // namespace sightline::inline behavior
