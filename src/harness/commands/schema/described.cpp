#include "harness/commands/schema/described.hpp"

#include <fmt/format.h>

#include <bit>

#include "harness/commands/schema/partial.hpp"
#include "harness/level/bake/keys.hpp"
#include "harness/scenario/file/script_keys.hpp"
#include "loader/yaml/key_reader.hpp"
#include "runtime/policy/keys.hpp"

namespace sightline::inline cmd_schema::schema {
namespace {

template <class Value, class... Types>
concept OneOf = (std::same_as<Value, Types> || ...);

template <class Value>
concept Number = !std::same_as<Value, bool> && requires(Value value) { measure_of(value); };

template <Described Value>
Properties properties_of(const Value& value, bool inheritable);

template <Described Value>
Shape record_of(const Value& value, bool inheritable);

// An archetype that extends another need state nothing, and may write `none` for any map.
Shape or_none(const Shape& shape, bool inheritable) {
  return inheritable ? any_of({shape, the_word("none")}) : shape;
}

template <class Value>
Shape shape_of(const Value& value, const Limits& limits, bool inheritable) {
  if constexpr (Number<Value>) {
    return amount(measure_of(value), limits);
  } else if constexpr (Worded<Value>) {
    return word_of<Value>();
  } else if constexpr (std::same_as<Value, bool>) {
    return any_switch();
  } else if constexpr (OneOf<Value, std::string, NameRef>) {
    return any_text();
  } else if constexpr (std::same_as<Value, PatrolStop>) {
    return any_of({named("position"),
                   record({{"at", named("position"), "The stop.", needed},
                           {"wait", a_time(), "How long to stand there, in place of `pause`."},
                           {"facing", a_heading(), "Where to look meanwhile."}})});
  } else if constexpr (std::same_as<Value, BodyPoint>) {
    const Shape offset = amount(measure_of(value.up), limits);
    return any_of({offset, list_of(offset, 3, 3)});
  } else if constexpr (std::same_as<Value, Condition>) {
    return named("condition");
  } else if constexpr (std::same_as<Value, Task>) {
    return any_of({word_of<TaskKind>(), named("task")});
  } else if constexpr (Described<Value>) {
    return or_none(record_of(value, inheritable), inheritable);
  } else {
    using Item = typename Value::value_type;
    Shape item = shape_of(Item{}, limits, inheritable);
    if constexpr (std::same_as<Value, std::optional<Item>>) {
      return item;
    } else if constexpr (OneOf<Item, NameRef, Task, TaskStatus, Stimulus>) {
      return one_or_list_of(item);
    } else if constexpr (requires(Item entry) { entry.name; }) {
      return or_none(map_of(item), inheritable);
    } else {
      return list_of(item);
    }
  }
}

// What an editor shows beside a key.
template <class Value>
std::string help_for(const Key& key, const Value& value) {
  std::string help(key.help);
  std::string preset;
  if constexpr (Number<Value>) {
    const Measure measure = measure_of(value);
    help += fmt::format(" From {} to {}.", number_text(key.limits.min, measure),
                        number_text(key.limits.max, measure));
    preset = number_text(std::bit_cast<std::int64_t>(value), measure, key.limits);
  } else if constexpr (Worded<Value>) {
    preset = word(value);
  } else if constexpr (std::same_as<Value, bool>) {
    preset = value ? "true" : "false";
  }
  if (key.required) return help + " Required.";
  if (!key.same_as.empty()) preset = fmt::format("as `{}`", key.same_as);
  return preset.empty() ? help : fmt::format("{} Default: {}.", help, preset);
}

template <Described Value>
Properties properties_of(const Value& value, bool inheritable) {
  Properties properties;
  visit_keys(value, [&](const Key& key, const auto& member, const auto&... /*same_as*/) {
    properties.push_back({std::string(key.name), shape_of(member, key.limits, inheritable),
                          help_for(key, member), key.required && !inheritable});
  });
  return properties;
}

// Adds the keys that a reader takes beside the described ones.
template <Described Value>
Shape record_of(const Value& value, bool inheritable) {
  Properties properties = properties_of(value, inheritable || std::same_as<Value, Archetype>);
  const auto add = [&](const Key& key, const Shape& shape) {
    properties.push_back({std::string(key.name), shape, std::string(key.help)});
  };
  if constexpr (std::same_as<Value, SightPolicy>) {
    for (const Key& key : {half_angle_key, lose_half_angle_key})
      add(key, amount(measure_of(value.fov), key.limits));
  } else if constexpr (std::same_as<Value, Stance>) {
    properties.front().shape = shape_of(value.eye_point(), body_offset, inheritable);
  } else if constexpr (std::same_as<Value, HearingPolicy>) {
    for (Property& ring_key : properties_of(Ring{}, true))
      properties.push_back(std::move(ring_key));
  } else if constexpr (std::same_as<Value, Archetype>) {
    add(extends_key, any_text());
    add({"behavior", "What it does with what it knows."}, shape_of(Behavior{}, {}, true));
  } else if constexpr (std::same_as<Value, Policy>) {
    add({"space", "The engine whose units its bare numbers are in."}, any_space());
    add({"extends", "Policy files that this one starts from."}, one_or_list_of(any_text()));
    add({"shared", "Whether this file is only there to be extended."}, any_switch());
    add({"unmatched", "Names that match nothing, on purpose."}, list_of(any_text()));
    add({"behavior", "The graphs, sets and queries that archetypes share."},
        record_of(BehaviorLibrary{}, false));
  }
  return record(properties);
}

}  // namespace

Properties policy_definitions() {
  return {{"policy", whole_or_partial(record_of(Policy{}, false))},
          {"condition", record_of(Condition{}, false)},
          {"task", record_of(Task{}, false)}};
}

Properties scenario_part_definitions() {
  return {{"body", record_of(Body{}, false)},
          {"bake", record_of(BakeSettings{}, false)},
          {"opening", record_of(DoorOpening{}, false)},
          {"behavior", record_of(WrittenScript{}, false)},
          {"part", record_of(AgentSettings{}, false)}};
}

}  // namespace sightline::inline cmd_schema::schema
