// The part of Simulation that keeps the reasons for watched pairs.
#include <algorithm>

#include "runtime/world/bystanders.hpp"
#include "runtime/world/simulation.hpp"

namespace sightline::inline world {

void Simulation::watch(ActorId observer, ActorId target, PairListener* pair_listener) {
  auto watch = std::find_if(watches_.begin(), watches_.end(), [&](const Watch& known) {
    return known.observer == observer && known.target == target;
  });
  if (watch == watches_.end()) {
    const std::size_t sights = observer_states_[observer].sightings.size();
    watch = watches_.insert(watch, {observer, target, std::vector<SightVerdict>(sights)});
  }
  if (pair_listener != nullptr) watch->pair_listeners.push_back(pair_listener);
}

std::span<const SightVerdict> Simulation::newest_samples(ActorId observer, ActorId target) const {
  for (const Watch& watch : watches_) {
    if (watch.observer == observer && watch.target == target) return watch.samples;
  }
  return {};
}

void Simulation::sample_watched(Watch& watch, const TickContext& context) {
  for (PairListener* pair_listener : watch.pair_listeners) pair_listener->on_tick(context);
  View view;
  view.follow(*context.body(watch.observer).pose);
  NavScratch& scratch = scratches_[0].navigation;
  for (std::size_t sight = 0; sight < watch.samples.size(); ++sight) {
    if (!actor_table_.is_active(watch.observer)) {
      watch.samples[sight] = {false, Why::disabled};
      continue;
    }
    const Sight& sampling = actor_table_.compiled(watch.observer)->sights[sight];
    if (sample_clock(watch.observer).age(sampling, context.now).count != 0) continue;
    SightQuery query = make_sight_query(watch.observer, sight, watch.target,
                                        observer_states_[watch.observer], view, context);
    query.bystanders = find_bystanders(watch.observer, sampling, context, scratches_[0].bystanders);
    watch.samples[sight] = evaluate_sight(query, scene_query_, scratch).verdict;
    for (PairListener* pair_listener : watch.pair_listeners)
      pair_listener->on_sample(sight, query, context);
  }
}

}  // namespace sightline::inline world
