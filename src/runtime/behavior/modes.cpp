// The mode graph. An actor takes at most one transition a tick, so no graph can hang one.
#include <algorithm>

#include "runtime/behavior/turn.hpp"

namespace sightline::inline behavior {
namespace {

const Mode& mode_of(const ActiveMode& active, const BehaviorLibrary& library) {
  return library.graphs[active.graph].modes[active.mode];
}

TaskStatus status_of(const ActiveMode& active) {
  TaskStatus status = active.subgraph_status;
  for (const TaskState& task : active.tasks) status = std::max(status, task.status);
  return status;
}

std::optional<std::uint32_t> subgraph_of(const Mode& mode, const Tags& tags) {
  for (const GraphVariant& variant : mode.variants) {
    if (tags.has(variant.tag.index)) return variant.graph.index;
  }
  return mode.graph ? std::optional(mode.graph->index) : std::nullopt;
}

std::optional<std::uint32_t> first_open(const std::vector<NameRef>& modes, const ModeGraph& graph,
                                        Ticks time_in_mode, const Turn& turn) {
  for (const NameRef& mode : modes) {
    if (holds(graph.modes[mode.index].enter, turn.context, turn.extensions, time_in_mode)) {
      return mode.index;
    }
  }
  return std::nullopt;
}

// Keeps the outermost `depth` modes.
void leave_modes(std::size_t depth, Turn& turn) {
  for (std::vector<ActiveMode>& modes = turn.agent.modes; modes.size() > depth; modes.pop_back()) {
    const std::vector<Task>& tasks = mode_of(modes.back(), turn.library).tasks;
    for (std::size_t task = 0; task < tasks.size(); ++task) {
      cancel_task(tasks[task], modes.back().tasks[task], turn);
    }
  }
  stop_travel(turn);
}

void open_subgraph(Turn& turn);

void enter_mode(std::uint32_t graph, std::uint32_t mode, Turn& turn) {
  ActiveMode active{graph, mode, turn.now()};
  for (TaskState& task : active.tasks) task.started = turn.now();
  turn.agent.modes.push_back(active);
  apply(mode_of(active, turn.library).effects, turn);
  open_subgraph(turn);
}

bool start_graph(std::uint32_t index, Turn& turn) {
  const ModeGraph& graph = turn.library.graphs[index];
  const auto mode = first_open(graph.start, graph, {}, turn);
  if (mode) enter_mode(index, *mode, turn);
  return mode.has_value();
}

// Of the innermost mode. Linking has bounded the depth.
void open_subgraph(Turn& turn) {
  ActiveMode& active = turn.agent.modes.back();
  active.subgraph = subgraph_of(mode_of(active, turn.library), turn.agent.tags);
  active.subgraph_status = TaskStatus::running;
  if (active.subgraph && !start_graph(*active.subgraph, turn)) {
    turn.agent.modes.back().subgraph_status = TaskStatus::failed;
  }
}

struct Move {
  const Transition* transition;
  std::optional<std::uint32_t> mode;  // Absent if the graph ends.
};

std::optional<Move> first_move(const std::vector<Transition>& transitions, const ActiveMode& active,
                               const Turn& turn) {
  const Ticks time_in_mode = turn.now() - active.entered;
  for (const Transition& transition : transitions) {
    const auto& [after, when, to, ends] = transition;
    if (!after.empty() && std::find(after.begin(), after.end(), status_of(active)) == after.end()) {
      continue;
    }
    if (!holds(when, turn.context, turn.extensions, time_in_mode)) continue;
    const auto mode = first_open(to, turn.library.graphs[active.graph], time_in_mode, turn);
    if (mode || ends) return Move{&transition, mode};
  }
  return std::nullopt;
}

std::optional<ModeSwitch> change_mode_at(std::size_t depth, Turn& turn) {
  std::vector<ActiveMode>& modes = turn.agent.modes;
  const ActiveMode& active = modes[depth];
  const std::uint32_t graph = active.graph;
  const Mode& mode = mode_of(active, turn.library);
  std::optional<Move> move = first_move(turn.library.graphs[graph].transitions, active, turn);
  if (!move || move->mode == active.mode) move = first_move(mode.transitions, active, turn);
  const ModeSwitch mode_switch{turn.context.actor, move ? move->transition : nullptr,
                               status_of(active)};
  if (move) {
    leave_modes(depth, turn);
    if (move->mode) {
      enter_mode(graph, *move->mode, turn);
    } else if (depth > 0) {
      modes.back().subgraph_status = *move->transition->ends;
    }
    return mode_switch;
  }
  if (subgraph_of(mode, turn.agent.tags) == active.subgraph) return std::nullopt;
  leave_modes(depth + 1, turn);
  open_subgraph(turn);
  return mode_switch;
}

}  // namespace

ModePath mode_path(const BehaviorLibrary& library, const Agent& agent) {
  ModePath path;
  for (std::size_t depth = 0; depth < agent.modes.size(); ++depth) {
    path.names[depth] = mode_of(agent.modes[depth], library).name;
  }
  return path;
}

void follow_transitions(Turn& turn) {
  const ModePath from = mode_path(turn.library, turn.agent);
  std::optional<ModeSwitch> mode_switch;
  if (turn.agent.modes.empty() && start_graph(turn.behavior.graph->index, turn)) {
    mode_switch = ModeSwitch{turn.context.actor};
  }
  std::size_t kept = 0;
  for (std::size_t depth = 0; !mode_switch && depth < turn.agent.modes.size(); ++depth) {
    mode_switch = change_mode_at(depth, turn);
    // Without a transition, only the mode's subgraph was swapped.
    if (mode_switch) kept = mode_switch->transition != nullptr ? depth : depth + 1;
  }
  if (!mode_switch) return;
  turn.shared_state.decisions.mode_switches.push_back(*mode_switch);
  turn.report(ModeChanged{from, mode_path(turn.library, turn.agent), kept});
}

void run_modes(Turn& turn) {
  for (ActiveMode& active : turn.agent.modes) {
    const std::vector<Task>& tasks = mode_of(active, turn.library).tasks;
    for (std::size_t task = 0; task < tasks.size(); ++task) {
      run_task(tasks[task], active.tasks[task], turn);
    }
  }
}

void leave_graph(Turn& turn) {
  if (turn.agent.modes.empty()) return;
  const ModePath from = mode_path(turn.library, turn.agent);
  leave_modes(0, turn);
  turn.report(ModeChanged{from, {}});
}

}  // namespace sightline::inline behavior
