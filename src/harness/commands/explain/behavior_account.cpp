#include "harness/commands/explain/behavior_account.hpp"

#include <fmt/format.h>

#include "runtime/behavior/keys.hpp"
#include "runtime/world/agents/behavior_system.hpp"

namespace sightline::inline cmd_explain {
namespace {

// A condition as a file would state it. Each overload gives nothing for a key that is left out.
class ConditionWords {
 public:
  explicit ConditionWords(Space space) : space_(space) {}

  template <class Described>
  std::string of_keys(const Described& described) const {
    std::vector<std::string> stated;
    visit_keys(described, [&](const Key& key, const auto& member) {
      const std::string value = of(member);
      if (!value.empty()) stated.push_back(fmt::format("{}: {}", key.name, value));
    });
    return stated.empty() ? "" : '{' + join_words(stated) + '}';
  }

 private:
  std::string of(const Condition& condition) const { return of_keys(condition); }
  std::string of(const TagTest& test) const { return of_keys(test); }
  std::string of(Micrometres size) const { return length_text(size, space_); }
  static std::string of(const NameRef& name) { return name.name; }
  static std::string of(bool value) { return value ? "true" : "false"; }
  static std::string of(Nanoseconds time) { return time_text(time); }
  static std::string of(Millipoints meter) { return decimal_text(meter.count, 3); }
  static std::string of(Billionths share) { return factor_text(share); }
  template <Worded Enum>
  static std::string of(Enum value) {
    return std::string(word(value));
  }
  template <class Value>
  std::string of(const std::optional<Value>& value) const {
    return value ? of(*value) : "";
  }
  template <class Value>
  std::string of(const std::vector<Value>& values) const {
    std::vector<std::string> texts(values.size());
    std::transform(values.begin(), values.end(), texts.begin(),
                   [&](const Value& value) { return this->of(value); });
    return texts.empty() ? "" : '[' + join_words(texts) + ']';
  }

  Space space_;
};

std::string condition_text(const ExplainContext& explanation, const Condition& condition) {
  return ConditionWords(explanation.scenario.policy->space).of_keys(condition);
}

std::string mode_switch_text(const ExplainContext& explanation, const ModeSwitch& mode_switch,
                             const ModeChanged& change) {
  if (mode_switch.transition == nullptr) {
    return change.from.names[0].empty() ? "as the graph started"
                                        : "as its tags picked another variant";
  }
  const Transition& transition = *mode_switch.transition;
  std::string text = transition.ends
                         ? fmt::format("as a graph ended and {}", word(*transition.ends))
                         : "by the transition at " + to_string(transition.to.front().place);
  if (!transition.after.empty())
    text += fmt::format(", with the status {}", word(mode_switch.status));
  const std::string condition = condition_text(explanation, transition.when);
  return condition.empty() ? text : text + ", when " + condition;
}

const ActionBase& action_of(const BehaviorLibrary& library, const Decision& choice,
                            std::size_t index) {
  const auto set_among = [&](const auto& sets) {
    return std::find_if(sets.begin(), sets.end(),
                        [&](const auto& set) { return set.name == choice.set; });
  };
  if (choice.by == Chooser::manager) return set_among(library.task_sets)->tasks[index];
  return set_among(library.action_sets)->actions[index];
}

std::string score_text(const Factors& factors) {
  std::string product;
  visit_factors(factors, [&](std::string_view name, Billionths factor) {
    if (name == "score") return;
    product += fmt::format("{}{} {}", product.empty() ? "" : " x ", name, factor_text(factor));
  });
  return fmt::format("{} = {}", factor_text(factors.score), product);
}

std::string reject_reason_text(const ExplainContext& explanation, const Agent& agent,
                               const ActionBase& action, RejectReason reject_reason) {
  switch (reject_reason) {
    case RejectReason::other_stimulus:
      return "it reacts to something else";
    case RejectReason::busy:
      return "it may not interrupt the running action";
    case RejectReason::cooldown: {
      const ActionRecord* record = record_of(agent, action);
      if (record == nullptr || !record->ended) return "it is still running";
      if (action.cooldown == never) return "it is never ready again";
      return "it is ready at " +
             explanation.time(*record->ended +
                              explanation.scenario.tick_rate().ticks_up(action.cooldown));
    }
    case RejectReason::recovery:
      return "attacks are suspended until " + explanation.time(agent.recovered_on);
    case RejectReason::stamina:
      return "it needs a stamina of " + factor_text(action.stamina);
    case RejectReason::no_target:
      return "there is no target";
    case RejectReason::unseen:
      return "the target is not both detected and seen";
    case RejectReason::no_combo:
      return "it only follows another action";
    default:
      return "it needs " + condition_text(explanation, action.when);
  }
}

Lines choice_lines(const ExplainContext& explanation, const BehaviorSystem& behavior_system,
                   const Decision& choice, Ticks now) {
  constexpr std::array<std::string_view, 3> choosers{"by utility", "as a reaction",
                                                     "by the task manager"};
  Lines lines{fmt::format("{} {}, from the set {}",
                          choosers.at(static_cast<std::size_t>(choice.by)), explanation.when(now),
                          choice.set)};
  if (choice.target != nobody) {
    lines[0] +=
        fmt::format(", with {} at {} and {} degrees", explanation.name(choice.target),
                    explanation.length(choice.distance), thousandths_text(choice.angle.count));
  }
  const Agent& agent = behavior_system.state().agents[explanation.observer];
  const std::span candidates = behavior_system.decisions().candidates_of(choice);
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    const auto& [name, reject_reason, factors] = candidates[index];
    if (reject_reason == RejectReason::none || reject_reason == RejectReason::zero_score) {
      lines.push_back(fmt::format("  {}: {} {}", name,
                                  name == choice.chosen ? "wins with" : "scores",
                                  score_text(factors)));
      continue;
    }
    lines.push_back(fmt::format(
        "  {}: not eligible ({}): {}", name, word(reject_reason),
        reject_reason_text(explanation, agent, action_of(behavior_system.library(), choice, index),
                           reject_reason)));
  }
  return lines;
}

std::string body_line(const ExplainContext& explanation, const BehaviorSystem& behavior_system) {
  const Agent& agent = behavior_system.state().agents[explanation.observer];
  std::string text = fmt::format("body: health {} of {}{}", agent.health, agent.full_health,
                                 agent.health > 0 ? "" : ", so it is dead");
  if (agent.role != CombatRole::none) text += fmt::format(", role {}", word(agent.role));
  const Billionths threat = threat_level(agent.threat, explanation.scenario.tick_rate());
  if (threat.count > 0) text += ", threat " + factor_text(threat);
  const auto add_tags = [&](std::string_view whose, const Tags& tags) {
    std::vector<std::string> names;
    for (std::uint32_t tag = 0; tag < behavior_system.library().tags.size(); ++tag) {
      if (tags.has(tag)) names.push_back(behavior_system.library().tags[tag].name);
    }
    if (!names.empty()) text += fmt::format(", {} [{}]", whose, join_words(names));
  };
  add_tags("tags", agent.tags);
  add_tags("world tags", behavior_system.state().world.tags);
  return text;
}

}  // namespace

