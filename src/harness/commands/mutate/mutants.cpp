#include "harness/commands/mutate/mutants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "harness/commands/certify/generator/inert.hpp"
#include "harness/trace/requirements/worst_case.hpp"
#include "loader/policy/policy_inheritance.hpp"
#include "loader/policy/policy_reader.hpp"
#include "loader/yaml/key_reader.hpp"
#include "runtime/core/text.hpp"
#include "runtime/policy/keys.hpp"

namespace sightline::inline cmd_mutate {
namespace {

// A value of the tree, and the way to it.
struct Site {
  Field field;
  KeyPath key;
  std::vector<std::string> route;
  const Archetype* archetype = nullptr;

  Site child(const Field& value, const std::string& step, const std::string& name) const {
    Site site{value, key, route, archetype};
    site.route.push_back(step);
    site.key.push_back(name);
    return site;
  }
  Site entry(const Field& value) const {
    return child(value, std::string(value.key()), std::string(value.key()));
  }
  Site item(std::size_t index) const {
    return child(field.items()[index], std::to_string(index), std::to_string(index + 1));
  }
};

// A tenth of the value in whole `grain`s, and at least one; `from_zero` for 0.
std::int64_t tenth(std::int64_t value, std::int64_t grain, std::int64_t from_zero) {
  return value == 0 ? from_zero : std::max(grain, std::abs(value) / 10 / grain * grain);
}

class Mutator {
 public:
  explicit Mutator(TickRate rate) : rate_(rate) {}

  template <Described Value>
  void walk(const Site& site, const Value& value) {
    visit_keys(value, [&](const Key& key, const auto& member, const auto&...) {
      const std::optional<Field> entry = site.field.find(key.name);
      if constexpr (std::same_as<Value, Stance>) {
        if (entry && key.name == "eye")
          return vary_point(site.entry(*entry), key.limits, value.eye_point());
      }
      if (entry) vary(site.entry(*entry), key.limits, member);
    });
    if constexpr (std::same_as<Value, SightPolicy>) {
      for (const auto& [key, fov] :
           {std::pair(half_angle_key, value.fov), {lose_half_angle_key, value.lose_fov}}) {
        const std::optional<Field> half = site.field.find(key.name);
        if (half) vary(site.entry(*half), key.limits, Nanodegrees{fov.count / 2});
      }
    }
  }

  std::vector<Mutation> take() { return std::move(mutations_); }

 private:
  Mutation& add(const Site& site, std::string before, std::string after) {
    return mutations_.emplace_back(
        Mutation{site.field.place(), site.archetype != nullptr ? site.archetype->name : "",
                 site.key, std::move(before), std::move(after), site.route});
  }

  void add_numbers(const Site& site, const Limits& limits, const Measure& measure,
                   std::int64_t value, std::initializer_list<std::int64_t> others) {
    for (const std::int64_t wanted : others) {
      const std::int64_t other = std::clamp(wanted, limits.min, limits.max);
      if (other == value) continue;
      const Measure written = in_space(measure, site.field.space());
      add(site, number_text(value, written, limits), number_text(other, written));
    }
  }

  template <class Value>
  std::int64_t step(const Site& site, Value value) const {
    if constexpr (std::same_as<Value, Millipoints>) {
      const std::string& name = site.key.back();
      const std::int64_t share = tenth(value.count, 1, points(10).count);
      if (name != "threshold" && name != "suspicious") return share;
      return std::max(share, meter_stride(*site.archetype, site.key, rate_).count);
    } else if constexpr (std::same_as<Value, Nanodegrees>) {
      return tenth(value.count, 2 * million, degrees(1).count);
    } else if constexpr (std::same_as<Value, Billionths>) {
      return tenth(value.count, million, billion / 10);
    } else {
      return tenth(value.count, thousand, million / 10);
    }
  }

  template <class Unit>
  void vary(const Site& site, const Limits& limits, Quantity<Unit> value) {
    if (value.count == instant.count) {
      // For `instant`, across the meter in two ticks. The other such word is `round`.
      const std::int64_t number = std::same_as<Quantity<Unit>, Millipoints>
                                      ? full_meter.count * rate_.per_second / 2
                                      : degrees(90).count;
      add_numbers(site, limits, measure_of(value), value.count, {number});
      return;
    }
    const std::int64_t change = step(site, value);
    add_numbers(site, limits, measure_of(value), value.count,
                {value.count - change, value.count + change});
  }

