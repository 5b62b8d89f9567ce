// Mode graphs and their tasks, as values. keys.hpp says what each key means.
#pragma once

#include <optional>
#include <vector>

#include "runtime/behavior/condition.hpp"
#include "runtime/core/key.hpp"

namespace sightline::inline behavior {

enum class TaskStatus : std::uint8_t { running, succeeded, failed };
constexpr auto words_of(TaskStatus) {
  return std::array<std::string_view, 3>{"running", "succeeded", "failed"};
}

// What entering a mode, starting an action, a trigger or a cue changes at once.
struct Effects {
  std::vector<NameRef> add_tags;
  std::vector<NameRef> remove_tags;
  std::vector<NameRef> add_world_tags;
  std::vector<NameRef> remove_world_tags;
  Billionths add_threat;
  std::optional<NameRef> actions;
  std::optional<NameRef> reactions;
  std::optional<NameRef> become;
  std::optional<std::string> summon;
};

auto tag_lists(Is<Effects> auto& effects) {
  return std::array{&effects.add_tags, &effects.remove_tags, &effects.add_world_tags,
                    &effects.remove_world_tags};
}

enum class TaskKind : std::uint8_t {
  wait,
  patrol,
  investigate,
  search,
  watch,
  flee,
  move_to,
  engage,
  act,
  fight,
  custom
};
constexpr auto words_of(TaskKind) {
  return std::array<std::string_view, 11>{"wait",  "patrol", "investigate", "search",
                                          "watch", "flee",   "move_to",     "engage",
                                          "act",   "fight",  "custom"};
}

struct Task {
  TaskKind kind = TaskKind::wait;
  Nanoseconds limit = never;
  std::optional<MicrometresPerSecond> speed;
  Nanoseconds pause = seconds(1);
  Micrometres distance = metres(20);
  std::optional<NameRef> query;
  std::optional<NameRef> custom;
};

struct Transition {
  std::vector<TaskStatus> after;
  Condition when;
  std::vector<NameRef> to;
  std::optional<TaskStatus> ends;
};

struct GraphVariant {
  NameRef tag;
  NameRef graph;
};

inline constexpr std::size_t most_tasks = 4;

struct Mode : Definition {
  Condition enter;
  Effects effects;
  std::vector<Task> tasks;
  std::optional<NameRef> graph;
  std::vector<GraphVariant> variants;
  std::vector<Transition> transitions;
};

struct ModeGraph : Definition {
  std::vector<NameRef> start;
  std::vector<Transition> transitions;
  std::vector<Mode> modes;  // By name.
};

}  // namespace sightline::inline behavior