void BehaviorAccount::after_tick(const ExplainContext& explanation,
                                 const BehaviorSystem& behavior_system, Ticks now) {
  stuck_watch_.observe(behavior_system, now);
  std::vector<Chooser> starters;
  for (const BehaviorEvent& event : behavior_system.events()) {
    if (event.actor != explanation.observer) continue;
    if (const auto* change = std::get_if<ModeChanged>(&event.what)) {
      mode_entry_ = fmt::format(" since {} (was {})", explanation.time(now), change->from.text());
      mode_cause_.clear();
      for (const ModeSwitch& mode_switch : behavior_system.decisions().mode_switches) {
        if (mode_switch.actor == explanation.observer)
          mode_cause_ = mode_switch_text(explanation, mode_switch, *change);
      }
    } else if (const auto* start = std::get_if<ActionStarted>(&event.what)) {
      starters.push_back(start->by);
      action_choice_ = {"by a cue of the scenario"};
      idle_choice_.clear();
    } else if (const auto* end = std::get_if<ActionEnded>(&event.what)) {
      last_action_ =
          fmt::format("; {} {} {}", end->action, end->interrupted ? "was interrupted" : "ended",
                      explanation.when(now));
    } else if (const auto* swap = std::get_if<ArchetypeSwapped>(&event.what)) {
      swap_ = fmt::format("archetype: {} since {} (was {})", swap->to, explanation.time(now),
                          swap->from);
    }
  }
  for (const Decision& choice : behavior_system.decisions().choices) {
    if (choice.actor != explanation.observer) continue;
    const bool has_started =
        !choice.chosen.empty() && std::count(starters.begin(), starters.end(), choice.by) > 0;
    if (has_started) idle_choice_.clear();
    (has_started ? action_choice_ : idle_choice_) =
        choice_lines(explanation, behavior_system, choice, now);
  }
}

Lines BehaviorAccount::mode_lines(const ExplainContext& explanation,
                                  const BehaviorSystem& behavior_system) const {
  const std::optional<std::uint32_t> archetype =
      behavior_system.state().agents[explanation.observer].archetype;
  const Behavior* behavior =
      archetype ? explanation.scenario.policy->archetypes[*archetype].behavior.get() : nullptr;
  if (behavior == nullptr) return {};
  if (!behavior->graph) return {"mode: it has no graph, and runs the native loop"};
  Lines lines{"mode: " + behavior_system.mode(explanation.observer).text() + mode_entry_};
  if (!mode_cause_.empty()) lines.push_back("  entered " + mode_cause_);
  for (const ActiveMode& active : behavior_system.state().agents[explanation.observer].modes) {
    const Mode& mode = behavior_system.library().graphs[active.graph].modes[active.mode];
    for (std::size_t task = 0; task < mode.tasks.size(); ++task) {
      const TaskState& state = active.tasks[task];
      lines.push_back(fmt::format("  task {} of {}: {}", word(mode.tasks[task].kind), mode.name,
                                  word(state.status)));
      if (!state.goal || state.status != TaskStatus::running) continue;
      lines.back() += (state.blocked ? ", with no way to " : ", with the goal ") +
                      explanation.position(*state.goal);
    }
  }
  return lines;
}

Lines BehaviorAccount::lines(const ExplainContext& explanation,
                             const BehaviorSystem& behavior_system) const {
  Lines all;
  if (!swap_.empty()) all.push_back(swap_);
  all.push_back(body_line(explanation, behavior_system));
  append(all, mode_lines(explanation, behavior_system));
  if (const Stuck* stuck = stuck_watch_.find(explanation.observer)) {
    all.push_back(fmt::format("stuck: since {}, {}", explanation.time(stuck->since),
                              stuck_text(*stuck, explanation.scenario)));
  }
  const auto add_choice = [&](const std::string& opening, Lines choice) {
    choice[0].insert(0, opening);
    append(all, choice);
  };
  if (behavior_system.action(explanation.observer).empty()) {
    all.push_back("action: none" + last_action_);
  } else {
    add_choice(fmt::format("action: {}, chosen ", behavior_system.action(explanation.observer)),
               action_choice_);
  }
  if (!idle_choice_.empty()) add_choice("last choice: it started nothing; made ", idle_choice_);
  return all;
}

}  // namespace sightline::inline cmd_explain
