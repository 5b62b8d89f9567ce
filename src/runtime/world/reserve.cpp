// Memory taken ahead of need, so that a game's ticks do not allocate whenever a list grows.
#include <algorithm>

#include "runtime/world/simulation.hpp"

namespace sightline::inline world {
namespace {

// Targets, noises or alerts that one observer has at once.
constexpr std::size_t usual_most = 32;

template <class... Lists>
void hold(std::size_t count, Lists&... lists) {
  // Doubling keeps a run of additions linear.
  ((lists.capacity() < count ? lists.reserve(std::max(count, 2 * lists.capacity())) : void()), ...);
}

}  // namespace

void Observer::reserve(std::size_t count) {
  for (SightTracker& tracker : trackers_) tracker.reserve(count);
  inbox_.sounds.reserve(count);
  inbox_.wounds.reserve(count);
  inbox_.alerts.reserve(count);
}

void Simulation::make_room_for(ActorId actor) {
  if (state_.actors[actor].spec.archetype) {
    ObserverState& state = state_.observers[actor];
    for (std::vector<Sighting>& sightings : state.sightings) hold(usual_most, sightings);
    hold(usual_most, state.touching, state.mind.pairs, state.mind.forgotten, state.mind.wind_ups);
    observers_[actor].reserve(usual_most);
  }
  if (scratches_.empty()) scratches_.emplace_back();
  WorkerScratch& scratch = scratches_.front();
  hold(usual_most, scratch.stimuli, scratch.heard, scratch.touching, scratch.alerts_sent,
       scratch.route.doors, scratch.route.corners, state_.forgettings, state_.ended_sights);
  hold(1, unreported_);
  hold(usual_most + 4 * state_.actors.size(), events_, scratch.events, scratch.alerts_posted,
       state_.alerts);
  hold(usual_most + state_.actors.size(), bursts_, sounds_, state_.noises, state_.damage);
}

}  // namespace sightline::inline world
