#include "scenario/scenario.hpp"

#include <set>

namespace sightline {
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

const TimeSpans& Scenario::spans_of(const PlacedVolume& volume) const {
  const auto door = std::find_if(doors.begin(), doors.end(),
                                 [&](const Door& one) { return one.object == volume.object; });
  return door == doors.end() ? volume.present : door->present;
}

bool Scenario::may_pair(ActorId observer, ActorId target) const {
  if (forms_pair(*policy, actors[observer].spec, actors[target].spec)) return true;
  if (cues.empty() || observer == target || !actors[observer].spec.archetype) return false;

  const auto detects = [&](Attitude attitude) {
    return std::ranges::count(archetype_of(observer).detects, attitude) > 0;
  };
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

}  // namespace sightline
