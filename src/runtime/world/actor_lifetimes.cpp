// The part of Simulation by which actors come and go between ticks.
#include <algorithm>
#include <utility>

#include "runtime/core/actor_id.hpp"
#include "runtime/world/schedule.hpp"
#include "runtime/world/simulation.hpp"

namespace sightline::inline world {
namespace {

template <class Item, class Time, class Test>
void cancel(std::vector<Item>& schedule, Time Item::* due, const Test& is_cancelled) {
  if (std::erase_if(schedule, is_cancelled) == 0) return;
  std::make_heap(schedule.begin(), schedule.end(), later_by(due));
}

// True if it knew of any. A primary stays as it is, so that the next tick reports its successor.
bool erase_removed(ObserverState& observer, const std::vector<ActorState>& actors) {
  const auto is_removed = [&](ActorId actor) { return actors[actor].removed; };
  const auto is_about_removed = [&](const auto& record) { return is_removed(record.target); };
  for (std::vector<Sighting>& sightings : observer.sightings)
    std::erase_if(sightings, is_about_removed);
  std::erase_if(observer.touching, is_removed);
  std::erase_if(observer.memory.wind_ups, is_about_removed);
  const std::size_t marks = std::erase_if(observer.memory.forgotten, is_removed);
  return std::erase_if(observer.memory.pairs, is_about_removed) + marks > 0;
}

void erase_removed(SimulationState& state) {
  const auto is_removed = [&](ActorId actor) { return state.actors[actor].removed; };
  cancel(state.noises, &Noise::time, [&](const Noise& noise) { return is_removed(noise.source); });
  cancel(state.damage, &Damage::time, [&](const Damage& damage) {
    return is_removed(damage.source) || is_removed(damage.victim);
  });
  cancel(state.alerts, &AlertInFlight::arrives, [&](const AlertInFlight& flight) {
    return is_removed(flight.receiver) || is_removed(flight.alert.target);
  });
  const auto names_removed = [&](const auto& change) {
    return is_removed(change.observer) || is_removed(change.target);
  };
  std::erase_if(state.forgettings, names_removed);
  std::erase_if(state.ended_sights, names_removed);
}

// Nothing renews an alert, so none can name a removed actor for longer than those that do now.
void keep_ids_in(const Alert& alert, std::vector<ActorState>& actors) {
  for (const ActorId named : {alert.origin, alert.sender}) {
    ActorState& actor = actors[named];
    if (actor.removed)
      actor.reusable_from = std::max(actor.reusable_from, alert.expires + Ticks{1});
  }
}

}  // namespace

void Simulation::resume(SimulationState state, std::vector<ObserverState> observers) {
  state_ = std::move(state);
  observer_states_ = std::move(observers);
  for (ActorId id = 0; id < state_.actors.size(); ++id) {
    observers_.emplace_back(id, 0);
    reset_observer(id);
    observers_[id].wake_pairs(observer_states_[id]);
    if (state_.actors[id].removed) vacant_.push_back(id);
  }
  actor_table_.set_teams(Teams(*policy_, state_.attitudes), state_);
}

// Drops all its cache.
void Simulation::reset_observer(ActorId actor) {
  observers_[actor] = Observer(actor, observer_states_[actor].sightings.size(),
                               SampleClock::of(state_.actors[actor].spec.name, state_.staggered));
  actor_table_.note_change(actor);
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
    observer_states_.emplace_back();
    observers_.emplace_back(id, 0);
  }

  const std::size_t sights =
      spec.archetype ? policy_->archetypes[*spec.archetype].sights.size() : 0;
  state_.actors[id] = {.spec = std::move(spec), .serial = ++state_.actors_added};
  state_.actors[id].open_gates.resize(compiled_policy_.gates.size());
  state_.poses[id] = pose;
  observer_states_[id].sightings.resize(sights);
  reset_observer(id);
  return id;
}

void Simulation::remove_actor(ActorId actor) {
  state_.poses[actor] = {};
  observer_states_[actor] = {};
  reset_observer(actor);
  std::erase_if(watches_, [&](const Watch& watch) {
    return watch.observer == actor || watch.target == actor;
  });

  // The next tick clears the caches.
  ActorState& state = state_.actors[actor];
  state = {.spec = {.name = std::move(state.spec.name)},
           .serial = state.serial,
           .removed = true,
           .reusable_from = state_.next_tick + Ticks{1}};
  leaving_.push_back(actor);
}

void Simulation::finish_removals() {
  if (leaving_.empty()) return;
  erase_removed(state_);
  for (const AlertInFlight& flight : state_.alerts) keep_ids_in(flight.alert, state_.actors);
  for (ActorId actor = 0; actor < observer_states_.size(); ++actor) {
    ObserverState& observer = observer_states_[actor];
    if (erase_removed(observer, state_.actors)) to_change(actor);
    for (const Pair& pair : observer.memory.pairs) {
      if (pair.alert) keep_ids_in(*pair.alert, state_.actors);
    }
  }
  vacant_.insert(vacant_.end(), leaving_.begin(), leaving_.end());
  std::sort(vacant_.begin(), vacant_.end());
  leaving_.clear();
}

}  // namespace sightline::inline world
