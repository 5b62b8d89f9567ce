#include "runtime/world/simulation.hpp"

#include <algorithm>
#include <utility>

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
      actor_table_(*policy_, compiled_policy_, scene_query_),
      broad_phase_(actor_table_) {}

void Simulation::show_object(std::uint32_t object, bool present) {
  if (scene_query_.is_present(object) == present) return;
  scene_query_.set_present(object, present);
  changed_boxes_.push_back(scene_query_.bounds(object));
}

void Simulation::set_object_pose(std::uint32_t object, const ObjectPose& pose) {
  if (scene_query_.object_pose(object) == (pose.is_rest() ? ObjectPose{} : pose)) return;
  const MovedObjects::Entry* moved = scene_query_.moved_objects().find(object);
  const bool goes_on = moved != nullptr && moved->is_under_way && !pose.is_rest();
  const Aabb before = scene_query_.bounds(object);
  scene_query_.set_object_pose(object, pose);
  if (!scene_query_.is_present(object)) return;
  last_box_change_ = state_.next_tick;
  const Aabb& now = scene_query_.bounds(object);
  // No verdict that hangs on it sleeps.
  if (goes_on && now.min == before.min && now.max == before.max) return;
  Aabb& after = changed_boxes_.emplace_back(now);
  if (!after.meets(before)) return changed_boxes_.push_back(before);
  after.include(before.min);
  after.include(before.max);
}

void Simulation::set_volumes(std::span<const Volume> volumes) {
  scene_query_.volume_set().replace(volumes, changed_boxes_);
}

