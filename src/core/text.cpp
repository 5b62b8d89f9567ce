#include "core/text.hpp"

namespace sightline {

std::string counted(std::int64_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string position_text(Point point) {
  const auto text = [](std::int64_t length) {
    return thousandths_text(nearest_millimetre({length}).count);
  };
  return '[' + text(point.x) + ", " + text(point.y) + ", " + text(point.z) + ']';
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

}  // namespace sightline