  // In whole ticks, since nothing less can show.
  void vary(const Site& site, const Limits& limits, Nanoseconds value) {
    if (value == never) {
      add_numbers(site, limits, measure_of(value), value.count, {seconds(5).count});
      return;
    }
    const bool takes_a_tick =
        limits.min > 0 || site.key.back() == "interval" || site.key == KeyPath{"alerts", "delay"};
    const Ticks least{takes_a_tick ? 1 : 0};
    const Ticks ticks = std::max(least, rate_.ticks_up(value));
    const Ticks change{tenth(ticks.count, 1, 1)};
    for (const Ticks other : {ticks - change, ticks + change}) {
      if (other < least) continue;
      add_numbers(site, limits, measure_of(value), value.count,
                  {milliseconds(divide_down(other.count * thousand, rate_.per_second)).count});
    }
  }

  void vary(const Site& site, const Limits& limits, std::int64_t value) {
    if (value == unstated) {
      add_numbers(site, limits, measure_of(value), value,
                  {site.key.back() == "point" ? limits.min : limits.max});
      return;
    }
    const std::int64_t change = tenth(value, 1, 1);
    add_numbers(site, limits, measure_of(value), value, {value - change, value + change});
  }

  void vary(const Site& site, const Limits& /*limits*/, bool value) {
    add(site, fmt::format("{}", value), fmt::format("{}", !value));
  }

  // A team's name has no neighbour, and any other channel is as good as the next.
  void vary(const Site& site, const Limits& /*limits*/, const std::string& value) {
    if (site.key.back() == "channel") add(site, value, value == "other" ? "another" : "other");
  }

  template <Worded Enum>
  void vary(const Site& site, const Limits& /*limits*/, Enum value) {
    for (const std::string_view other : all_words<Enum>) {
      if (other != word(value)) add(site, std::string(word(value)), std::string(other));
    }
  }

  template <Described Value>
  void vary(const Site& site, const Limits& /*limits*/, const Value& value) {
    walk(site, value);
  }

  template <class Value>
  void vary(const Site& site, const Limits& /*limits*/, const std::optional<Value>& value) {
    walk(site, *value);
    if constexpr (std::same_as<Value, HearingPolicy>) {
      if (site.field.find("rings")) return;
      walk({site.field, {"hearing", "rings", "1"}, site.route, site.archetype}, value->rings[0]);
    }
  }

  template <class Value>
  void vary(const Site& site, const Limits& limits, const std::vector<Value>& values) {
    for (const Value& value : values) {
      const auto index = static_cast<std::size_t>(&value - values.data());
      if constexpr (std::same_as<Value, Archetype>) {
        const Site entry = site.entry(site.field.require(value.name));
        walk({entry.field, {}, entry.route, &value}, value);
      } else if constexpr (requires { value.name; }) {
        if (const auto entry = site.field.find(value.name)) walk(site.entry(*entry), value);
      } else if constexpr (std::same_as<Value, Ring>) {
        vary_ring(site, value, index);
      } else if constexpr (Described<Value>) {
        walk(site.item(index), value);
      } else if constexpr (std::same_as<Value, BodyPoint>) {
        vary_point(site.item(index), limits, value);
      } else {
        vary_list(site, values, index);
      }
    }
  }

  // Rings are numbered from the smallest, however they are written.
  void vary_ring(const Site& rings, const Ring& ring, std::size_t rank) {
    for (std::size_t index = 0; index < rings.field.items().size(); ++index) {
      Site site = rings.item(index);
      site.key.back() = std::to_string(rank + 1);
      Ring written;
      read_keys(site.field, written);
      if (written.range == ring.range && written.kinds == ring.kinds && written.when == ring.when) {
        walk(site, ring);
      }
    }
  }

  void vary_point(const Site& site, const Limits& limits, const BodyPoint& point) {
    if (!site.field.is_list()) {
      vary(site, limits, point.up);
      return;
    }
    std::size_t index = 0;
    for (const Micrometres part : {point.forward, point.up, point.right}) {
      vary(site.item(index++), limits, part);
    }
  }

  // A sense changes places with the next; anything else is left out.
  template <class Value>
  void vary_list(Site site, const std::vector<Value>& values, std::size_t index) {
    std::vector<std::string> items(values.size());
    std::transform(values.begin(), values.end(), items.begin(),
                   [](const Value& value) { return join_words(std::array{value}); });
    const std::string before = '[' + join_words(items) + ']';
    const std::string item = items[index];
    if constexpr (std::same_as<Value, Sense>) {
      if (index + 1 == items.size()) return;
      std::swap(items[index], items[index + 1]);
      site.key.push_back(std::to_string(index + 1));
    } else {
      const auto first =
          static_cast<std::size_t>(std::find(items.begin(), items.end(), item) - items.begin());
      if (site.key.back() == "teams" || first != index) return;
      std::erase(items, item);
    }
    add(site, before, '[' + join_words(items) + ']').items = items;
  }

