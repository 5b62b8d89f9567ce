// Runs an action or a managed task, whoever chose it.
#include <algorithm>

#include "runtime/behavior/turn.hpp"

namespace sightline::inline behavior {
namespace {

template <class Records>
auto* find_record(Records& records, std::uint32_t action) {
  const auto found = std::find_if(records.begin(), records.end(), [&](const ActionRecord& record) {
    return record.action == action;
  });
  return found == records.end() ? nullptr : &*found;
}

ActionRecord& keep_record(Agent& agent, std::uint32_t action) {
  ActionRecord* record = find_record(agent.records, action);
  return record != nullptr ? *record : agent.records.emplace_back(ActionRecord{action});
}

}  // namespace

const ActionRecord* record_of(const Agent& agent, const ActionBase& action) {
  return find_record(agent.records, action.id);
}

void start_action(const ActionBase& action, Chooser by, const Factors& factors,
                  Billionths novelty_left, Turn& turn) {
  Agent& agent = turn.agent;
  if (agent.running) end_action(turn, true);
  agent.running = {action.id, by, turn.target_id(), turn.now(), {.started = turn.now()}};
  agent.hits.entries.clear();
  ActionRecord& record = keep_record(agent, action.id);
  record.started = turn.now();
  record.novelty = novelty_left;
  turn.context.stamina = std::max(Billionths{}, turn.context.stamina - action.stamina);
  agent.stamina = turn.context.stamina;
  agent.stamina_spent_on = turn.now();
  turn.report(ActionStarted{action.name, by, factors}, turn.target_id());
  apply(action.effects, turn);
}

void end_action(Turn& turn, bool interrupted) {
  Agent& agent = turn.agent;
  const ActionBase& action = *turn.running_action();
  if (action.task) cancel_task(*action.task, agent.running->task, turn);
  keep_record(agent, action.id).ended = turn.now();
  agent.last_finished = interrupted ? std::nullopt : std::optional(action.id);
  agent.recovered_on = std::max(agent.recovered_on, turn.moment().after(action.recovery));
  turn.report(ActionEnded{action.name, interrupted}, agent.running->target);
  agent.running.reset();
}

void run_action_task(Turn& turn) {
  const ActionBase* action = turn.running_action();
  if (action == nullptr) return;
  if (action->task) {
    TaskState& state = turn.agent.running->task;
    run_task(*action->task, state, turn);
    if (state.status != TaskStatus::running)
      return end_action(turn, state.status == TaskStatus::failed);
  }
  turn.movement_taken = turn.movement_taken || action->roots;
}

}  // namespace sightline::inline behavior
