// The part of Simulation by which actors come and go between ticks.
#include <algorithm>
#include <utility>

#include "runtime/core/actor_id.hpp"
#include "runtime/world/schedule.hpp"
#include "runtime/world/simulation.hpp"

namespace sightline::inline world {
namespace {

void erase_id(std::vector<ActorId>& ids, ActorId id) {
  const auto position = std::lower_bound(ids.begin(), ids.end(), id);
  if (position != ids.end() && *position == id) ids.erase(position);
}

template <class Item, class Time, class Test>
void cancel(std::vector<Item>& schedule, Time Item::* due, const Test& is_cancelled) {
  if (std::erase_if(schedule, is_cancelled) == 0) return;
  std::make_heap(schedule.begin(), schedule.end(), later_by(due));
}

// A primary stays as it is, so that the next tick reports its successor.
void erase_references_to(ActorId actor, SimulationState& state) {
  for (ObserverState& observer : state.observers) {
    for (std::vector<Sighting>& sightings : observer.sightings) erase_target(sightings, actor);
    erase_id(observer.touching, actor);
    erase_target(observer.memory.pairs, actor);
    erase_id(observer.memory.forgotten, actor);
    erase_target(observer.memory.wind_ups, actor);
  }
  cancel(state.noises, &Noise::time, [&](const Noise& noise) { return noise.source == actor; });
  cancel(state.damage, &Damage::time,
         [&](const Damage& damage) { return damage.source == actor || damage.victim == actor; });
  cancel(state.alerts, &AlertInFlight::arrives, [&](const AlertInFlight& flight) {
    return flight.receiver == actor || flight.alert.target == actor;
  });
  const auto names_actor = [&](const auto& change) {
    return change.observer == actor || change.target == actor;
  };
  std::erase_if(state.forgettings, names_actor);
  std::erase_if(state.ended_sights, names_actor);
}

// The next tick clears the caches. Nothing renews an alert, so none can name the actor for longer
// than those that do now.
Ticks last_mention_of(ActorId actor, const SimulationState& state) {
  Ticks last = state.next_tick;
  const auto note = [&](const Alert& alert) {
    if (alert.origin == actor || alert.sender == actor) last = std::max(last, alert.expires);
  };
  for (const AlertInFlight& flight : state.alerts) note(flight.alert);
  for (const ObserverState& observer : state.observers) {
    for (const Pair& pair : observer.memory.pairs) {
      if (pair.alert) note(*pair.alert);
    }
  }
  return last;
}

}  // namespace

void Simulation::resume(SimulationState state) {
  state_ = std::move(state);
  for (ActorId id = 0; id < state_.actors.size(); ++id) {
    observers_.emplace_back(id, state_.observers[id].sightings.size());
    if (state_.actors[id].removed) vacant_.push_back(id);
  }
  actor_table_.set_teams(Teams(*policy_, state_.attitudes));
  actors_changed_ = true;
}

ActorId Simulation::add_actor(ActorSpec spec, const Pose& pose) {
  const auto vacancy = std::find_if(vacant_.begin(), vacant_.end(), [&](ActorId id) {
    return state_.actors[id].reusable_from <= state_.next_tick;
  });
  auto id = static_cast<ActorId>(state_.actors.size());
  if (vacancy != vacant_.end()) {
    id = *vacancy;
    vacant_.erase(vacancy);
  } else {
    state_.actors.emplace_back();
    state_.poses.emplace_back();
    state_.observers.emplace_back();
    observers_.emplace_back(id, 0);
  }

  const std::size_t sights =
      spec.archetype ? policy_->archetypes[*spec.archetype].sights.size() : 0;
  state_.actors[id] = {.spec = std::move(spec), .serial = ++state_.actors_added};
  state_.actors[id].open_gates.resize(compiled_policy_.gates.size());
  state_.poses[id] = pose;
  state_.observers[id].sightings.resize(sights);
  observers_[id] = Observer(id, sights);
  actors_changed_ = true;
  return id;
}

void Simulation::remove_actor(ActorId actor) {
  state_.poses[actor] = {};
  state_.observers[actor] = {};
  observers_[actor] = Observer(actor, 0);
  erase_references_to(actor, state_);
  std::erase_if(watches_, [&](const Watch& watch) {
    return watch.observer == actor || watch.target == actor;
  });

  ActorState& state = state_.actors[actor];
  state = {.spec = {.name = std::move(state.spec.name)},
           .serial = state.serial,
           .removed = true,
           .reusable_from = last_mention_of(actor, state_) + Ticks{1}};
  vacant_.insert(std::lower_bound(vacant_.begin(), vacant_.end(), actor), actor);
  actors_changed_ = true;
}

}  // namespace sightline::inline world
