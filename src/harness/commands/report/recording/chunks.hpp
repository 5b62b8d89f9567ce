// The JSON that recordings are made of. src/harness/commands/report/page/format.d.ts describes the
// whole.
#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "harness/platform/json_text.hpp"
#include "runtime/core/point.hpp"

namespace sightline::inline cmd_report {

using JsonText = std::string;

inline JsonText json_array(const std::vector<JsonText>& items) {
  return json_list(items, std::identity());
}

inline JsonText json_record(std::initializer_list<std::pair<std::string_view, JsonText>> entries) {
  JsonText text = "{";
  for (const auto& [key, value] : entries) {
    text.append(text.size() > 1 ? ",\"" : "\"").append(key).append("\":").append(value);
  }
  return text + '}';
}

inline JsonText json_flag(bool flag) {
  return flag ? "true" : "false";
}

inline JsonText json_tick(Ticks tick) {
  return std::to_string(tick.count);
}

inline JsonText json_millimetres(Micrometres length) {
  return std::to_string(nearest_millimetre(length).count);
}

// "x,y,z", without brackets.
inline JsonText json_coordinates(Point point) {
  return json_millimetres({point.x}) + ',' + json_millimetres({point.y}) + ',' +
         json_millimetres({point.z});
}

inline JsonText json_point(Point point) {
  return '[' + json_coordinates(point) + ']';
}

// A value over time, as the ticks on which it changes.
class Channel {
 public:
  void note(Ticks tick, JsonText value) {
    if (!changes_.empty() && changes_.back().first == tick) changes_.pop_back();
    if (changes_.empty() || changes_.back().second != value) {
      changes_.emplace_back(tick, std::move(value));
    }
  }

  JsonText json() const {
    return json_list(changes_, [](const auto& change) {
      return json_array({json_tick(change.first), change.second});
    });
  }

 private:
  std::vector<std::pair<Ticks, JsonText>> changes_;
};

// By name.
using Channels = std::map<std::string, Channel, std::less<>>;

inline JsonText json_channels(const Channels& channels) {
  return json_list(channels, [](const auto& named) {
    return json_array({json_string(named.first), named.second.json()});
  });
}

// Holds once each value that runs or ticks share, such as a level's triangles.
class Chunks {
 public:
  // Returns the chunk's index.
  JsonText add(JsonText chunk) {
    const auto [entry, is_new] = indices_.try_emplace(std::move(chunk), in_order_.size());
    if (is_new) {
      in_order_.push_back(entry->first);
      bytes_ += entry->first.size();
    }
    return std::to_string(entry->second);
  }

  std::size_t bytes() const { return bytes_; }
  JsonText json() const {
    return json_list(in_order_, [](std::string_view chunk) { return chunk; }, "\n");
  }

 private:
  std::map<JsonText, std::size_t> indices_;
  std::vector<std::string_view> in_order_;
  std::size_t bytes_ = 0;
};

}  // namespace sightline::inline cmd_report
