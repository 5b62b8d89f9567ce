#include "harness/scenario/scenario.hpp"

#include <set>

#include "harness/scenario/reachable_behavior.hpp"

namespace sightline::inline scenario {
namespace {

std::set<std::string> teams_ever(const Scenario& scenario, ActorId actor) {
  std::set<std::string> teams{scenario.actors[actor].spec.team};
  for (const Cue& cue : scenario.cues) {
    const auto* change = std::get_if<SetTeam>(&cue.change);
    if (change != nullptr && cue.actor == actor) teams.insert(change->team);
  }
  return teams;
}

using AttitudeList = std::vector<Attitude> Archetype::*;

bool may_list(const Scenario& scenario, ActorId observer, AttitudeList list, Attitude attitude) {
  const auto lists_it = [&](const Archetype& archetype) {
    return std::ranges::count(archetype.*list, attitude) > 0;
  };
  if (!scenario.actors[observer].spec.archetype) return false;
  if (lists_it(scenario.archetype_of(observer))) return true;
  // A reachable takes long to gather, and a crowd asks this of every two friends.
  const std::vector<Archetype>& all = scenario.policy->archetypes;
  if (!scenario.behavior || std::ranges::none_of(all, lists_it)) return false;
  return std::ranges::any_of(reachable_of(scenario, observer).archetypes,
                             [&](std::uint32_t later) { return lists_it(all[later]); });
}

bool may_list(const Scenario& scenario, ActorId observer, AttitudeList list, ActorId target) {
  const ActorSpec& spec = scenario.actors[observer].spec;
  if (observer == target || !spec.archetype) return false;
  const Policy& policy = *scenario.policy;
  const auto is_listed = [&](Attitude one) { return may_list(scenario, observer, list, one); };
  if (is_listed(policy.attitude(spec.team, scenario.actors[target].spec.team))) return true;
  if (scenario.cues.empty()) return false;

  for (const std::string& own : teams_ever(scenario, observer)) {
    for (const std::string& other : teams_ever(scenario, target)) {
      const auto makes_a_pair = [&](const Cue& cue) {
        const auto* rule = std::get_if<AttitudeRule>(&cue.change);
        return rule != nullptr && is_listed(rule->is) &&
               std::minmax(rule->teams[0], rule->teams[1]) == std::minmax(own, other);
      };
      if (is_listed(policy.attitude(own, other)) ||
          std::ranges::any_of(scenario.cues, makes_a_pair))
        return true;
    }
  }
  return false;
}

}  // namespace

std::string setting_of(const Cue& cue) {
  std::string text = std::to_string(cue.change.index()) + '\n' + std::to_string(cue.actor) + '\n';
  if (const auto* rule = std::get_if<AttitudeRule>(&cue.change)) {
    const auto [first, second] = std::minmax(rule->teams[0], rule->teams[1]);
    text += first + '\n' + second;
  } else if (const auto* forget = std::get_if<Forget>(&cue.change)) {
    text += std::to_string(forget->target);
  }
  return text;
}

Scenario scenario_without_policy(const std::set<std::string>& kinds) {
  const auto policy = std::make_shared<Policy>();
  for (const std::string& kind : kinds) policy->archetypes.push_back({.name = kind});
  return {.policy = policy, .loop = {.poses = PoseMode::frame}, .has_policy = false};
}

const TimeSpans& Scenario::spans_of(const PlacedVolume& volume) const {
  const auto door = std::find_if(doors.begin(), doors.end(),
                                 [&](const Door& one) { return one.object == volume.object; });
  return door == doors.end() ? volume.present : door->present;
}

bool Scenario::may_detect(ActorId observer, Attitude attitude) const {
  return may_list(*this, observer, &Archetype::detects, attitude);
}

bool Scenario::may_detect(ActorId observer, ActorId target) const {
  return may_list(*this, observer, &Archetype::detects, target);
}

bool Scenario::may_pair(ActorId observer, ActorId target) const {
  return may_detect(observer, target) ||
         (may_be_disabled(actors[target]) &&
          may_list(*this, observer, &Archetype::notices_disabled, target));
}

}  // namespace sightline::inline scenario
