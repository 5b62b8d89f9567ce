#include "harness/game/policy_writer.hpp"

#include <algorithm>

#include "harness/platform/json_text.hpp"
#include "loader/text/numbers.hpp"
#include "runtime/core/decimal.hpp"
#include "runtime/policy/keys.hpp"

namespace sightline::inline game {
namespace {

template <class Value>
concept Named = requires(const Value& value) { value.name; };

// In each map, the keys from one of these on are written only where they are used, so that a game
// which knows none of them still reads a policy that needs none.
bool begins_richer_keys(std::string_view key) {
  constexpr std::array<std::string_view, 5> firsts{"stances", "vertical_fov", "kinds", "channel",
                                                   "listens"};
  return std::find(firsts.begin(), firsts.end(), key) != firsts.end();
}

// The keys' defaults, where one follows another.
template <class Value>
Value defaults_for(const Value& value) {
  Value usual{};
  if constexpr (std::same_as<Value, Archetype>) {
    if (value.alerts) usual.listens = {value.alerts->channel};
  }
  return usual;
}

// Writes the value of one key. Members of a class find each other whatever their order.
struct ValueWriter {
  Limits limits;

  template <class Unit>
  std::string operator()(Quantity<Unit> value) const {
    if (value.count == never.count) return json_string(limits.word);
    return decimal_text(value.count, measure_of(value).suffixes[0].decimals);
  }
  std::string operator()(std::int64_t value) const {
    return value == unstated ? json_string(limits.word) : std::to_string(value);
  }
  std::string operator()(bool value) const { return value ? "true" : "false"; }
  std::string operator()(const std::string& value) const { return json_string(value); }
  std::string operator()(const BodyPoint& point) const {
    return json_list(std::array{point.forward, point.up, point.right}, *this);
  }
  std::string operator()(Body body) const {
    body.points = body.visible_points();
    for (Stance& stance : body.stances) {
      if (stance.points.empty()) stance.points.push_back({.up = stance.eye});
    }
    return keys_of(body);
  }

  // Empty, so that the key is left out.
  template <class Value>
  std::string operator()(const std::optional<Value>& value) const {
    return value ? (*this)(*value) : "";
  }

  template <class Value>
  std::string operator()(const std::vector<Value>& values) const {
    if constexpr (Named<Value>) {
      std::string entries;
      for (const Value& value : values) add_entry(entries, value.name, keys_of(value));
      return '{' + entries + '}';
    } else {
      return json_list(values, *this);
    }
  }

  template <class Value>
  std::string operator()(const Value& value) const {
    if constexpr (Worded<Value>) {
      return json_string(word(value));
    } else {
      return keys_of(value);
    }
  }

  static void add_entry(std::string& entries, std::string_view key, const std::string& value) {
    if (value.empty()) return;
    entries.append(entries.empty() ? "" : ",").append(json_string(key)).append(":").append(value);
  }

  template <class Value>
  static std::string keys_of(const Value& value) {
    std::vector<std::string> left_out;
    bool is_richer = false;
    const Value usual = defaults_for(value);
    visit_keys(usual, [&](const Key& key, const auto& member, const auto&... /*same_as*/) {
      is_richer = is_richer || begins_richer_keys(key.name);
      left_out.push_back(is_richer ? ValueWriter{key.limits}(member) : "");
    });

    std::string entries;
    auto next_left_out = left_out.begin();
    visit_keys(value, [&](const Key& key, const auto& member, const auto&... /*same_as*/) {
      const std::string text = ValueWriter{key.limits}(member);
      if (text != *next_left_out++) add_entry(entries, key.name, text);
    });
    return '{' + entries + '}';
  }
};

}  // namespace

std::string policy_json(const Policy& policy) {
  return ValueWriter{}(policy);
}

std::string body_json(const Body& body) {
  return ValueWriter{}(body);
}

}  // namespace sightline::inline game
