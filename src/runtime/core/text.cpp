#include "runtime/core/text.hpp"

namespace sightline::inline core {

std::string counted(std::int64_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string lower_case(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return text;
}

std::string time_text(Nanoseconds time) {
  return thousandths_text(divide_nearest(time.count, million)) + " s";
}

std::string time_text(Ticks tick, TickRate rate) {
  return thousandths_text(rate.nearest_millisecond(tick)) + " s";
}

std::string tick_text(Ticks tick, TickRate rate) {
  return time_text(tick, rate) + " (tick " + std::to_string(tick.count) + ")";
}

}  // namespace sightline::inline core
