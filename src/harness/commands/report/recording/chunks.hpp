// The JSON that recordings are made of. src/harness/commands/report/page/format.d.ts describes the
// whole.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "harness/platform/json.hpp"
#include "runtime/core/point.hpp"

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

// A value over time, as the ticks on which it changes.
class Channel {
 public:
  void note(Ticks tick, Json value) {
    if (!changes_.empty() && changes_.back().first == tick.count) changes_.pop_back();
    if (changes_.empty() || changes_.back().second != value) {
      changes_.emplace_back(tick.count, std::move(value));
    }
  }

  Json json() const {
    return json_array(
        changes_, [](const auto& change) { return Json::array({change.first, change.second}); });
  }

 private:
  std::vector<std::pair<std::int64_t, Json>> changes_;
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
    const auto [entry, is_new] = indices_.try_emplace(json_text(chunk), in_order_.size());
    if (is_new) {
      in_order_.push_back(entry->first);
      bytes_ += entry->first.size();
    }
    return entry->second;
  }

  std::size_t bytes() const { return bytes_; }
  // As text, which playbacks a tenth of the memory.
  const std::vector<std::string_view>& written() const { return in_order_; }

 private:
  std::map<std::string, std::size_t> indices_;
  std::vector<std::string_view> in_order_;
  std::size_t bytes_ = 0;
};

}  // namespace sightline::inline cmd_report
