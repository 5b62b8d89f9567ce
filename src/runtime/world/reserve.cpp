// Memory taken ahead of need, so that a game's ticks do not allocate whenever a list grows.
#include <algorithm>

#include "runtime/world/simulation.hpp"

namespace sightline::inline world {
namespace {

// Targets, noises or alerts that one observer has at once.
constexpr std::size_t usual_capacity = 32;

template <class... Lists>
void reserve_all(std::size_t count, Lists&... lists) {
  // Doubling keeps a run of additions linear.
  ((lists.capacity() < count ? lists.reserve(std::max(count, 2 * lists.capacity())) : void()), ...);
}

}  // namespace

void Observer::reserve(std::size_t count) {
  for (SightTracker& tracker : trackers_) tracker.neighbours().reserve(count);
  primary_.reserve(count);
  reserve_all(count, within_reach_, inbox_.newly_near, inbox_.changed_boxes, inbox_.sounds,
              inbox_.damage, inbox_.alerts);
}

void Simulation::reserve_for(ActorId actor) {
  if (state_.actors[actor].spec.archetype) {
    ObserverState& state = observer_states_[actor];
    for (std::vector<Sighting>& sightings : state.sightings) reserve_all(usual_capacity, sightings);
    reserve_all(usual_capacity, state.touching, state.memory.summaries, state.memory.pairs,
                state.memory.forgotten, state.memory.wind_ups);
    observers_[actor].reserve(usual_capacity);
  }
  if (scratches_.empty()) scratches_.emplace_back();
  WorkerScratch& scratch = scratches_.front();
  reserve_all(usual_capacity, scratch.stimuli, scratch.sight_changes, scratch.gain_changes,
              scratch.rivals, changed_boxes_, scratch.heard, scratch.touching, scratch.alerts_sent,
              scratch.route.doors, state_.forgettings, state_.ended_sights);
  reserve_all(1, unreported_);
  reserve_all(usual_capacity * state_.actors.size(), scratch.awake);
  reserve_all(usual_capacity + 4 * state_.actors.size(), events_, scratch.events,
              scratch.alerts_posted, state_.alerts, scratch.found, scratch.about, scratch.near);
  reserve_all(usual_capacity + state_.actors.size(), event_runs_, sounds_, strayed_,
              scratch.strayed, state_.noises, state_.damage);
}

}  // namespace sightline::inline world
