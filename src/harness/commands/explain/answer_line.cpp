#include "harness/commands/explain/answer_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "harness/commands/explain/awareness_account.hpp"

namespace sightline::inline cmd_explain {
namespace {

std::string state_clause(const ExplainContext& explanation, const PairFacts& facts) {
  constexpr std::array<std::string_view, 5> standing{"does not know of", "has forgotten",
                                                     "suspects", "has lost", "has detected"};
  constexpr std::array<std::string_view, 5> entering{"ceases to know of", "forgets",
                                                     "turns suspicious of", "loses", "detects"};
  const bool is_new = facts.since == explanation.tick;
  return fmt::format(
      "{} {} {} at {}{}", explanation.name(explanation.observer),
      (is_new ? entering : standing)[static_cast<std::size_t>(facts.state)],
      explanation.name(explanation.target), explanation.time(explanation.tick),
      facts.since && !is_new ? " (since " + explanation.time(*facts.since) + ')' : "");
}

// Empty if the senses are at work on this pair.
std::string idle_clause(const ExplainContext& explanation) {
  const Presence presence = explanation.presence_of(explanation.observer);
  const std::string& target = explanation.name(explanation.target);
  if (presence != Presence::active)
    return fmt::format("{} is {}", explanation.name(explanation.observer), word(presence));
  if (explanation.presence_of(explanation.target) == Presence::absent) return target + " is absent";
  if (!explanation.simulation.forms_pair(explanation.observer, explanation.target))
    return target + " is not among its targets";
  return explanation.state_of(explanation.target).spec.kind == ActorKind::sound
             ? target + " can only be heard"
             : "";
}

std::string sight_clause(const ExplainContext& explanation, const PairFacts& facts) {
  if (facts.sights.empty()) return "it has no sight";
  const SightFacts& best = *std::ranges::min_element(facts.sights, {}, &SightFacts::miss);
  if (best.sees) {
    const std::string wait = detection_wait(explanation);
    return fmt::format("sight {} sees it {}{}", best.name, best.cause,
                       wait.empty() ? "" : ", but " + wait);
  }
  return fmt::format(facts.sights.size() == 1 ? fmt::runtime("sight {} misses it, {}")
                                              : fmt::runtime("no sight sees it; {} is nearest, {}"),
                     best.name, best.cause);
}

// Empty if it knows nothing, or only what it sees now.
std::string evidence_clause(const ExplainContext& explanation, const PairFacts& facts) {
  const Pair pair = explanation.pair();
  if (!pair.is_tracked() || !facts.last_known) return "";
  const Evidence& known = *facts.last_known;
  if (known.sense == Sense::sight && facts.seen) return "";
  if (known.sense == Sense::alert) {
    return fmt::format("{} alerted it to what was sensed {}", explanation.name(pair.alert->sender),
                       explanation.when(known.tick));
  }
  return fmt::format("it last sensed it by {} {}", word(known.sense), explanation.when(known.tick));
}

}  // namespace

std::string answer_line(const ExplainContext& explanation, const PairFacts& facts) {
  std::string cause = idle_clause(explanation);
  if (cause.empty()) cause = sight_clause(explanation, facts);
  const std::string evidence = evidence_clause(explanation, facts);
  return fmt::format("{}: {}{}", state_clause(explanation, facts),
                     evidence.empty() ? "" : evidence + "; ", cause);
}

}  // namespace sightline::inline cmd_explain
