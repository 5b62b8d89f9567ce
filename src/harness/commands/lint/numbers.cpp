// Numbers that seem to be in the wrong unit, or fall between ticks. A number that is written with
// its unit is taken at its word, which is how an author says "I mean it".
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/lint/checks.hpp"
#include "loader/yaml/key_reader.hpp"
#include "runtime/core/text.hpp"
#include "runtime/policy/keys.hpp"

namespace sightline::inline cmd_lint {
namespace {

// From these values on, a bare number is more likely in the other unit.
constexpr Micrometres suspect_range = metres(500);
constexpr Micrometres suspect_size = metres(20);
constexpr MicrometresPerSecond suspect_speed{metres(50).count};
constexpr Nanoseconds suspect_delay = seconds(100);
constexpr Nanoseconds suspect_memory = seconds(1000);
// And below these.
constexpr Micrometres shortest_range = metres(1);
constexpr Nanodegrees narrowest_main_cone = degrees(60);
constexpr Nanodegrees over_two_pi{6'300'000'000};

bool is_bare(const Field& field) {
  if (!field.is_scalar() || field.text().empty()) return false;
  const char last = field.text().back();
  return last == '.' || (last >= '0' && last <= '9');
}

void warn_of_unit(Lint lint, const Field& field, std::string_view unit, std::string_view meant,
                  Warnings& warnings) {
  if (!is_bare(field) || (lint == Lint::centimetres && length_unit(field.space()) != "m")) return;
  warnings.push_back(
      {lint, field.place(),
       fmt::format("{}: a bare {} is {}{}; it looks like {}", field.key(), field.text(),
                   field.text(), unit, word(lint)),
       fmt::format("write {0}{1}, or {0}{2} if you mean it", field.text(), meant, unit)});
}

// Walks the keys that a field states, beside the values that were read from them.
class NumberLint {
 public:
  NumberLint(TickRate rate, Warnings& warnings) : rate_(rate), warnings_(warnings) {}

  template <class Value>
  void check(const Field& field, const Value& value) const {
    if constexpr (Described<Value>) {
      visit_keys(value, [&](const Key& key, const auto& member, const auto&...) {
        if (const auto entry = field.find(key.name)) this->check(*entry, member);
      });
    }
  }

  template <class Value>
  void check(const Field& field, const std::optional<Value>& value) const {
    if (value) check(field, *value);
  }

  void check(const Field& field, const Body& /*body*/) const { lint_body(field, warnings_); }

  void check(const Field& field, const HearingPolicy& /*hearing*/) const {
    const std::optional<Field> rings = field.find("rings");
    for (const Field& ring : rings ? rings->items() : std::vector{field}) {
      check(ring.require("range"), ring.require("range").number<Micrometres>(any_length));
    }
  }

  void check(const Field& field, const std::vector<SightPolicy>& sights) const {
    const SightPolicy* widest = nullptr;
    for (const SightPolicy& sight : sights) {
      check(field.require(sight.name), sight);
      if (widest == nullptr || sight.fov > widest->fov) widest = &sight;
    }
    if (widest == nullptr) return;
    if (const auto fov = field.require(widest->name).find("fov")) {
      check_widest_cone(*fov, widest->fov);
    }
  }

  void check(const Field& field, Micrometres length) const {
    if (field.key() == "range" && length.count > 0 && length < shortest_range &&
        length_unit(field.space()) != "m") {
      warn_of_unit(Lint::metres, field, length_unit(field.space()), "m", warnings_);
    }
    if (length < (field.key() == "margin" ? suspect_size : suspect_range)) return;
    warn_of_unit(Lint::centimetres, field, "m", "cm", warnings_);
  }

  void check(const Field& field, MicrometresPerSecond speed) const {
    if (speed >= suspect_speed) warn_of_unit(Lint::centimetres, field, "m/s", "cm/s", warnings_);
  }

  void check(const Field& field, Nanoseconds span) const {
    if (span == never) return;
    const bool is_memory =
        field.key() == "suspicious" || field.key() == "lost" || field.key() == "expiry";
    if (span >= (is_memory ? suspect_memory : suspect_delay)) {
      warn_of_unit(Lint::milliseconds, field, "s", "ms", warnings_);
    }
    // No decimal is a whole tick at 30 a second, so 0.033 must pass for one.
    const Ticks ticks = rate_.ticks_up(span);
    const Nanoseconds added = rate_.time(ticks) - span;
    if (added < milliseconds(1) && added * 10 < rate_.time({1})) return;
    const auto whole = [&](Ticks count) {
      return decimal_text(rate_.time(count).count / thousand, 6) + 's';
    };
    warnings_.push_back(
        {Lint::partial_tick, field.place(),
         fmt::format("{}: {} is not a whole number of ticks at {} a second, so it lasts {} ({})",
                     field.key(), field.text(), rate_.per_second, counted(ticks.count, "tick"),
                     whole(ticks)),
         fmt::format("write {}{}, or change tick_rate",
                     ticks.count > 1 ? whole(ticks - Ticks{1}) + " or " : "", whole(ticks))});
  }

 private:
  // A narrow cone beside a wide one is a focus; alone, it is suspect.
  void check_widest_cone(const Field& field, Nanodegrees fov) const {
    if (fov >= narrowest_main_cone || fov.count == 0 || !is_bare(field)) return;
    const std::string keep = fmt::format(", or {}deg if you mean it", field.text());
    if (fov < over_two_pi) {
      const std::int64_t in_degrees = divide_nearest(fov.count * 180, std::int64_t{3'141'592'654});
      warnings_.push_back(
          {Lint::radians, field.place(),
           fmt::format("fov: a bare {} is in degrees; it looks like radians", field.text()),
           fmt::format("write {}{}", in_degrees, keep)});
      return;
    }
    warnings_.push_back(
        {Lint::half_angle, field.place(),
         fmt::format("fov is the whole angle, so the widest cone reaches only {} degrees to each "
                     "side; {} looks like a half angle",
                     decimal_text(fov.count / 2, 9), field.text()),
         "write " + decimal_text(fov.count * 2, 9) + keep});
  }

  TickRate rate_;
  Warnings& warnings_;
};

void check_sizes(const Field& field, Warnings& warnings) {
  if (field.is_list()) {
    for (const Field& item : field.items()) check_sizes(item, warnings);
    return;
  }
  const auto size = field.number<Micrometres>(any_coordinate);
  if (std::max(size, -size) < suspect_size) return;
  warn_of_unit(Lint::centimetres, field, "m", "cm", warnings);
}

}  // namespace

void lint_numbers(const Field& field, const Policy& policy, Warnings& warnings) {
  const NumberLint lint(policy.tick_rate, warnings);
  for (const Archetype& archetype : policy.archetypes) {
    lint.check(field.require("archetypes").require(archetype.name), archetype);
  }
}

void lint_body(const Field& field, Warnings& warnings) {
  for (const std::string_view key : {"eye", "points", "radius"}) {
    if (const auto entry = field.find(key)) check_sizes(*entry, warnings);
  }
}

}  // namespace sightline::inline cmd_lint
