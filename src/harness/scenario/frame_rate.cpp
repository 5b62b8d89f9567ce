#include "harness/scenario/frame_rate.hpp"

#include <algorithm>
#include <charconv>

#include "runtime/core/integers.hpp"

namespace sightline::inline scenario {

std::vector<FrameRate> default_frame_rates() {
  std::vector<FrameRate> rates;
  for (const int fps : {15, 24, 30, 59, 60, 144, 240}) rates.push_back({.fps = fps});
  rates.push_back({FrameRate::Kind::jitter});
  rates.push_back({FrameRate::Kind::hitch});
  return rates;
}

std::string to_string(FrameRate rate) {
  if (rate.kind == FrameRate::Kind::steady) return std::to_string(rate.fps);
  return rate.kind == FrameRate::Kind::jitter ? "jitter" : "hitch";
}

std::optional<FrameRate> parse_frame_rate(std::string_view text) {
  if (text == "jitter") return FrameRate{FrameRate::Kind::jitter};
  if (text == "hitch") return FrameRate{FrameRate::Kind::hitch};
  std::int64_t fps = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), fps).ptr;
  if (end != text.data() + text.size()) return std::nullopt;
  if (fps < 1 || fps > FrameRate::max_fps) return std::nullopt;
  return FrameRate{.fps = fps};
}

std::string frame_rate_forms() {
  return "a whole number from 1 to " + std::to_string(FrameRate::max_fps) + ", jitter or hitch";
}

Nanoseconds FrameSchedule::next() {
  const auto holds_frame = [this](const Interruption& one) {
    return one.time < time_ && time_ < one.time + one.length;
  };
  advance();
  while (std::ranges::any_of(interruptions_, holds_frame)) advance();
  return time_;
}

void FrameSchedule::advance() {
  if (rate_.kind == FrameRate::Kind::steady) {
    time_ = {divide_up(frame_ * billion, rate_.fps)};
  } else if (frame_ > 0) {
    time_ += uneven_frame_length();
  }
  ++frame_;
}

Nanoseconds FrameSchedule::uneven_frame_length() {
  // The first stall comes early, so that even the shortest scenario meets one.
  const bool stalls = rate_.kind == FrameRate::Kind::hitch && (frame_ == 5 || random_.one_in(40));
  if (stalls) return {random_.between(milliseconds(250).count, seconds(1).count)};
  return {random_.between(milliseconds(4).count, milliseconds(50).count)};
}

}  // namespace sightline::inline scenario
