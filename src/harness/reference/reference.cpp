#include "harness/reference/reference.hpp"

#include <algorithm>
#include <variant>

namespace sightline::inline reference {

std::vector<Event> reference_events(const Scenario& scenario,
                                    std::optional<FrameRate> poses_per_frame) {
  Reference model(scenario);
  model.run(poses_per_frame);
  return std::move(model.events);
}

Reference::Reference(const Scenario& scenario) : scenario_(&scenario) {
  attitudes = scenario.policy->attitudes;
  for (const Actor& actor : scenario.actors) actors.push_back({.team = actor.spec.team});
  const bool sides_change = std::ranges::any_of(scenario.cues, [](const Cue& cue) {
    return std::holds_alternative<SetTeam>(cue.change) ||
           std::holds_alternative<AttitudeRule>(cue.change);
  });
  for (ActorId id = 0; id < actors.size(); ++id) {
    observer_index_.push_back(observers.size());
    if (!spec(id).archetype) continue;
    Observer& observer = observers.emplace_back(Observer{id});
    const Archetype& archetype = scenario.archetype_of(id);
    for (ActorId target = 0; target < actors.size(); ++target) {
      const Attitude towards = Reference::attitude(id, target);
      const bool watched = std::ranges::count(archetype.detects, towards) > 0 ||
                           (!scenario.actors[target].disabled.empty() &&
                            std::ranges::count(archetype.notices_disabled, towards) > 0);
      if (target == id || !(watched || sides_change)) continue;
      Pair& pair = observer.pairs.emplace_back(Pair{id, target, &archetype});
      for (const SightPolicy& sight : archetype.sights) pair.sights.push_back({&sight});
    }
  }
  gather_solids();
}

const Reference::Pair* Reference::find_pair(ActorId observer, ActorId target) const {
  if (!spec(observer).archetype) return nullptr;
  const std::vector<Pair>& pairs = observers[observer_index_[observer]].pairs;
  const auto found = std::ranges::find(pairs, target, &Pair::target);
  return found == pairs.end() ? nullptr : &*found;
}

void Reference::step(std::optional<Instant> poses_at) {
  now += Ticks{1};
  last_pose_time_ = std::exchange(pose_time, poses_at.value_or(TickRate::instant(now)));
  update_world();
  for (Observer& observer : observers) run_observer(observer);
}

void Reference::run(std::optional<FrameRate> poses_per_frame) {
  FrameSchedule frames(poses_per_frame.value_or(FrameRate{}), scenario().interruptions);
  Instant frame{-1};
  while (!finished()) {
    const Instant due = TickRate::instant(now + Ticks{1});
    while (poses_per_frame && frame < due) frame = rate().instant(frames.next());
    step(poses_per_frame ? frame : due);
  }
}

Trace Reference::play(std::optional<FrameRate> poses_per_frame) {
  run(poses_per_frame);
  Trace trace{.rate = rate(), .end = rate().time(now)};
  for (const Event& event : events) trace.events.push_back(to_trace_event(event, scenario()));
  return trace;
}

State Reference::alertness_of(const Observer& observer) {
  State highest = State::unknown;
  for (const Pair& pair : observer.pairs) highest = std::max(highest, pair.state);
  return highest;
}

void Reference::run_observer(Observer& observer) {
  observer.alertness = alertness_of(observer);
  for (Pair& pair : observer.pairs) run_pair(pair);
  const ActorId primary = choose_primary(observer);
  if (primary != observer.primary) report({now, observer.id, primary, PrimaryChanged{}});
  observer.primary = primary;
}

void Reference::run_pair(Pair& pair) {
  pair.sensed = {};
  look(pair);
  listen(pair);
  touch(pair);
  take_damage(pair);

  take_evidence(pair);
  move_meter(pair);
  const bool accepted = take_alerts(pair);
  if (const std::optional<State> wiped = std::exchange(pair.wiped, std::nullopt)) {
    report({now, pair.observer, pair.target, StateChanged{*wiped, State::forgotten}});
  }
  const State from = pair.state;
  enter(pair, next_state(pair));
  if (pair.state != from) {
    report({now, pair.observer, pair.target,
            StateChanged{from, pair.state, meter_of(pair), last_known(pair)}});
  }
  send_alerts(pair, pair.state != from, accepted);
}

void Reference::report(const Event& event) {
  events.push_back(event);
}

}  // namespace sightline::inline reference
