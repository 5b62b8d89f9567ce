// How the types of behavior/keys.hpp are written, where that is not as key_reader.hpp assumes.
#pragma once

#include <concepts>
#include <vector>

#include "loader/yaml/key_reader.hpp"
#include "runtime/behavior/keys.hpp"

namespace sightline::inline loader {

void read_value(const Field& field, const Limits& limits, NameRef& reference);
void read_value(const Field& field, const Limits& limits, Condition& condition);
void read_value(const Field& field, const Limits& limits, Task& task);
void read_value(const Field& field, const Limits& limits, Transition& transition);
void read_value(const Field& field, const Limits& limits, StrikeSettings& strike);
void read_value(const Field& field, const Limits& limits, FootworkSettings& footwork);
void read_value(const Field& field, const Limits& limits, PatrolStop& stop);

// Each reads the keys of one definition, whose name and place are set.
void read_definition(const Field& field, Mode& mode);
void read_definition(const Field& field, ModeGraph& graph);
void read_definition(const Field& field, Action& action);
void read_definition(const Field& field, ActionSet& set);
void read_definition(const Field& field, ManagedTask& task);
void read_definition(const Field& field, TaskSet& set);
void read_definition(const Field& field, NamedQuery& query);

inline constexpr std::size_t most_definitions = 1000;

template <class Value>
  requires std::derived_from<Value, Definition>
void read_value(const Field& field, const Limits& /*limits*/, std::vector<Value>& values) {
  for (const Field& entry : field.named_entries(most_definitions)) {
    Value& value = values.emplace_back();
    value.name = entry.key();
    value.place = entry.place();
    read_definition(entry, value);
  }
}

// One item may stand for a list of these.
template <class Value>
  requires std::same_as<Value, NameRef> || std::same_as<Value, Task> ||
           std::same_as<Value, TaskStatus> || std::same_as<Value, Stimulus>
void read_value(const Field& field, const Limits& limits, std::vector<Value>& values) {
  for (const Field& item : field.is_list() ? field.items(most_definitions) : std::vector{field}) {
    read_value(item, limits, values.emplace_back());
  }
}

}  // namespace sightline::inline loader
