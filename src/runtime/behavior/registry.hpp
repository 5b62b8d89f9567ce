// A game's own conditions, scorers and tasks, which a policy calls by name.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runtime/behavior/context.hpp"
#include "runtime/behavior/graph.hpp"

namespace sightline::inline behavior {

// What a task keeps here is part of a snapshot. It starts at zero.
using TaskMemory = std::array<std::int64_t, 4>;

// One tick of a game's task.
struct TaskCall {
  Ticks elapsed;           // 0 on the tick on which it starts.
  bool cancelled = false;  // Its last call, made if it is stopped while it runs.
  TaskMemory& memory;
  // What the task wants of the body on this tick.
  std::optional<Point> go_to;
  std::optional<Point> look_at;
};

// For a run to repeat, each must depend on nothing but its arguments and the game's state.
using CustomCondition = std::function<bool(const DecisionContext&)>;
using CustomScorer = std::function<Billionths(const DecisionContext&, std::string_view action)>;
using CustomTask = std::function<TaskStatus(const DecisionContext&, TaskCall&)>;

struct BehaviorRegistry {
  std::map<std::string, CustomCondition> conditions;
  std::map<std::string, CustomScorer> scorers;
  std::map<std::string, CustomTask> tasks;
};

struct BehaviorLibrary;

// The functions that one policy names, by the index of their references.
struct Extensions {
  // Throws an InputError with the place of a name that the registry lacks.
  Extensions(const BehaviorLibrary& library, const BehaviorRegistry& registry);

  std::vector<CustomCondition> conditions;
  std::vector<CustomScorer> scorers;
  std::vector<CustomTask> tasks;
};

}  // namespace sightline::inline behavior
