// Writes values as a scenario states them: the mirror of Field and of key_reader.hpp.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/level/bake/keys.hpp"
#include "harness/level/time_spans.hpp"
#include "harness/platform/yaml_writer.hpp"
#include "harness/scenario/file/scenario_writer.hpp"
#include "loader/yaml/key_reader.hpp"
#include "runtime/core/decimal.hpp"
#include "runtime/policy/keys.hpp"

namespace sightline::inline scenario {

class ValueWriter {
 public:
  using Layout = YamlWriter::Layout;

  ValueWriter(YamlWriter& out, Space space) : out_(&out), space_(space) {}

  Space space() const { return space_; }

  template <class Value>
  void entry(std::string_view key, const Value& value, const Limits& limits = {}) const {
    out_->text(key);
    write(value, limits);
  }
  template <class Value>
  void entry(std::string_view key, const std::optional<Value>& value,
             const Limits& limits = {}) const {
    if (value) entry(key, *value, limits);
  }

  // A map of the keys in which the two differ.
  template <Described Value>
  void differences(const Value& value, const Value& usual) const {
    const std::vector<std::string> own = texts_of(value);
    const std::vector<std::string> others = texts_of(usual);
    out_->map(Layout::one_line, [&] {
      std::size_t index = 0;
      visit_keys(value, [&](const Key& key, const auto& member, const auto&... /*same_as*/) {
        if (own[index] != others[index]) entry(key.name, member, key.limits);
        ++index;
      });
    });
  }

  // Each key's value. The structs have no equality of their own.
  template <Described Value>
  static std::vector<std::string> texts_of(const Value& value) {
    std::vector<std::string> texts;
    visit_keys(value, [&](const Key& key, const auto& member, const auto&... /*same_as*/) {
      YamlWriter alone;
      ValueWriter(alone, Space::sightline).write(member, key.limits);
      texts.push_back(alone.str());
    });
    return texts;
  }

  // The entries of a map that is open. Only what is absent or empty by default is left out.
  template <Described Value>
  void keys(const Value& value) const {
    std::vector<bool> empty_by_default;
    const Value usual{};
    visit_keys(usual, [&](const Key& /*key*/, const auto& member, const auto&... /*same_as*/) {
      empty_by_default.push_back(is_empty(member));
    });
    std::size_t index = 0;
    visit_keys(value, [&](const Key& key, const auto& member, const auto&... /*same_as*/) {
      const bool may_go = empty_by_default[index++] && !key.required;
      if (!may_go || !is_empty(member)) entry(key.name, member, key.limits);
    });
  }

  template <class Unit>
  void write(Quantity<Unit> value, const Limits& limits = {}) const {
    const Measure measure = in_space(measure_of(value), space_);
    out_->text(value.count == never.count
                   ? std::string(limits.word)
                   : decimal_text(measure.bare(value.count), measure.suffixes[0].decimals));
  }
  void write(Nanoseconds time, const Limits& /*limits*/ = {}) const { out_->text(yaml_time(time)); }
  void write(std::int64_t value, const Limits& limits = {}) const {
    out_->text(value == unstated ? std::string(limits.word) : std::to_string(value));
  }
  void write(bool value, const Limits& /*limits*/ = {}) const {
    out_->text(value ? "true" : "false");
  }
  void write(const std::string& text, const Limits& /*limits*/ = {}) const { out_->text(text); }
  template <Worded Enum>
  void write(Enum value, const Limits& /*limits*/ = {}) const {
    out_->text(word(value));
  }
  void write(TimeSpan span, const Limits& /*limits*/ = {}) const {
    write(std::vector{span.from, span.to});
  }
  void write(const BodyPoint& point, const Limits& /*limits*/ = {}) const {
    if (point.forward.count == 0 && point.right.count == 0) return write(point.up);
    write(std::vector{point.forward, point.up, point.right});
  }
  void write(const Stance& stance, const Limits& /*limits*/ = {}) const {
    out_->map(Layout::one_line, [&] {
      entry("eye", stance.eye_point());
      if (!stance.points.empty()) entry("points", stance.points);
    });
  }
  // On the ground it has two numbers.
  void write(Point at, const Limits& /*limits*/ = {}) const { position(at, at.y != 0); }
  void position(Point at, bool with_height) const {
    const Point written = to_space(at, space_);
    std::vector<Micrometres> parts{{written.x}};
    if (with_height || is_z_up(space_)) parts.push_back({written.y});
    if (with_height || !is_z_up(space_)) parts.push_back({written.z});
    write(parts);
  }

  template <Described Value>
  void write(const Value& value, const Limits& /*limits*/ = {}) const {
    const bool is_long = std::same_as<Value, Archetype>;
    out_->map(is_long ? Layout::lines : Layout::one_line, [&] { keys(value); });
  }
  template <class Value>
  void write(const std::vector<Value>& values, const Limits& limits = {}) const {
    if constexpr (requires { values.front().name; }) {
      out_->map(values.empty() ? Layout::one_line : Layout::lines, [&] {
        for (const Value& value : values) entry(value.name, value);
      });
    } else {
      out_->list(Layout::one_line, [&] {
        for (const Value& value : values) write(value, limits);
      });
    }
  }

 private:
  template <class Value>
  static bool is_empty(const Value& value) {
    if constexpr (requires { value.empty(); }) {
      return value.empty();
    } else {
      return false;
    }
  }

  YamlWriter* out_;
  Space space_;
};

}  // namespace sightline::inline scenario
