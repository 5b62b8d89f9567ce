#include "runtime/simulation.hpp"

#include <algorithm>
#include <utility>

#include "runtime/agenda.hpp"

namespace sightline {
namespace {

// With more shares than threads, one crowded share does not keep the other threads waiting.
constexpr std::size_t shares_per_thread = 16;

}  // namespace

Simulation::Simulation(std::shared_ptr<const Policy> policy, Level level)
    : policy_(std::move(policy)),
      surroundings_(std::move(level)),
      roles_(*policy_, surroundings_),
      cast_(*policy_, roles_, surroundings_.level().navmesh.get()) {}

void Simulation::set_present(std::uint32_t object, bool present) {
  if (surroundings_.is_present(object) == present) return;
  surroundings_.set_present(object, present);
  cast_.wake_all();
}

void Simulation::set_ray_callback(RayCallback callback) {
  surroundings_.set_ray_callback(std::move(callback));
  cast_.wake_all();
}

void Simulation::report(const Noise& noise) {
  schedule(state_.noises, &Noise::time, noise);
}

void Simulation::report(const Damage& damage) {
  schedule(state_.damage, &Damage::time, damage);
}

void Simulation::advance_to(Nanoseconds clock) {
  state_.clock = std::max(clock, state_.clock.value_or(clock));
}

bool Simulation::tick_is_due() const {
  return state_.clock &&
         TickRate::instant(state_.next_tick) <= policy_->tick_rate.instant(*state_.clock);
}

void Simulation::step(Instant pose_time, Workers& workers) {
  if (std::exchange(roster_changed_, false)) cast_.enrol(state_);
  cast_.move(state_, pose_time - state_.last_pose_time, workers);
  state_.last_pose_time = pose_time;

  deliver_noises();
  deliver_damage();
  deliver_alerts();
  const std::size_t threads = workers.thread_count();
  desks_.resize(threads == 1 ? 1 : threads * shares_per_thread);
  const Stage stage{state_.next_tick, cast_, surroundings_, state_.actors, sounds_};
  sample_watched(stage);
  run_observers(stage, workers);
  if (!state_.forgettings.empty()) report_forgettings();
  state_.next_tick += Ticks{1};
}

void Simulation::watch(ActorId observer, ActorId target) {
  for (const Watch& watch : watches_) {
    if (watch.observer == observer && watch.target == target) return;
  }
  const std::size_t sights = state_.observers[observer].sightings.size();
  watches_.push_back({observer, target, std::vector<SightVerdict>(sights)});
}

std::span<const SightVerdict> Simulation::newest_samples(ActorId observer, ActorId target) const {
  for (const Watch& watch : watches_) {
    if (watch.observer == observer && watch.target == target) return watch.samples;
  }
  return {};
}

void Simulation::deliver_noises() {
  sounds_.clear();
  const Nanoseconds now = policy_->tick_rate.time(state_.next_tick);
  take_due(state_.noises, &Noise::time, now, [&](const Noise& noise) {
    const Figure& source = cast_.figure(noise.source);
    Sound sound{noise.at.value_or(source.pose.feet), noise.at.value_or(source.eye()),
                noise.loudness};
    // A walk runs between two located points, each up to a metre from the true one.
    const Micrometres reach = ring_reach(roles_.longest_ring, noise.loudness) + metres(3);
    bool needs_location = false;
    cast_.visit_near(sound.at, reach, [&](ActorId listener) {
      if (!cast_.forms_pair(listener, noise.source)) return;
      const auto& hearing = cast_.role(listener)->archetype->hearing;
      if (!hearing) return;
      needs_location = needs_location || hearing->propagation == Propagation::navmesh;
      observers_[listener].inbox().sounds.push_back(static_cast<std::uint32_t>(sounds_.size()));
    });
    if (needs_location) sound.on_navmesh = surroundings_.level().navmesh->locate(sound.at);
    sounds_.push_back({noise.source, sound});
  });
}

void Simulation::deliver_damage() {
  const Nanoseconds now = policy_->tick_rate.time(state_.next_tick);
  take_due(state_.damage, &Damage::time, now, [&](const Damage& damage) {
    if (!cast_.forms_pair(damage.victim, damage.source)) return;
    observers_[damage.victim].inbox().attackers.push_back(damage.source);
  });
}

void Simulation::deliver_alerts() {
  take_due(state_.alerts, &AlertInFlight::arrives, state_.next_tick, [&](const AlertInFlight& due) {
    observers_[due.receiver].inbox().alerts.push_back(due.alert);
  });
}

void Simulation::sample_watched(const Stage& stage) {
  for (Watch& watch : watches_) {
    const ObserverState& state = state_.observers[watch.observer];
    for (std::size_t sight = 0; sight < watch.samples.size(); ++sight) {
      const bool sees = find_target(state.sightings[sight], watch.target) != nullptr;
      const Look look =
          observers_[watch.observer].tracker(sight).look_at(watch.target, sees, state.mind, stage);
      if (stage.now.count % look.sight.interval.count != 0) continue;
      ProbeHint no_hint;
      watch.samples[sight] = sample_sight(look, surroundings_, no_hint, desks_[0].navigation);
    }
  }
}

void Simulation::run_observers(const Stage& stage, Workers& workers) {
  workers.run(desks_.size(), [&](std::size_t share) {
    Desk& desk = desks_[share];
    desk.events.clear();
    desk.alerts_posted.clear();
    desk.marks.resize(cast_.size());
    desk.awake.resize(cast_.size());
    for (const ActorId id : share_of(cast_.observers(), share, desks_.size())) {
      observers_[id].run(state_.observers[id], stage, desk);
    }
  });
  events_.clear();
  for (const Desk& desk : desks_) {
    events_.insert(events_.end(), desk.events.begin(), desk.events.end());
    for (const AlertInFlight& posted : desk.alerts_posted) {
      schedule(state_.alerts, &AlertInFlight::arrives, posted);
    }
  }
}

}  // namespace sightline