void Simulation::set_ray_callback(RayCallback callback) {
  scene_query_.set_ray_callback(std::move(callback));
  wakes_all_ = true;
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

const ObserverState& Simulation::observer(ActorId actor) const {
  ObserverState& observer = observer_states_[actor];
  for (Pair& pair : observer.memory.pairs) {
    catch_up(pair, observer, compiled_policy_.by_archetype[*state_.actors[actor].spec.archetype],
             sample_clock(actor), state_.next_tick);
  }
  return observer;
}

const std::vector<ObserverState>& Simulation::observers() const {
  for (ActorId actor = 0; actor < observer_states_.size(); ++actor) observer(actor);
  return observer_states_;
}

Pair Simulation::pair(ActorId observer, ActorId target) const {
  if (target == nobody || state_.actors[target].removed) return {.target = target};
  return this->observer(observer).memory.recall(target);
}

void Simulation::step(Instant pose_time, Workers& workers, PoseSource* poses) {
  finish_removals();
  scene_query_.index_moved_objects();
  const std::size_t threads = workers.thread_count();
  scratches_.resize(threads == 1 ? 1 : threads * shares_per_thread);
  const std::span changed = actor_table_.sync(state_);
  const bool reach_grew = broad_phase_.sync(changed);
  move_actors(pose_time, poses, workers);
  broad_phase_.anchor(changed, strayed_);
  open_doors();

  deliver_moves(reach_grew, workers);
  if (wakes_all_ || !changed.empty()) {
    for (const ActorId actor : broad_phase_.observers()) {
      observers_[actor].inbox().roster_changed = !changed.empty();
      observers_[actor].inbox().wakes_all = wakes_all_;
    }
    wakes_all_ = false;
  }
  deliver_changed_boxes();
  if (!changed_boxes_.empty()) last_box_change_ = state_.next_tick;
  const TickContext now = context();
  sounds_.clear();
  deliver_noises(now);
  deliver_damage(now.now);
  deliver_alerts(now.now);

  for (Watch& watch : watches_) sample_watched(watch, now);
  run_observers(now, workers);
  gather_results();
  report_changes();
  changed_boxes_.clear();
  state_.next_tick += Ticks{1};
}

TickContext Simulation::context() const {
  return {state_.next_tick, actor_table_,   broad_phase_,     scene_query_, state_.actors,
          sounds_,          changed_boxes_, last_box_change_, state_.seed};
}

void Simulation::move_actors(Instant pose_time, PoseSource* poses, Workers& workers) {
  PoseBuffer& buffer = actor_table_.pose_buffer();
  const Instant elapsed = pose_time - std::exchange(state_.last_pose_time, pose_time);
  const std::size_t shares = workers.thread_count();
  workers.run(shares, [&](std::size_t share) {
    WorkerScratch& scratch = scratches_[share];
    scratch.strayed.clear();
    scratch.is_near_overflow = false;
    const std::size_t end = actor_table_.size() * (share + 1) / shares;
    for (auto actor = static_cast<ActorId>(actor_table_.size() * share / shares); actor < end;
         ++actor) {
      if (!actor_table_.lives(actor)) continue;
      if (poses != nullptr) state_.poses[actor] = poses->read(actor, pose_time);
      buffer.move(actor, state_.poses[actor], elapsed, state_.actors[actor]);
      if (broad_phase_.has_strayed(actor)) scratch.strayed.push_back(actor);
      if (buffer.is_near_overflow(actor)) scratch.is_near_overflow = true;
    }
  });
  strayed_.clear();
  for (const WorkerScratch& scratch : std::span(scratches_).first(shares)) {
    strayed_.insert(strayed_.end(), scratch.strayed.begin(), scratch.strayed.end());
    if (!scratch.is_near_overflow) continue;
    buffer.reset_odometers();
    wakes_all_ = true;
  }
}

void Simulation::run_observers(const TickContext& context, Workers& workers) {
  workers.run(scratches_.size(), [&](std::size_t share) {
    WorkerScratch& scratch = scratches_[share];
    scratch.events.clear();
    scratch.alerts_posted.clear();
    scratch.awake.clear();
    scratch.marks.resize(actor_table_.size());

    const std::span ids = share_of(broad_phase_.observers(), share, scratches_.size());
    constexpr std::size_t last_stage = 5;
    for (std::size_t turn = 0; turn < ids.size() + last_stage; ++turn) {
      const auto stage = [&](std::size_t number, const auto& work) {
        if (turn < number || turn - number >= ids.size()) return;
        work(observers_[ids[turn - number]], observer_states_[ids[turn - number]]);
      };
      stage(0, [&](Observer& one, ObserverState& state) { one.prefetch_self(state); });
      stage(1, [&](Observer& one, ObserverState& state) { one.prefetch_trackers(state, context); });
      stage(2, [&](Observer& one, ObserverState& state) { one.prefetch_lists(state, context); });
      stage(3,
            [&](Observer& one, ObserverState& state) { one.find_awake(state, context, scratch); });
      stage(4, [&](Observer& one, ObserverState& state) {
        one.prefetch_reads(state, context, scratch);
      });
      stage(last_stage,
            [&](Observer& one, ObserverState& state) { one.run(state, context, scratch); });
    }
  });
}

void Simulation::gather_results() {
  event_runs_.clear();
  for (const WorkerScratch& scratch : scratches_) {
    for (auto first = scratch.events.begin(); first != scratch.events.end();) {
      const auto end = std::find_if(first, scratch.events.end(), [&](const Event& event) {
        return event.observer != first->observer;
      });
      event_runs_.push_back({actor_table_.name_ranks()[first->observer], {first, end}});
      first = end;
    }
    for (const AlertInFlight& posted : scratch.alerts_posted) {
      schedule(state_.alerts, &AlertInFlight::arrives, posted);
    }
  }
  std::sort(event_runs_.begin(), event_runs_.end(),
            [](const EventRun& a, const EventRun& b) { return a.name_rank < b.name_rank; });
  events_.clear();
  for (const EventRun& event_run : event_runs_)
    events_.insert(events_.end(), event_run.events.begin(), event_run.events.end());
}

}  // namespace sightline::inline world
