// The JSON that recordings are made of. src/harness/commands/report/page/format.d.ts describes the
// whole.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "harness/commands/report/recording/spool.hpp"
#include "harness/platform/json.hpp"
#include "runtime/core/checksum.hpp"
#include "runtime/core/point.hpp"
#include "runtime/core/tick_rate.hpp"

namespace sightline::inline cmd_report {

inline std::int64_t millimetres_of(Micrometres length) {
  return nearest_millimetre(length).count;
}

inline void add_coordinates(Json& list, Point point) {
  for (const std::int64_t part : {point.x, point.y, point.z})
    list.push_back(millimetres_of({part}));
}

inline Json json_point(Point point) {
  Json list;
  add_coordinates(list, point);
  return list;
}

// In ticks, rounded up to a millionth of one.
inline Json json_ticks(Instant at) {
  return at.count % billion == 0 ? Json(at.count / billion)
                                 : json_decimal(divide_up(at.count, thousand), 6);
}

// A value over time, as the moments at which it changes.
class Channel {
 public:
  void note(Ticks tick, Json value) { note(TickRate::instant(tick), std::move(value)); }
  void note(Instant at, Json value) {
    if (!changes_.empty() && changes_.back().first == at) changes_.pop_back();
    if (changes_.empty() || changes_.back().second != value)
      changes_.emplace_back(at, std::move(value));
  }

  Json json() const {
    return json_array(changes_, [](const auto& change) {
      return Json::array({json_ticks(change.first), change.second});
    });
  }

 private:
  std::vector<std::pair<Instant, Json>> changes_;
};

// By name.
using Channels = std::map<std::string, Channel, std::less<>>;

inline Json json_channels(const Channels& channels) {
  return json_array(
      channels, [](const auto& named) { return Json::array({named.first, named.second.json()}); });
}

// Holds once each value that runs or ticks share, such as a level's triangles.
class Chunks {
 public:
  // Returns the chunk's index.
  std::size_t add(const Json& chunk) {
    const std::string text = json_text(chunk);
    const auto [entry, is_new] =
        indices_.try_emplace({checksum(text), std::hash<std::string>()(text)}, written_.count());
    if (is_new) written_.add(text);
    return entry->second;
  }

  std::size_t bytes() const { return written_.bytes(); }
  Spool& written() { return written_; }

 private:
  // Two hashes stand for a text, which is on disk.
  std::map<std::pair<std::uint64_t, std::size_t>, std::size_t> indices_;
  Spool written_;
};

}  // namespace sightline::inline cmd_report
