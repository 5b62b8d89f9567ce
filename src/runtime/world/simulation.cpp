#include "runtime/world/simulation.hpp"

#include <algorithm>
#include <utility>

#include "runtime/senses/sight_result.hpp"
#include "runtime/world/schedule.hpp"

namespace sightline::inline world {
namespace {

// With more shares than threads, one crowded share does not keep the other threads waiting.
constexpr std::size_t shares_per_thread = 8;

}  // namespace

Simulation::Simulation(std::shared_ptr<const Policy> policy, Level level)
    : policy_(std::move(policy)),
      scene_query_(std::move(level)),
      compiled_policy_(*policy_, scene_query_),
      actor_table_(*policy_, compiled_policy_, scene_query_.level().navmesh.get()) {}

void Simulation::set_present(std::uint32_t object, bool present) {
  if (scene_query_.is_present(object) == present) return;
  scene_query_.set_present(object, present);
  actor_table_.wake_all();
}

void Simulation::set_ray_callback(RayCallback callback) {
  scene_query_.set_ray_callback(std::move(callback));
  actor_table_.wake_all();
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

Ticks Simulation::ticks_due() const {
  if (!state_.clock) return {};
  return policy_->tick_rate.ticks_down(*state_.clock) + Ticks{1} - state_.next_tick;
}

Ticks Simulation::longest_batch() const {
  Ticks longest{watches_.empty() ? 32 : 1};  // Longer ones gain nothing, and take more memory.
  for (const CompiledArchetype& compiled : compiled_policy_.by_archetype) {
    if (compiled.rules.alerts) longest = std::min(longest, compiled.rules.alerts->delay);
  }
  return longest;
}

void Simulation::step_batch(std::span<const Instant> pose_times, PoseSource* poses,
                            Workers& workers) {
  if (std::exchange(actors_changed_, false)) actor_table_.sync(state_);
  if (std::exchange(stances_changed_, false)) actor_table_.take_stances(state_);
  actor_table_.move(pose_times, poses, state_, workers);
  const std::size_t threads = workers.thread_count();
  scratches_.resize(threads == 1 ? 1 : threads * shares_per_thread);
  events_.clear();

  for (BroadPhaseSpan span; span.end < pose_times.size();) {
    span = actor_table_.begin_span(span.end);
    sounds_.clear();
    for (std::size_t step = span.begin; step < span.end; ++step) {
      const TickContext context = context_at(step);
      deliver_noises(context);
      deliver_damage(context.now);
      deliver_alerts(context.now);
    }
    for (Watch& watch : watches_) sample_watched(watch, context_at(span.begin));
    run_observers(span, workers);
    gather_results();
  }
  report_changes();
  state_.next_tick += Ticks{std::ssize(pose_times)};
}

TickContext Simulation::context_at(std::size_t step) const {
  const Ticks now = state_.next_tick + Ticks{static_cast<std::int64_t>(step)};
  return {now, step, actor_table_, scene_query_, state_.actors, sounds_, state_.seed};
}

void Simulation::watch(ActorId observer, ActorId target, PairListener* pair_listener) {
  auto watch = std::find_if(watches_.begin(), watches_.end(), [&](const Watch& known) {
    return known.observer == observer && known.target == target;
  });
  if (watch == watches_.end()) {
    const std::size_t sights = state_.observers[observer].sightings.size();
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
    actor_table_.visit_near(sound.at, reach, [&](ActorId listener) {
      if (!actor_table_.forms_pair(listener, noise.source) || !actor_table_.is_active(listener))
        return;
      const auto& hearing = actor_table_.compiled(listener)->archetype->hearing;
      if (!hearing) return;
      needs_location = needs_location || hearing->propagation == Propagation::navmesh;
      observers_[listener].inbox().sounds.put(context.now,
                                              static_cast<std::uint32_t>(sounds_.size()));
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
    observers_[damage.victim].inbox().damage.put(now, {damage.source, damage.hidden});
  });
}

void Simulation::deliver_alerts(Ticks now) {
  take_due(state_.alerts, &AlertInFlight::arrives, now, [&](const AlertInFlight& due) {
    if (!actor_table_.is_active(due.receiver) ||
        !actor_table_.forms_pair(due.receiver, due.alert.target))
      return;
    observers_[due.receiver].inbox().alerts.put(now, due.alert);
  });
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
    if (context.now.count % actor_table_.compiled(watch.observer)->sights[sight].interval.count !=
        0)
      continue;
    const SightQuery query = make_sight_query(watch.observer, sight, watch.target,
                                              state_.observers[watch.observer], view, context);
    RayCache none;
    watch.samples[sight] = query.sight.is_simple && !query.absent && !scene_query_.conceals()
                               ? sample_sight(query, scene_query_, none, scratch)
                               : evaluate_sight(query, scene_query_, scratch).verdict;
    for (PairListener* pair_listener : watch.pair_listeners)
      pair_listener->on_sample(sight, query, context);
  }
}

void Simulation::run_observers(const BroadPhaseSpan& span, Workers& workers) {
  workers.run(scratches_.size(), [&](std::size_t share) {
    WorkerScratch& scratch = scratches_[share];
    scratch.events.clear();
    scratch.alerts_posted.clear();
    scratch.marks.resize(actor_table_.size());

    const std::span ids = share_of(actor_table_.observers(), share, scratches_.size());
    for (std::size_t turn = 0; turn < ids.size(); ++turn) {
      for (std::size_t ahead = 1; ahead <= Observer::prefetch_turns && turn + ahead < ids.size();
           ++ahead) {
        observers_[ids[turn + ahead]].prefetch_memory(state_.observers[ids[turn + ahead]], ahead);
      }
      const ActorId id = ids[turn];
      observers_[id].begin_span(span, state_.observers[id], actor_table_, scratch);
      for (std::size_t step = span.begin; step < span.end; ++step) {
        observers_[id].run(state_.observers[id], context_at(step), scratch);
      }
    }
  });
}

void Simulation::gather_results() {
  event_runs_.clear();
  for (const WorkerScratch& scratch : scratches_) {
    for (auto first = scratch.events.begin(); first != scratch.events.end();) {
      const auto end = std::find_if(first, scratch.events.end(), [&](const Event& event) {
        return event.tick != first->tick || event.observer != first->observer;
      });
      event_runs_.push_back(
          {first->tick, actor_table_.name_ranks()[first->observer], {first, end}});
      first = end;
    }
    for (const AlertInFlight& posted : scratch.alerts_posted) {
      schedule(state_.alerts, &AlertInFlight::arrives, posted);
    }
  }
  std::sort(event_runs_.begin(), event_runs_.end(), [](const EventRun& a, const EventRun& b) {
    return a.tick != b.tick ? a.tick < b.tick : a.name_rank < b.name_rank;
  });
  for (const EventRun& event_run : event_runs_)
    events_.insert(events_.end(), event_run.events.begin(), event_run.events.end());
}

}  // namespace sightline::inline world
