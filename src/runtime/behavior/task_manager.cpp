// The utility task manager: at each interval the best task replaces the one that runs.
#include <algorithm>

#include "runtime/behavior/choice.hpp"

namespace sightline::inline behavior {
namespace {

Candidate weigh(const ManagedTask& task, const Turn& turn) {
  const RejectReason reject_reason =
      turn.running_action() == &task ? RejectReason::none : reject_reason_of_readiness(task, turn);
  if (reject_reason != RejectReason::none) return {task.name, reject_reason};
  if (!turn.holds(task.when)) return {task.name, RejectReason::condition};
  const ActionRecord* record = record_of(turn.agent, task);
  const Ticks last = record != nullptr && record->ended ? *record->ended : turn.agent.added_on;
  return scored(task,
                {.weight = task.score,
                 .novelty = portion((turn.now() - last).count, turn.ticks(task.recharge).count),
                 .runtime = std::min(full_share, scored_by_game(task, turn))});
}

}  // namespace

void manage_tasks(const TaskSet& set, Turn& turn) {
  const auto gives_way = [&](const ManagedTask& task) {
    return &task == turn.running_action() && !task.pauses;
  };
  if (turn.agent.running && std::none_of(set.tasks.begin(), set.tasks.end(), gives_way)) return;
  if (!poll_is_due(set.interval, turn)) return;
  const auto choice = choose(set.tasks, set, Chooser::manager, turn,
                             [&](const ManagedTask& task) { return weigh(task, turn); });
  if (choice.option == nullptr || choice.option == turn.running_action()) return;
  start_action(*choice.option, Chooser::manager, choice.factors, full_share, turn);
  run_action_task(turn);
}

}  // namespace sightline::inline behavior
