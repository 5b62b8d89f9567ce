// Refuses what can be seen to be wrong within one value. linker.cpp sees to the rest.
#include "loader/policy/behavior_values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sightline::inline loader {
namespace {

// At the key, or at its map if the fault lies in the key's default.
[[noreturn]] void refuse(const Field& map, std::string_view key, const std::string& cause) {
  if (const auto entry = map.find(key)) entry->fail(cause);
  map.fail(fmt::format("{}: {}", key, cause));
}

bool task_takes(TaskKind kind, std::string_view key) {
  using enum TaskKind;
  if (key == "speed") return kind != wait && kind != watch && kind != act;
  if (key == "pause") {
    return kind == patrol || kind == investigate || kind == search || kind == watch || kind == flee;
  }
  if (key == "distance") return kind == flee;
  if (key == "query") return kind == search || kind == move_to;
  return key != "name" || kind == custom;
}

template <class Value>
void check_curve(const Field& action, std::string_view key, const std::vector<Value>& curve) {
  if (!action.find(key) || (curve.size() == 4 && std::is_sorted(curve.begin(), curve.end())))
    return;
  refuse(action, key,
         "a range curve is [min, optimal min, optimal max, max], each at least the one before");
}

void check_action_base(const Field& field, const ActionBase& action) {
  if (action.strike && action.strike->to > action.duration) {
    refuse(field.require("strike"), "to", "the window closes after the 'duration' is over");
  }
  if (action.task && (action.task->kind == TaskKind::act || action.task->kind == TaskKind::fight)) {
    refuse(field, "task", "an action cannot choose actions; 'engage' moves as in a fight");
  }
}

// Traces join the names of nested modes with '/', and write "none" for no mode or action.
void check_traced_name(const Field& field) {
  if (field.key() == "none" || field.key().find('/') != std::string_view::npos) {
    field.fail_at_key(fmt::format("'{}': this name may not be 'none' or hold a '/'", field.key()));
  }
}

}  // namespace

void read_value(const Field& field, const Limits& /*limits*/, NameRef& reference) {
  reference = {field.name(), field.place()};
}

void read_value(const Field& field, const Limits& /*limits*/, Condition& condition) {
  read_keys(field, condition);
  if (condition.of && !condition.aware && !condition.state && !condition.lost_within &&
      !condition.meter && !condition.sees && !condition.within) {
    refuse(field, "of", "add what to ask of this actor, such as 'aware' or 'sees'");
  }
  if (field.find("any") && condition.any.empty())
    refuse(field, "any", "name at least one condition");
}

void read_value(const Field& field, const Limits& /*limits*/, Task& task) {
  if (field.is_scalar()) {
    task.kind = static_cast<TaskKind>(field.choice("task", all_words<TaskKind>));
  } else {
    read_keys(field, task);
    for (const Field& entry : field.entries()) {
      if (task_takes(task.kind, entry.key())) continue;
      entry.fail_at_key(fmt::format("the task '{}' takes no '{}'", word(task.kind), entry.key()));
    }
  }
  if (task.kind == TaskKind::search && !task.query) task.query = {"search", field.place()};
  if (task.kind == TaskKind::move_to && !task.query) {
    field.fail("say where to, as in {do: move_to, query: cover}");
  }
  if (task.kind == TaskKind::custom && !task.custom) {
    field.fail("say which of the game's tasks, as in {do: custom, name: sing}");
  }
}

void read_value(const Field& field, const Limits& /*limits*/, Transition& transition) {
  read_keys(field, transition);
  if (transition.to.empty() == !transition.ends)
    field.fail("a transition needs either 'to' or 'ends'");
  if (transition.ends == TaskStatus::running)
    refuse(field, "ends", "a graph ends as succeeded or failed");
}

void read_value(const Field& field, const Limits& /*limits*/, StrikeSettings& strike) {
  read_keys(field, strike);
  if (strike.to < strike.from) refuse(field, "to", "it must not be before 'from'");
}

void read_value(const Field& field, const Limits& /*limits*/, FootworkSettings& footwork) {
  read_keys(field, footwork);
  if (footwork.max_distance < footwork.min_distance) {
    refuse(field, "max_distance", "it must not be below 'min_distance'");
  }
}

void read_value(const Field& field, const Limits& /*limits*/, PatrolStop& stop) {
  if (field.is_map()) field.allow_keys({"at", "wait", "facing"});
  stop.at = (field.is_map() ? field.require("at") : field).position();
  if (!field.is_map()) return;
  if (const auto wait = field.find("wait")) stop.wait = wait->number<Nanoseconds>(any_span);
  if (const auto facing = field.find("facing")) stop.facing = facing->facing();
}

void read_definition(const Field& field, Mode& mode) {
  check_traced_name(field);
  read_keys(field, mode);
  if (mode.tasks.size() > most_tasks) {
    refuse(field, "tasks", fmt::format("a mode runs at most {} tasks", most_tasks));
  }
}

void read_definition(const Field& field, ModeGraph& graph) {
  read_keys(field, graph);
  if (graph.start.empty()) refuse(field, "start", "name at least one mode");
}

void read_definition(const Field& field, Action& action) {
  check_traced_name(field);
  read_keys(field, action);
  check_action_base(field, action);
  check_curve(field, "distance", action.distance);
  check_curve(field, "angle", action.angle);
  check_curve(field, "health", action.health);
  check_curve(field, "target_health", action.target_health);
  if (action.only_follows && action.follows.empty()) {
    refuse(field, "only_follows", "name the actions that it 'follows'");
  }
  if (action.reacts_to.empty() && field.find("interrupts")) {
    refuse(field, "interrupts", "only a reaction interrupts; add 'reacts_to'");
  }
}

void read_definition(const Field& field, ActionSet& set) {
  read_keys(field, set);
  for (const Action& action : set.actions) {
    if (action.reacts_to.empty() == set.actions.front().reacts_to.empty()) continue;
    field.require("actions")
        .require(action.name)
        .fail_at_key(fmt::format(
            "of '{}' and '{}' only one has 'reacts_to'; keep reactions in a set of their own",
            set.actions.front().name, action.name));
  }
}

void read_definition(const Field& field, ManagedTask& task) {
  check_traced_name(field);
  task.duration = never;
  read_keys(field, task);
  check_action_base(field, task);
  if (task.pauses && task.duration == never && !task.task) {
    refuse(field, "pauses", "without a 'duration' or a 'task' it would pause the manager for ever");
  }
}

void read_definition(const Field& field, TaskSet& set) {
  read_keys(field, set);
}

void read_definition(const Field& field, NamedQuery& query) {
  PositionQuery& settings = query;
  if (const auto preset = from_word<QueryPreset>(query.name)) settings = preset_query(*preset);
  read_keys(field, settings);
  if (query.max_walk < query.min_walk) refuse(field, "max_walk", "it must not be below 'min_walk'");
}

}  // namespace sightline::inline loader
