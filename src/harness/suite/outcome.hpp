#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "runtime/core/words.hpp"

namespace sightline::inline suite {

// The worse the later. Only a game can be `quiet`: neither it nor the reference had anything to
// tell of the kinds that it reports. Only a game can go unchecked, or break.
enum class Outcome : std::uint8_t { passed, quiet, not_checked, failed, bad_input, broke };
constexpr auto words_of(Outcome) {
  return std::array<std::string_view, 6>{"passed", "quiet",     "not_checked",
                                         "failed", "bad_input", "broke"};
}

}  // namespace sightline::inline suite
