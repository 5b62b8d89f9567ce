// The perception of a world of actors, on a fixed tick that its caller drives.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "runtime/world/observer.hpp"

namespace sightline::inline world {

// Is shown what a watched pair's senses are given, so that it can run their tests for itself.
class PairListener {
 public:
  virtual ~PairListener() = default;
  // On every tick, before observers run. The tick context's sounds are those of this tick.
  virtual void on_tick(const TickContext& context) = 0;
  // Then, for each sight that samples.
  virtual void on_sample(std::size_t sight, const SightQuery& query,
                         const TickContext& context) = 0;
};

// Each frame: advance the clock; then, while a tick is due, set the poses for it and step.
// Callers check their input: ids exist and are not removed, names are unique, poses are in bounds,
// and the level has a navmesh if an actor's archetype needs one.
class Simulation {
 public:
  Simulation(std::shared_ptr<const Policy> policy, Level level);
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  // Goes on from another simulation's state. Only for a simulation that has no actors yet.
  void resume(SimulationState state, std::vector<ObserverState> observers = {});
  void resume_door(const DoorState& door) { scene_query_.set_door(door); }

  // Ids count up from 0, except that a removed actor's is in time given out again.
  ActorId add_actor(ActorSpec spec, const Pose& pose);
  // Optional, for a caller with one thread. Takes memory now that ticks would take bit by bit.
  void reserve_for(ActorId actor);
  // All that is known of the actor goes without an event. The alerts that it has sent live on.
  void remove_actor(ActorId actor);
  // What others know of removed actors is erased all at once, by the next tick or else by this.
  void finish_removals();
  // Empties the pair at once. The next tick reports the change, and senses the target afresh.
  // With `nobody`, all the observer's pairs.
  void forget(ActorId observer, ActorId target);
  void set_pose(ActorId actor, const Pose& pose) { state_.poses[actor] = pose; }
  // Whether an object of the collision mesh is there, from the next tick on.
  void set_present(std::uint32_t object, bool present);
  // These too hold from the next tick on.
  void set_door(std::uint32_t object, const DoorSettings& settings);
  void set_object_pose(std::uint32_t object, const ObjectPose& pose);
  void set_volumes(std::span<const Volume> volumes);  // All that are present.
  void set_seed(std::uint64_t seed) { state_.seed = seed; }
  // Spreads the observers' samples over the ticks of each interval. Only before the first tick.
  void set_stagger(bool staggered);
  // Adds a stance to the actor's body, or replaces the one of its name.
  void define_stance(ActorId actor, Stance stance);
  void set_stance(ActorId actor, StanceId stance);
  void set_light(ActorId actor, Billionths light) { state_.actors[actor].light = light; }
  void set_presence(ActorId actor, Presence presence);
  void set_team(ActorId actor, const std::string& team);
  void set_attitude(AttitudeRule rule);
  // For an observer, which keeps its team, body and pairs. A sight keeps its verdicts if the new
  // archetype has one of the same name and interval; the others end as `inactive`.
  void set_archetype(ActorId observer, std::uint32_t archetype);
  void set_ray_callback(RayCallback callback);
  void report(const Noise& noise);
  void report(const Damage& damage);

  // The clock is the time since the start, never a sum of frame times. It does not go back.
  void advance_to(Nanoseconds clock);
  bool tick_is_due() const { return ticks_due().count > 0; }
  Ticks ticks_due() const;
  Ticks next_tick() const { return state_.next_tick; }
  // Runs the next tick on the poses of `pose_time`: the source's, or without one those that are
  // set.
  void step(Instant pose_time, Workers& workers, PoseSource* poses = nullptr);

  // Those of the last tick, in the trace's order.
  std::span<const Event> events() const { return events_; }
  std::size_t event_capacity() const { return events_.capacity(); }
  // Brought up to the last tick, and so valid only until the next.
  const ObserverState& observer(ActorId actor) const;
  const std::vector<ObserverState>& observers() const;  // By actor id.
  Pair pair(ActorId observer, ActorId target) const;
  ActorId primary(ActorId observer) const { return observer_states_[observer].memory.primary; }
  SampleClock sample_clock(ActorId observer) const { return observers_[observer].clock(); }
  // These four are as of the last tick. The sounds are all that sounded, heard or not.
  Attitude attitude(ActorId actor, ActorId other) const {
    return actor_table_.attitude(actor, other);
  }
  bool forms_pair(ActorId observer, ActorId target) const {
    return actor_table_.forms_pair(observer, target);
  }
  bool is_clue_to(ActorId observer, ActorId target) const {
    return actor_table_.is_clue_to(observer, target);
  }
  std::span<const SoundOfActor> sounds() const { return sounds_; }

  // A tick keeps no reasons for what it does not see, except of the pairs that are watched.
  void watch(ActorId observer, ActorId target, PairListener* pair_listener = nullptr);
  // Of a watched pair, each sight's newest sample.
  std::span<const SightVerdict> newest_samples(ActorId observer, ActorId target) const;

  const Policy& policy() const { return *policy_; }
  const CompiledPolicy& compiled_policy() const { return compiled_policy_; }
  const SimulationState& state() const { return state_; }
  const SceneQuery& scene_query() const { return scene_query_; }

 private:
  struct Watch {
    ActorId observer;
    ActorId target;
    std::vector<SightVerdict> samples;
    std::vector<PairListener*> pair_listeners;
  };

  // One observer's events of one tick.
  struct EventRun {
    std::uint32_t name_rank;
    std::span<const Event> events;
  };

  void end_sightings(ActorId observer, std::uint32_t sight, Why why);
  void note_change_of_sides();
  void report_changes();
  void insert_event(const Event& event);
  ObserverState& to_change(ActorId observer);
  void reset_observer(ActorId actor);
  TickContext context() const;
  void move_actors(Instant pose_time, PoseSource* poses, Workers& workers);
  void show_object(std::uint32_t object, bool present);
  void open_doors();
  void deliver_moves(bool to_all, Workers& workers);
  void deliver_changed_boxes();
  void deliver_noises(const TickContext& context);
  void deliver_damage(Ticks now);
  void deliver_alerts(Ticks now);
  void sample_watched(Watch& watch, const TickContext& context);
  void run_observers(const TickContext& context, Workers& workers);
  void gather_results();

  std::shared_ptr<const Policy> policy_;
  SceneQuery scene_query_;
  CompiledPolicy compiled_policy_;
  SimulationState state_;
  mutable std::vector<ObserverState> observer_states_;  // By actor id. Reading one catches it up.

  ActorTable actor_table_;
  BroadPhase broad_phase_;
  bool wakes_all_ = false;
  std::vector<Aabb> changed_boxes_;
  Ticks last_box_change_;
  std::vector<ActorId> strayed_;
  std::vector<ActorId> leaving_;     // Removed, but still known to others.
  std::vector<ActorId> vacant_;      // The other removed actors, sorted.
  std::vector<Observer> observers_;  // By actor id.
  std::vector<SoundOfActor> sounds_;
  std::vector<WorkerScratch> scratches_;
  std::vector<Watch> watches_;
  std::vector<EventRun> event_runs_;
  std::vector<Event> events_;
  std::vector<Event> unreported_;
};

}  // namespace sightline::inline world
