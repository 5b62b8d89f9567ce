#include "harness/commands/audit/checks/finding.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sightline::inline cmd_audit {

const PlaytestPair* find_pair(const Playtest& playtest, ActorId observer, ActorId target) {
  const auto key = [](const PlaytestPair& pair) { return std::pair(pair.observer, pair.target); };
  const auto found = std::ranges::lower_bound(playtest.pairs, std::pair(observer, target), {}, key);
  return found != playtest.pairs.end() && key(*found) == std::pair(observer, target) ? &*found
                                                                                     : nullptr;
}

std::string play_clock_text(Nanoseconds time) {
  const std::int64_t tenths = time.count / (100 * million);
  const std::int64_t minutes = tenths / 600;
  const std::string start =
      minutes < 60 ? std::to_string(minutes) : fmt::format("{}:{:02}", minutes / 60, minutes % 60);
  return fmt::format("{}:{:02}.{}", start, tenths / 10 % 60, tenths % 10);
}

std::string tenths_text(Nanoseconds length) {
  const std::int64_t tenths = divide_nearest(length.count, 100 * million);
  return fmt::format("{}.{} s", tenths / 10, tenths % 10);
}

}  // namespace sightline::inline cmd_audit
