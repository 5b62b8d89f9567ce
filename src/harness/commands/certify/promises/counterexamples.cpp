#include "harness/commands/certify/promises/counterexamples.hpp"

#include <algorithm>

#include "harness/scenario/file/scenario_file.hpp"
#include "harness/scenario/file/scenario_writer.hpp"
#include "harness/scenario/play/replay.hpp"
#include "harness/trace/requirements/monitors/breaches.hpp"
#include "loader/yaml/yaml_parser.hpp"

namespace sightline::inline cmd_certify {
namespace {

// One for each way in which the policy's teams could treat a target.
std::vector<std::string> target_teams(const Policy& policy, const Archetype& archetype) {
  std::vector<std::string> teams{ActorSpec{}.team};
  const auto add = [&](const std::string& team) {
    if (!lists(teams, team)) teams.push_back(team);
  };
  add(archetype.team);
  for (const AttitudeRule& rule : policy.attitudes) std::ranges::for_each(rule.teams, add);
  std::string strangers = "strangers";
  while (lists(teams, strangers)) strangers += '_';
  teams.push_back(strangers);
  std::erase_if(teams, [&](const std::string& team) {
    return !lists(archetype.detects, policy.attitude(archetype.team, team));
  });
  return teams;
}

Expectation what_was_promised(const Breach& breach) {
  Expectation wanted{{}, breach.observer, breach.target, breach.tick, breach.tick};
  const Promise promise = breach.requirement->promise;
  if (promise == Promise::never_detects_under) wanted.never = {State::detected};
  if (promise == Promise::survives_cover) wanted.never = {State::lost};
  if (promise == Promise::calm_within) wanted.state = {State::unknown, State::forgotten};
  if (promise == Promise::alerts_stay_within) wanted.alerted = false;
  return wanted;
}

}  // namespace

// Through its text, so that what is played is what is shown, and within every limit of a file.
std::optional<Scenario> CounterexampleSearch::load(const std::optional<Scenario>& draft) {
  if (!draft || draft->last_tick() > std::min(ticks_left_, Encounter::longest)) return std::nullopt;
  try {
    Workers alone;
    return ScenarioFile(parse_yaml(scenario_yaml(*draft, "policy.yaml"), "counterexample.yaml"))
        .read(0, levels_, alone, draft->policy);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool CounterexampleSearch::breaks(const Encounter& encounter, Ticks last) {
  const std::optional<Scenario> played = load(encounter.until(std::min(last, Encounter::longest)));
  if (!played) return false;
  ticks_left_ += -played->last_tick();
  const auto breaches = find_breaches(*played, {&requirement_, 1}, Breaches::within_bounds);
  if (breaches.empty()) return false;
  found_ = encounter.until(breaches.front().tick);
  found_->expectations = {what_was_promised(breaches.front())};
  return true;
}

std::optional<Ticks> CounterexampleSearch::first_detection(const Encounter& encounter, Ticks from) {
  // Most come soon, and a pacing target makes a long scenario slow to write.
  for (const Ticks wait : {Ticks{100}, Ticks{20'000}}) {
    const std::optional<Scenario> played = load(encounter.until(from + wait));
    if (!played) break;
    const ActorId npc = *played->find_actor("npc");
    const ActorId target = *played->find_actor("target");
    for (Replay replay(*played); replay.next_tick(); ticks_left_ += Ticks{-1}) {
      const State state = replay.simulation().pair(npc, target).state;
      if (replay.tick() >= from && state == State::detected) return replay.tick();
    }
  }
  return std::nullopt;
}

std::optional<Scenario> find_counterexample(const Policy& policy, const Archetype& archetype,
                                            const Requirement& requirement) {
  constexpr std::array kinds{try_ambushes, try_cover, try_long_unrest, try_far_alerts};
  CounterexampleSearch search(policy, requirement);
  const auto breaks_as = [&](const Archetype& first, bool acts) {
    std::vector<std::string> teams = target_teams(policy, first);
    // Only where alerts count can one team of targets differ from another.
    if (requirement.promise < Promise::calm_within && !acts && teams.size() > 1) teams.resize(1);
    return std::ranges::any_of(teams, [&](const std::string& team) {
      return kinds[static_cast<std::size_t>(requirement.promise)](
          search, Encounter(policy, first, team, acts));
    });
  };
  const ArchetypeSwaps own_swaps(policy, false);
  const auto breaks_by_a_swap = [&](const Archetype* first) {
    return own_swaps.later(*first).size() > 1 && breaks_as(*first, true);
  };
  if (!breaks_as(archetype, false) &&
      std::ranges::none_of(own_swaps.earlier(archetype), breaks_by_a_swap)) {
    return std::nullopt;
  }
  return std::move(search.found());
}

}  // namespace sightline::inline cmd_certify
