// The part of Simulation that fills the observers' inboxes at the start of a tick.
#include <algorithm>

#include "runtime/world/schedule.hpp"
#include "runtime/world/simulation.hpp"

namespace sightline::inline world {

void Simulation::deliver_moves(bool to_all, Workers& workers) {
  const std::span moves = broad_phase_.moves();
  // After so many moves it is quicker for each observer to look round for itself.
  if (to_all || 3 * moves.size() > actor_table_.size()) {
    for (const ActorId observer : broad_phase_.observers())
      observers_[observer].inbox().moved = true;
    return;
  }
  constexpr std::size_t least_for_a_thread = 16;
  const std::size_t shares =
      std::min(workers.thread_count(), moves.size() / least_for_a_thread + 1);
  workers.run(shares, [&](std::size_t share) {
    WorkerScratch& scratch = scratches_[share];
    scratch.found.clear();
    scratch.about.clear();
    for (const BroadPhase::Move& move : share_of(moves, share, shares)) {
      broad_phase_.find_newly_near(move, scratch.found);
      scratch.about.resize(scratch.found.size(), move.actor);
    }
  });
  for (const WorkerScratch& scratch : std::span(scratches_).first(shares)) {
    for (std::size_t index = 0; index < scratch.found.size(); ++index) {
      observers_[scratch.found[index]].inbox().newly_near.push_back(scratch.about[index]);
    }
  }
  for (const BroadPhase::Move& move : moves) {
    if (actor_table_.compiled(move.actor) != nullptr) observers_[move.actor].inbox().moved = true;
  }
}

void Simulation::deliver_changed_boxes() {
  std::vector<ActorId>& found = scratches_[0].found;
  for (std::uint32_t box = 0; box < changed_boxes_.size(); ++box) {
    found.clear();
    broad_phase_.find_near(changed_boxes_[box], found);
    for (const ActorId observer : found) observers_[observer].inbox().changed_boxes.push_back(box);
  }
}

void Simulation::deliver_noises(const TickContext& context) {
  const Nanoseconds now = policy_->tick_rate.time(context.now);
  take_due(state_.noises, &Noise::time, now, [&](const Noise& noise) {
    if (actor_table_.presence(noise.source) == Presence::absent) return;
    const PosedBody source = context.body(noise.source);
    Sound sound{noise.at.value_or(source.feet()), noise.at.value_or(source.eye()), noise.loudness};
    if (noise.kind != 0) sound.kind = compiled_policy_.noise_kinds[noise.kind - 1];
    // A path runs between two located points, each up to a metre from the true one.
    const Micrometres reach = ring_reach(compiled_policy_.longest_ring, noise.loudness) + metres(3);
    bool needs_location = false;
    broad_phase_.visit_near(sound.at, reach, [&](ActorId listener) {
      if (!actor_table_.forms_pair(listener, noise.source) || !actor_table_.is_active(listener))
        return;
      const auto& hearing = actor_table_.compiled(listener)->archetype->hearing;
      if (!hearing) return;
      needs_location = needs_location || hearing->propagation == Propagation::navmesh;
      observers_[listener].inbox().sounds.push_back(static_cast<std::uint32_t>(sounds_.size()));
    });
    if (needs_location) sound.on_navmesh = scene_query_.level().navmesh->locate(sound.at);
    sounds_.push_back({noise.source, sound});
  });
}

void Simulation::deliver_damage(Ticks now) {
  take_due(state_.damage, &Damage::time, policy_->tick_rate.time(now), [&](const Damage& damage) {
    if (!actor_table_.forms_pair(damage.victim, damage.source) ||
        !actor_table_.is_active(damage.victim) ||
        actor_table_.presence(damage.source) == Presence::absent) {
      return;
    }
    observers_[damage.victim].inbox().damage.push_back({damage.source, damage.hidden});
  });
}

void Simulation::deliver_alerts(Ticks now) {
  take_all_due(state_.alerts, &AlertInFlight::arrives, now, [&](const AlertInFlight& due) {
    if (!actor_table_.is_active(due.receiver) ||
        !actor_table_.forms_pair(due.receiver, due.alert.target))
      return;
    observers_[due.receiver].inbox().alerts.push_back(due.alert);
  });
}

}  // namespace sightline::inline world
