// Runs an action or a managed task, whoever chose it.
#include <algorithm>

#include "runtime/behavior/turn.hpp"

namespace sightline::inline behavior {
namespace {

template <class Records>
auto* find_record(Records& records, std::uint32_t deed) {
  const auto found = std::find_if(records.begin(), records.end(),
                                  [&](const ActionRecord& record) { return record.deed == deed; });
  return found == records.end() ? nullptr : &*found;
}

ActionRecord& keep_record(Agent& agent, std::uint32_t deed) {
  ActionRecord* record = find_record(agent.records, deed);
  return record != nullptr ? *record : agent.records.emplace_back(ActionRecord{deed});
}

}  // namespace

const ActionRecord* record_of(const Agent& agent, const ActionBase& deed) {
  return find_record(agent.records, deed.id);
}

void start_deed(const ActionBase& deed, Chooser by, const Factors& factors, Billionths novelty_left,
                Turn& turn) {
  Agent& agent = turn.agent;
  if (agent.running) end_deed(turn, true);
  agent.running = {deed.id, by, turn.target_id(), turn.now(), {.started = turn.now()}};
  agent.hits.entries.clear();
  ActionRecord& record = keep_record(agent, deed.id);
  record.started = turn.now();
  record.novelty = novelty_left;
  turn.context.stamina = std::max(Billionths{}, turn.context.stamina - deed.stamina);
  agent.stamina = turn.context.stamina;
  agent.stamina_spent_on = turn.now();
  turn.report(ActionStarted{deed.name, by, factors}, turn.target_id());
  apply(deed.effects, turn);
}

void end_deed(Turn& turn, bool interrupted) {
  Agent& agent = turn.agent;
  const ActionBase& deed = *turn.running_deed();
  if (deed.task) cancel_task(*deed.task, agent.running->task, turn);
  keep_record(agent, deed.id).ended = turn.now();
  agent.last_finished = interrupted ? std::nullopt : std::optional(deed.id);
  agent.recovered_on = std::max(agent.recovered_on, turn.moment().after(deed.recovery));
  turn.report(ActionEnded{deed.name, interrupted}, agent.running->target);
  agent.running.reset();
}

void run_deed_task(Turn& turn) {
  const ActionBase* deed = turn.running_deed();
  if (deed == nullptr) return;
  if (deed->task) {
    TaskState& state = turn.agent.running->task;
    run_task(*deed->task, state, turn);
    if (state.status != TaskStatus::running)
      return end_deed(turn, state.status == TaskStatus::failed);
  }
  turn.legs_taken = turn.legs_taken || deed->roots;
}

}  // namespace sightline::inline behavior