  TickRate rate_;
  std::vector<Mutation> mutations_;
};

const YamlNode& add_scalar(YamlTree& tree, std::string_view text) {
  return tree.add({.kind = YamlNode::Kind::scalar, .text = text});
}

// A copy with its variables filled in, and changed where the rest of the route leads.
const YamlNode& copy_edited(YamlTree& tree, const Field& field, const Mutation* mutation,
                            std::size_t depth) {
  YamlNode node = field.node();
  std::vector<const YamlNode*> children;
  if (mutation != nullptr && depth == mutation->route.size()) {
    if (!mutation->items) return add_scalar(tree, mutation->after);
    for (const std::string& item : *mutation->items) children.push_back(&add_scalar(tree, item));
  } else if (field.is_map() || field.is_list()) {
    for (const Field& child : field.is_map() ? field.entries() : field.items()) {
      const std::string step =
          field.is_map() ? std::string(child.key()) : std::to_string(children.size());
      if (field.is_map()) children.push_back(&add_scalar(tree, step));
      const bool leads_there = mutation != nullptr && mutation->route[depth] == step;
      children.push_back(&copy_edited(tree, child, leads_there ? mutation : nullptr, depth + 1));
    }
  }
  node.children = children;
  return tree.add(node);
}

std::optional<std::string> why_same_attitude(const Policy& policy, Attitude one, Attitude other) {
  const auto tells_apart = [&](const Archetype& archetype) {
    const auto watches = [&](Attitude attitude) {
      return std::count(archetype.detects.begin(), archetype.detects.end(), attitude) > 0;
    };
    return watches(one) != watches(other) ||
           (archetype.alerts && (one == Attitude::friendly || other == Attitude::friendly));
  };
  if (std::any_of(policy.archetypes.begin(), policy.archetypes.end(), tells_apart))
    return std::nullopt;
  return "no archetype treats the two attitudes differently";
}

bool have_same_listeners(const Policy& one, const Policy& other) {
  const std::size_t count = one.archetypes.size();
  for (std::size_t receiver = 0; receiver < count; ++receiver) {
    for (std::size_t sender = 0; sender < count; ++sender) {
      if (listens_to(one.archetypes[receiver], one.archetypes[sender]) !=
          listens_to(other.archetypes[receiver], other.archetypes[sender])) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace

std::string Mutation::text() const {
  return fmt::format("{}{}{}: {} -> {}", archetype, archetype.empty() ? "" : ".", key_text(key),
                     before, after);
}

std::vector<Mutation> mutations_of(const Field& field, const Policy& policy) {
  Mutator mutator(policy.tick_rate);
  const InheritedPolicy inherited(field);
  mutator.walk({inherited.field()}, policy);
  return mutator.take();
}

Policy mutated(const Field& field, const Mutation& mutation) {
  YamlTree tree(field.place().file);
  const InheritedPolicy inherited(field);
  tree.set_root(copy_edited(tree, inherited.field(), &mutation, 0));
  // A policy inside a scenario has the scenario's space.
  return read_policy(Field(tree).with_space(field.space()));
}

std::optional<std::string> why_equivalent(const Policy& policy, const Policy& mutant,
                                          const Mutation& mutation) {
  if (mutation.key.front() == "attitudes") {
    return why_same_attitude(policy, *from_word<Attitude>(mutation.before),
                             *from_word<Attitude>(mutation.after));
  }
  if ((mutation.key == KeyPath{"listens"} || mutation.key == KeyPath{"alerts", "channel"}) &&
      have_same_listeners(policy, mutant)) {
    return "the same archetypes listen to each other";
  }
  const auto is_neutral = [](const AttitudeRule& rule) { return rule.is == Attitude::neutral; };
  const auto has_neutral = [](const std::string& list) {
    return list.find(word(Attitude::neutral)) != std::string::npos;
  };
  const bool is_of_attitudes =
      lists<std::string>({"detects", "notices_disabled", "blocked_by"}, mutation.key.back());
  if (is_of_attitudes && has_neutral(mutation.before) && !has_neutral(mutation.after) &&
      std::none_of(policy.attitudes.begin(), policy.attitudes.end(), is_neutral)) {
    return "no two teams are neutral";
  }
  for (std::size_t index = 0; index < policy.archetypes.size(); ++index) {
    if (policy.archetypes[index].name != mutation.archetype) continue;
    return why_alike(policy, policy.archetypes[index], mutant.archetypes[index], mutation.key);
  }
  return std::nullopt;
}

}  // namespace sightline::inline cmd_mutate
