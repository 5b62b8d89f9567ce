#include "harness/game/policy_writer.hpp"

#include <array>

#include "loader/text/numbers.hpp"
#include "runtime/policy/keys.hpp"

namespace sightline::inline game {
namespace {

template <class Value>
concept Named = requires(const Value& value) { value.name; };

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
  Space space;
  Limits limits;

  template <class Unit>
  Json operator()(Quantity<Unit> value) const {
    if (value.count == never.count) return limits.word;
    const Measure measure = in_space(measure_of(value), space);
    return json_decimal(measure.bare(value.count), measure.suffixes[0].decimals);
  }
  Json operator()(std::int64_t value) const {
    return value == unstated ? Json(limits.word) : Json(value);
  }
  Json operator()(bool value) const { return value; }
  Json operator()(const std::string& value) const { return value; }
  Json operator()(const BodyPoint& point) const {
    return json_array(std::array{point.forward, point.up, point.right}, *this);
  }
  Json operator()(Body body) const {
    body.points = body.visible_points();
    for (Stance& stance : body.stances) {
      if (stance.points.empty()) stance.points.push_back(stance.eye_point());
    }
    return keys_of(body);
  }

  // Null, so that the key is left out.
  template <class Value>
  Json operator()(const std::optional<Value>& value) const {
    return value ? (*this)(*value) : Json();
  }

  template <class Value>
  Json operator()(const std::vector<Value>& values) const {
    if constexpr (Named<Value>) {
      Json entries = Json::object();
      for (const Value& value : values) entries[value.name] = keys_of(value);
      return entries;
    } else {
      return json_array(values, *this);
    }
  }

  template <class Value>
  Json operator()(const Value& value) const {
    if constexpr (Worded<Value>) {
      return word(value);
    } else {
      return keys_of(value);
    }
  }

  template <class Value>
  Json keys_of(const Value& value) const {
    std::vector<Json> left_out;
    const Value usual = defaults_for(value);
    visit_keys(usual, [&](const Key& key, const auto& member, const auto&... /*same_as*/) {
      left_out.push_back(key.feature.empty() ? Json() : ValueWriter{space, key.limits}(member));
    });

    Json entries = Json::object();
    auto next_left_out = left_out.begin();
    visit_keys(value, [&](const Key& key, const auto& member, const auto&... /*same_as*/) {
      Json written = ValueWriter{space, key.limits}(member);
      if (written != *next_left_out++ && !written.is_null())
        entries[std::string(key.name)] = std::move(written);
    });
    return entries;
  }
};

}  // namespace

Json policy_json(const Policy& policy, Space space) {
  Json keys = ValueWriter{space}(policy);
  if (space != Space::sightline) keys["space"] = word(space);
  return keys;
}

Json body_json(const Body& body, Space space) {
  return ValueWriter{space}(body);
}

}  // namespace sightline::inline game
