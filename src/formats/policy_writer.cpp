#include "formats/policy_writer.hpp"

#include "core/decimal.hpp"
#include "formats/json_text.hpp"
#include "formats/numbers.hpp"
#include "policy/keys.hpp"

namespace sightline {
namespace {

template <class Value>
concept Named = requires(const Value& value) {
  value.name;
};

// Writes the value of one key. Members of a class find each other whatever their order.
struct ValueWriter {
  Limits limits;

  template <class Unit>
  std::string operator()(Quantity<Unit> value) const {
    if (value.count == never.count) return json_string(limits.word);
    return decimal_text(value.count, measure_of(value).suffixes[0].decimals);
  }
  std::string operator()(std::int64_t value) const { return std::to_string(value); }
  std::string operator()(bool value) const { return value ? "true" : "false"; }
  std::string operator()(const std::string& value) const { return json_string(value); }
  std::string operator()(const BodyPoint& point) const {
    return json_list(std::array{point.forward, point.up, point.right}, *this);
  }
  std::string operator()(Body body) const {
    body.points = body.visible_points();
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
    std::string entries;
    visit_keys(value, [&](const Key& key, const auto& member, const auto&... /*same_as*/) {
      add_entry(entries, key.name, ValueWriter{key.limits}(member));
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

}  // namespace sightline
