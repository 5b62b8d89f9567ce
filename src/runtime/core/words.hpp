// The words by which files, traces and messages name the values of an enumeration.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace sightline::inline core {

// An enumeration takes part by declaring, beside itself, a constexpr function words_of(Enum) that
// returns an array of its words in order.
template <class Enum>
concept Worded = requires(Enum value) { words_of(value); };

template <Worded Enum>
inline constexpr auto all_words = words_of(Enum{});

template <Worded Enum>
constexpr std::string_view word(Enum value) {
  return all_words<Enum>[static_cast<std::size_t>(value)];
}

template <Worded Enum>
constexpr std::optional<Enum> from_word(std::string_view text) {
  for (std::size_t index = 0; index < all_words<Enum>.size(); ++index) {
    if (text == all_words<Enum>[index]) return static_cast<Enum>(index);
  }
  return std::nullopt;
}

}  // namespace sightline::inline core
