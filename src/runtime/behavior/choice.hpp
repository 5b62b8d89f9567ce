// What utility selection and the task manager share: they score differently, and choose alike.
#pragma once

#include <vector>

#include "runtime/behavior/turn.hpp"

namespace sightline::inline behavior {

bool is_attack(const ActionBase& action);
// Cooldown, recovery or stamina.
RejectReason reject_reason_of_readiness(const ActionBase& action, const Turn& turn);
Billionths scored_by_game(const ActionBase& action, const Turn& turn);
// Multiplies the factors out.
Candidate scored(const ActionBase& action, Factors factors);
// If so, the next is an interval away.
bool poll_is_due(Nanoseconds interval, Turn& turn);

template <class Option>
struct Winner {
  const Option* option = nullptr;
  Factors factors;
};

// The highest score wins. Of equal ones the running action does, or else the first by name.
template <class Option, class Weigh>
Winner<Option> choose(const std::vector<Option>& options, const Definition& set, Chooser by,
                      Turn& turn, const Weigh& weigh_option) {
  auto& [choices, candidates, mode_switches, setbacks] = turn.shared_state.decisions;
  const std::size_t first = candidates.size();
  Winner<Option> best;
  for (const Option& option : options) {
    const Candidate& candidate = candidates.emplace_back(weigh_option(option));
    if (candidate.reject_reason != RejectReason::none) continue;
    const Billionths score = candidate.factors.score;
    if (best.option == nullptr || score > best.factors.score ||
        (score == best.factors.score && &option == turn.running_action())) {
      best = {&option, candidate.factors};
    }
  }
  choices.push_back({turn.context.actor, turn.target_id(), by, set.name,
                     best.option != nullptr ? std::string_view(best.option->name) : "",
                     turn.context.distance, turn.context.angle, first, options.size()});
  return best;
}

// task_manager.cpp
void manage_tasks(const TaskSet& set, Turn& turn);

}  // namespace sightline::inline behavior
