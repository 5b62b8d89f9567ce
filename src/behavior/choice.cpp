// Utility selection, reactions and the task manager: three ways to score, and one way to choose.
#include <algorithm>
#include <utility>

#include "behavior/turn.hpp"

namespace sightline {
namespace {

bool is_attack(const Deed& deed) {
  return deed.strike || deed.recovery.count > 0;
}

Hindrance hindrance_of_readiness(const Deed& deed, const Turn& turn) {
  const DeedRecord* record = record_of(turn.agent, deed);
  if (record != nullptr && record->ended &&
      turn.now() - *record->ended < turn.ticks(deed.cooldown)) {
    return Hindrance::cooldown;
  }
  if (is_attack(deed) && turn.now() < turn.agent.recovered_on) return Hindrance::recovery;
  return turn.context.stamina < deed.stamina ? Hindrance::stamina : Hindrance::none;
}

Billionths scored_by_game(const Deed& deed, const Turn& turn) {
  Billionths factor = full_share;
  for (const NameRef& scorer : deed.scorers) {
    const Billionths given = turn.extensions.scorers[scorer.index](turn.context, deed.name);
    factor = product(factor, std::clamp(given, Billionths{}, highest_score));
  }
  return factor;
}

Contender scored(const Deed& deed, Factors factors) {
  factors.score = factors.weight;
  for (const Billionths factor : {factors.distance, factors.angle, factors.health, factors.novelty,
                                  factors.chain, factors.runtime, factors.jitter}) {
    factors.score = product(factors.score, factor);
  }
  return {deed.name, factors.score.count > 0 ? Hindrance::none : Hindrance::zero_score, factors};
}

bool continues_combo(const Action& action, const ActionSet& set, const Turn& turn) {
  const std::optional<std::uint32_t> last = turn.agent.last_finished;
  const auto is_last = [&](const NameRef& before) { return before.index == last; };
  if (std::none_of(action.follows.begin(), action.follows.end(), is_last)) return false;
  const DeedRecord* record = record_of(turn.agent, *turn.library.deeds[*last]);
  return record != nullptr && record->ended &&
         turn.now() - *record->ended <= turn.ticks(set.chain_window);
}

Billionths novelty_of(const Action& action, const ActionSet& set, const Turn& turn) {
  const DeedRecord* record = record_of(turn.agent, action);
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

Hindrance hindrance_of(const Action& action, const ActionSet& set, const Turn& turn) {
  if (const Hindrance hindrance = hindrance_of_readiness(action, turn);
      hindrance != Hindrance::none)
    return hindrance;
  const TargetBelief* target = turn.target();
  const bool needs_sight = action.needs_sight.value_or(action.reacts_to.empty());
  if (target == nullptr && (needs_sight || !action.distance.empty() || !action.angle.empty())) {
    return Hindrance::no_target;
  }
  if (needs_sight && !(target->seen && target->state == State::detected)) return Hindrance::unseen;
  if (action.only_follows && !continues_combo(action, set, turn)) return Hindrance::no_combo;
  return turn.holds(action.when) ? Hindrance::none : Hindrance::condition;
}

Contender weigh(const Action& action, const ActionSet& set, const Turn& turn) {
  if (const Hindrance hindrance = hindrance_of(action, set, turn); hindrance != Hindrance::none)
    return {action.name, hindrance};
  const DecisionContext& context = turn.context;
  const Glimpse* glimpse = context.knows.glimpse;
  Billionths runtime = is_attack(action) ? context.aggression : full_share;
  if (action.defensive && context.threat >= turn.behavior.threat.threshold) {
    runtime = product(runtime, set.defensive_bonus);
  }
  const Billionths target_health =
      glimpse != nullptr ? on_curve(action.target_health, glimpse->health) : full_share;
  return scored(action, {.weight = action.weight,
                         .distance = on_curve(action.distance, to_micrometres(context.distance)),
                         .angle = on_curve(action.angle, to_nanodegrees(context.angle)),
                         .health = product(on_curve(action.health, context.health), target_health),
                         .novelty = novelty_of(action, set, turn),
                         .chain = continues_combo(action, set, turn) ? set.chain_bonus : full_share,
                         .runtime = product(runtime, scored_by_game(action, turn)),
                         .jitter = jitter_of(action, set, turn)});
}

Contender weigh(const ManagedTask& task, const Turn& turn) {
  const Hindrance hindrance =
      turn.running_deed() == &task ? Hindrance::none : hindrance_of_readiness(task, turn);
  if (hindrance != Hindrance::none) return {task.name, hindrance};
  if (!turn.holds(task.when)) return {task.name, Hindrance::condition};
  const DeedRecord* record = record_of(turn.agent, task);
  const Ticks last = record != nullptr && record->ended ? *record->ended : turn.agent.enlisted_on;
  return scored(task,
                {.weight = task.score,
                 .novelty = portion((turn.now() - last).count, turn.ticks(task.recharge).count),
                 .runtime = std::min(full_share, scored_by_game(task, turn))});
}

template <class Option>
struct Choice {
  const Option* option = nullptr;
  Factors factors;
};

// The highest score wins. Of equal ones the running deed does, or else the first by name.
template <class Option, class Weigh>
Choice<Option> choose(const std::vector<Option>& options, const Definition& set, Chooser by,
                      Turn& turn, const Weigh& weigh_option) {
  auto& [choices, candidates, passages] = turn.commons.deliberations;
  const std::size_t first = candidates.size();
  Choice<Option> best;
  for (const Option& option : options) {
    const Contender& candidate = candidates.emplace_back(weigh_option(option));
    if (candidate.hindrance != Hindrance::none) continue;
    const Billionths score = candidate.factors.score;
    if (best.option == nullptr || score > best.factors.score ||
        (score == best.factors.score && &option == turn.running_deed())) {
      best = {&option, candidate.factors};
    }
  }
  choices.push_back({turn.context.actor, turn.target_id(), by, set.name,
                     best.option != nullptr ? std::string_view(best.option->name) : "",
                     turn.context.distance, turn.context.angle, first, options.size()});
  return best;
}

void start(const Choice<Action>& choice, Chooser by, Turn& turn) {
  const Billionths left = choice.factors.novelty - choice.option->novelty_cost;
  start_deed(*choice.option, by, choice.factors, std::max(Billionths{}, left), turn);
}

bool poll_is_due(Nanoseconds interval, Turn& turn) {
  if (turn.now() < turn.agent.next_poll) return false;
  turn.agent.next_poll = turn.moment().after(interval);
  return true;
}

void select_action(const ActionSet& set, Turn& turn) {
  if (turn.agent.running || !poll_is_due(set.interval, turn)) return;
  const auto choice = choose(set.actions, set, Chooser::utility, turn,
                             [&](const Action& action) { return weigh(action, set, turn); });
  if (choice.option == nullptr) return;
  start(choice, Chooser::utility, turn);
  run_deed_task(turn);
}

void manage_tasks(const TaskSet& set, Turn& turn) {
  const auto gives_way = [&](const ManagedTask& task) {
    return &task == turn.running_deed() && !task.pauses;
  };
  if (turn.agent.running && std::none_of(set.tasks.begin(), set.tasks.end(), gives_way)) return;
  if (!poll_is_due(set.interval, turn)) return;
  const auto choice = choose(set.tasks, set, Chooser::manager, turn,
                             [&](const ManagedTask& task) { return weigh(task, turn); });
  if (choice.option == nullptr || choice.option == turn.running_deed()) return;
  start_deed(*choice.option, Chooser::manager, choice.factors, full_share, turn);
  run_deed_task(turn);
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
  const Deed* running = turn.running_deed();
  const auto choice = choose(set.actions, set, Chooser::reaction, turn, [&](const Action& action) {
    if (std::none_of(action.reacts_to.begin(), action.reacts_to.end(),
                     [&](Stimulus stimulus) { return stimuli.has(stimulus); })) {
      return Contender{action.name, Hindrance::other_stimulus};
    }
    if (running != nullptr && !(action.interrupts && running->interruptible)) {
      return Contender{action.name, Hindrance::busy};
    }
    // Starting again would end it, and so begin its cooldown.
    if (running == &action && action.cooldown.count > 0)
      return Contender{action.name, Hindrance::cooldown};
    return weigh(action, set, turn);
  });
  if (choice.option != nullptr) start(choice, Chooser::reaction, turn);
}

}  // namespace sightline
