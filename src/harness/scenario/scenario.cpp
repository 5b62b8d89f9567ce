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
  const auto detects = [&](const Archetype& archetype) {
    return std::ranges::count(archetype.detects, attitude) > 0;
  };
  if (!actors[observer].spec.archetype) return false;
  if (detects(archetype_of(observer))) return true;
  // A reachable takes long to gather, and a crowd asks this of every two friends.
  if (!behavior || std::ranges::none_of(policy->archetypes, detects)) return false;
  return std::ranges::any_of(reachable_of(*this, observer).archetypes, [&](std::uint32_t later) {
    return detects(policy->archetypes[later]);
  });
}

bool Scenario::may_pair(ActorId observer, ActorId target) const {
  if (observer == target || !actors[observer].spec.archetype) return false;
  if (may_detect(observer, policy->attitude(actors[observer].spec.team, actors[target].spec.team)))
    return true;
  if (cues.empty()) return false;

  const auto detects = [&](Attitude attitude) { return may_detect(observer, attitude); };
  for (const std::string& own : teams_ever(*this, observer)) {
    for (const std::string& other : teams_ever(*this, target)) {
      const auto makes_a_pair = [&](const Cue& cue) {
        const auto* rule = std::get_if<AttitudeRule>(&cue.change);
        return rule != nullptr && detects(rule->is) &&
               std::minmax(rule->teams[0], rule->teams[1]) == std::minmax(own, other);
      };
      if (detects(policy->attitude(own, other)) || std::ranges::any_of(cues, makes_a_pair))
        return true;
    }
  }
  return false;
}

}  // namespace sightline::inline scenario
