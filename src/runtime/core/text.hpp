// Small pieces of messages.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "runtime/core/decimal.hpp"
#include "runtime/core/point.hpp"
#include "runtime/core/tick_rate.hpp"
#include "runtime/core/words.hpp"

namespace sightline::inline core {

// "a, b, c"; with a last separator of " or ", "a, b or c". Takes texts or worded values.
template <class Items>
std::string join_words(const Items& items, std::string_view last_separator = ", ") {
  std::string text;
  std::size_t joined = 0;
  for (const auto& item : items) {
    if (joined > 0) text += joined + 1 == items.size() ? last_separator : ", ";
    ++joined;
    if constexpr (std::is_enum_v<std::decay_t<decltype(item)>>) {
      text += word(item);
    } else {
      text += item;
    }
  }
  return text;
}

// "1 tick", "2 ticks".
std::string counted(std::int64_t count, std::string_view noun);

// Of A to Z only, whatever the locale.
std::string lower_case(std::string text);

// "1.500 s".
std::string time_text(Nanoseconds time);
std::string time_text(Ticks tick, TickRate rate);

// "1.500 s (tick 30)".
std::string tick_text(Ticks tick, TickRate rate);

}  // namespace sightline::inline core
