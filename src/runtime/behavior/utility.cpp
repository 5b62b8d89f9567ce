// Utility selection, of actions and of reactions.
#include <algorithm>
#include <utility>

#include "runtime/behavior/choice.hpp"

namespace sightline::inline behavior {
namespace {

bool continues_combo(const Action& action, const ActionSet& set, const Turn& turn) {
  const std::optional<std::uint32_t> last = turn.agent.last_finished;
  const auto is_last = [&](const NameRef& before) { return before.index == last; };
  if (std::none_of(action.follows.begin(), action.follows.end(), is_last)) return false;
  const ActionRecord* record = record_of(turn.agent, *turn.library.actions[*last]);
  return record != nullptr && record->ended &&
         turn.now() - *record->ended <= turn.ticks(set.chain_window);
}

Billionths novelty_of(const Action& action, const ActionSet& set, const Turn& turn) {
  const ActionRecord* record = record_of(turn.agent, action);
  if (record == nullptr) return full_share;
  return record->novelty + accrued(set.novelty_recovery, turn.now() - record->started,
                                   turn.context.rate, full_share - record->novelty);
}

// It goes by the action's name, so that adding another action leaves it as it is.
Billionths jitter_of(const Action& action, const ActionSet& set, const Turn& turn) {
  if (set.jitter.count == 0) return full_share;
  const auto window = static_cast<std::uint64_t>(turn.context.window);
  Random random(seed_from(action.name, turn.agent.seed + window));
  return {random.between(billion - set.jitter.count, billion + set.jitter.count)};
}

RejectReason reject_reason_of(const Action& action, const ActionSet& set, const Turn& turn) {
  if (const RejectReason reject_reason = reject_reason_of_readiness(action, turn);
      reject_reason != RejectReason::none)
    return reject_reason;
  const TargetBelief* target = turn.target();
  const bool needs_sight = action.needs_sight.value_or(action.reacts_to.empty());
  if (target == nullptr && (needs_sight || !action.distance.empty() || !action.angle.empty())) {
    return RejectReason::no_target;
  }
  if (needs_sight && !(target->seen && target->state == State::detected))
    return RejectReason::unseen;
  if (action.only_follows && !continues_combo(action, set, turn)) return RejectReason::no_combo;
  return turn.holds(action.when) ? RejectReason::none : RejectReason::condition;
}

Candidate weigh(const Action& action, const ActionSet& set, const Turn& turn) {
  if (const RejectReason reject_reason = reject_reason_of(action, set, turn);
      reject_reason != RejectReason::none)
    return {action.name, reject_reason};
  const DecisionContext& context = turn.context;
  const TargetObservation* observed = context.knows.observed;
  Billionths runtime = is_attack(action) ? context.aggression : full_share;
  if (action.defensive && is_threatened(turn.behavior.threat, context.threat)) {
    runtime = product(runtime, set.defensive_bonus);
  }
  const Billionths target_health =
      observed != nullptr ? on_curve(action.target_health, observed->health) : full_share;
  return scored(action, {.weight = action.weight,
                         .distance = on_curve(action.distance, to_micrometres(context.distance)),
                         .angle = on_curve(action.angle, to_nanodegrees(context.angle)),
                         .health = product(on_curve(action.health, context.health), target_health),
                         .novelty = novelty_of(action, set, turn),
                         .chain = continues_combo(action, set, turn) ? set.chain_bonus : full_share,
                         .runtime = product(runtime, scored_by_game(action, turn)),
                         .jitter = jitter_of(action, set, turn)});
}

void start(const Winner<Action>& choice, Chooser by, Turn& turn) {
  const Billionths left = choice.factors.novelty - choice.option->novelty_cost;
  start_action(*choice.option, by, choice.factors, std::max(Billionths{}, left), turn);
}

void select_action(const ActionSet& set, Turn& turn) {
  if (turn.agent.running || !poll_is_due(set.interval, turn)) return;
  const auto choice = choose(set.actions, set, Chooser::utility, turn,
                             [&](const Action& action) { return weigh(action, set, turn); });
  if (choice.option == nullptr) return;
  start(choice, Chooser::utility, turn);
  run_action_task(turn);
}

}  // namespace

void act(Turn& turn) {
  if (std::exchange(turn.acted, true)) return;
  const Behavior& behavior = turn.behavior;
  if (behavior.task_set)
    return manage_tasks(turn.library.task_sets[behavior.task_set->index], turn);
  std::optional<std::uint32_t> set = turn.agent.actions;
  if (behavior.roles && turn.agent.role != CombatRole::none) {
    if (const auto& of_role = (*behavior.roles)[turn.agent.role].actions) set = of_role->index;
  }
  if (set) select_action(turn.library.action_sets[*set], turn);
}

void react(Turn& turn, Stimuli stimuli) {
  if (stimuli.bits == 0 || !turn.agent.reactions) return;
  const ActionSet& set = turn.library.action_sets[*turn.agent.reactions];
  const ActionBase* running = turn.running_action();
  const auto choice = choose(set.actions, set, Chooser::reaction, turn, [&](const Action& action) {
    if (std::none_of(action.reacts_to.begin(), action.reacts_to.end(),
                     [&](Stimulus stimulus) { return stimuli.has(stimulus); })) {
      return Candidate{action.name, RejectReason::other_stimulus};
    }
    if (running != nullptr && !(action.interrupts && running->interruptible)) {
      return Candidate{action.name, RejectReason::busy};
    }
    // Starting again would end it, and so begin its cooldown.
    if (running == &action && action.cooldown.count > 0)
      return Candidate{action.name, RejectReason::cooldown};
    return weigh(action, set, turn);
  });
  if (choice.option != nullptr) start(choice, Chooser::reaction, turn);
}

}  // namespace sightline::inline behavior
