#include "equivalence/plain_model.hpp"

#include <algorithm>
#include <compare>
#include <map>

#include "equivalence/plain_pair.hpp"

namespace sightline::plain {
namespace {

struct Observer {
  std::map<ActorId, Pair> pairs;
  ActorId primary = nobody;
};
using Observers = std::map<ActorId, Observer>;

Attitude attitude(const Scenario& scenario, ActorId one, ActorId other) {
  const std::string& ours = scenario.actors[one].spec.team;
  const std::string& theirs = scenario.actors[other].spec.team;
  for (const AttitudeRule& rule : scenario.policy->attitudes) {
    if (rule.teams == std::vector{ours, theirs} || rule.teams == std::vector{theirs, ours}) {
      return rule.is;
    }
  }
  return ours == theirs ? Attitude::friendly : Attitude::hostile;
}

Observers observers_of(const Stage& stage) {
  const Scenario& scenario = stage.scenario();
  Observers observers;
  for (ActorId id = 0; id < scenario.actors.size(); ++id) {
    if (!scenario.actors[id].spec.archetype) continue;
    const std::vector<Attitude>& detects = scenario.archetype_of(id).detects;
    for (ActorId target = 0; target < scenario.actors.size(); ++target) {
      if (target != id && std::ranges::count(detects, attitude(scenario, id, target)) > 0) {
        observers[id].pairs.try_emplace(target, stage, id, target);
      }
    }
  }
  return observers;
}

void send(const Stage& stage, const Alert& alert, const AlertPolicy& policy, Observers& observers) {
  const Ticks arrives = stage.tick() + std::max(Ticks{1}, stage.ticks(policy.delay));
  for (auto& [id, receiver] : observers) {
    if (id != alert.sender && id != alert.origin && receiver.pairs.contains(alert.target) &&
        to_micrometres(distance(stage.feet(alert.sender), stage.feet(id))) <= policy.range &&
        attitude(stage.scenario(), alert.sender, id) == Attitude::friendly) {
      receiver.pairs.at(alert.target).post({alert, stage.tick(), arrives});
    }
  }
}

// The least is the best.
struct Standing {
  struct Tier {
    bool undetected = false;
    std::ptrdiff_t first_current_sense = 0;
    bool suspicious = false;

    friend auto operator<=>(const Tier&, const Tier&) = default;
  };

  Tier tier;
  Millimetres distance;
  ActorId target = nobody;

  friend auto operator<=>(const Standing&, const Standing&) = default;
};

ActorId choose_primary(const Stage& stage, ActorId id, const Observer& observer) {
  const PrimaryPolicy& policy = stage.scenario().archetype_of(id).primary;
  std::vector<Standing> standings;
  for (const auto& entry : observer.pairs) {
    const Pair& pair = entry.second;
    if (pair.state() < State::suspicious) continue;
    const auto sense =
        std::ranges::find_if(policy.priority, [&](Sense each) { return pair.is_current(each); });
    standings.push_back({{pair.state() != State::detected, sense - policy.priority.begin(),
                          pair.state() == State::suspicious},
                         distance(stage.feet(id), pair.last_known().value_or(Evidence{}).at),
                         pair.target()});
  }
  if (standings.empty()) return nobody;
  const Standing best = *std::min_element(standings.begin(), standings.end());
  const auto present = std::ranges::find(standings, observer.primary, &Standing::target);
  const bool replaced = present == standings.end() || best.tier < present->tier ||
                        to_micrometres(present->distance - best.distance) > policy.margin;
  return replaced ? best.target : observer.primary;
}

void run_tick(const Stage& stage, Observers& observers, std::vector<Event>& events) {
  for (auto& [id, observer] : observers) {
    const std::optional<AlertPolicy>& sharing = stage.scenario().archetype_of(id).alerts;
    for (auto& [target, pair] : observer.pairs) {
      std::vector<Report> reports;
      for (const Alert& alert : pair.step(reports)) {
        if (sharing) send(stage, alert, *sharing, observers);
      }
      for (const Report& report : reports) events.push_back({stage.tick(), id, target, report});
    }
    const ActorId primary = choose_primary(stage, id, observer);
    if (primary != observer.primary)
      events.push_back({stage.tick(), id, primary, PrimaryChanged{}});
    observer.primary = primary;
  }
}

}  // namespace

std::vector<Event> run(const Scenario& scenario, std::optional<FrameRate> poses_per_frame) {
  Stage stage(scenario);
  Observers observers = observers_of(stage);
  FrameSchedule frames(poses_per_frame.value_or(FrameRate{}));
  Instant frame{-1};
  std::vector<Event> events;
  for (Ticks tick; tick <= scenario.last_tick(); tick += Ticks{1}) {
    const Instant due = TickRate::instant(tick);
    while (poses_per_frame && frame < due) frame = scenario.tick_rate().instant(frames.next());
    stage.advance(poses_per_frame ? frame : due);
    run_tick(stage, observers, events);
  }
  return events;
}

}  // namespace sightline::plain
