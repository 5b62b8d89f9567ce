// Runs all behaviour after each tick of perception. It alone meets both the true world and the
// decisions, and hands these nothing but awareness.
#pragma once

#include <span>
#include <vector>

#include "runtime/behavior/turn.hpp"
#include "runtime/world/simulation.hpp"

namespace sightline::inline world {

// Each tick: give the simulation pose() of every actor that the behavior system drives, step the
// simulation by one tick, then step the behavior system. Callers check their input: ids exist and
// are agents, indices are the library's, and points are in bounds.
class BehaviorSystem {
 public:
  // The simulation must outlive the behavior system, and its policy must have behaviour. Throws an
  // InputError if the policy names a custom condition, scorer or task that the registry lacks,
  // or may `become` an archetype that needs a navmesh while the level has none.
  BehaviorSystem(Simulation& simulation, const BehaviorRegistry& registry);
  BehaviorSystem(const BehaviorSystem&) = delete;
  BehaviorSystem& operator=(const BehaviorSystem&) = delete;

  // Goes on from another behavior system's state, over a simulation that resumed the same moment.
  void resume(BehaviorSystemState state);

  // Only agents act, have health and can be hit. One stands where the simulation has it,
  // and its random numbers come from its name and the simulation's seed.
  void add_agent(ActorId actor, const AgentSettings& settings);
  // It goes to the first stop next.
  void set_patrol(ActorId actor, std::vector<PatrolStop> stops);
  // Call when the simulation's actor is removed.
  void remove_agent(ActorId actor);
  // What others remember of those is erased all at once, by the next step or else by this.
  void finish_removals();
  // Without an event, for those that the world starts with.
  void add_world_tags(const std::vector<NameRef>& tags) { state_.world.tags.add(tags); }
  // Throws likewise for its `become`.
  void report(const BehaviorCue& cue);

  // Call between a change of presence and the simulation's step, so that it revives nobody.
  void disable_the_dead();
  // Call before the step, if the actor's feet or facing got where they are without passing through
  // what lies between. No blade is swept along that.
  void mark_teleport(ActorId actor) { state_.agents[actor].before.feet = true_pose(actor).feet; }
  void mark_snap_turn(ActorId actor) {
    state_.agents[actor].before.facing = true_pose(actor).facing;
  }

  void step();

  bool drives(ActorId actor) const { return has_agent(actor) && !state_.agents[actor].scripted; }
  // Where a driven actor is on the next tick.
  const Pose& pose(ActorId actor) const { return state_.agents[actor].pose; }

  // Those of the last tick.
  std::span<const BehaviorEvent> events() const { return events_; }
  const Decisions& decisions() const { return shared_state_.decisions; }

  bool has_agent(ActorId actor) const {
    return actor < state_.agents.size() && state_.agents[actor].exists;
  }
  ModePath mode(ActorId actor) const { return mode_path(library_, state_.agents[actor]); }
  // Empty while none runs.
  std::string_view action(ActorId actor) const;
  CombatRole role(ActorId actor) const { return state_.agents[actor].role; }
  std::int64_t health(ActorId actor) const { return state_.agents[actor].health; }

  const BehaviorLibrary& library() const { return library_; }
  const BehaviorSystemState& state() const { return state_; }

 private:
  // One actor's awareness on this tick.
  struct AwarenessSummary {
    std::size_t first_belief = 0;
    std::size_t beliefs = 0;
    ActorId target = nobody;
    bool is_observed = false;
    bool has_stimulus = false;
    Stimuli stimuli;
  };
  struct PendingHit {
    ActorId attacker;
    ActorId victim;
    std::string_view action;
    std::int64_t damage;
  };
  struct Fighter {
    ActorId target;
    RoleClaim claim;
  };

  // behavior_system.cpp
  void index_agents();
  const Behavior* behavior_of(std::optional<std::uint32_t> archetype) const;
  Turn turn_of(ActorId actor);
  void play_cues();
  void change_archetype(ActorId actor, std::uint32_t archetype);
  void end_tick_of(ActorId actor);
  void disable_if_dead(ActorId actor);
  Micrometres eye_of(ActorId actor) const;
  void sort_events();

  // decision_context.cpp
  void collect_stimuli();
  void summarise(ActorId actor);
  void observe_target(const Pair& pair, Agent& agent, AwarenessSummary& summary);
  Knowledge knowledge_of(ActorId actor) const;
  void index_companions();

  // neighbours.cpp
  void index_walkers();
  void prepare_terrain(const Turn& turn);

  // combat.cpp
  void share_roles();
  void change_role(ActorId actor, CombatRole role, ActorId target);
  void sweep_blades(bool just_started);
  void index_bodies();
  void sweep_blade(ActorId attacker, const ActionBase& action, Ticks elapsed);
  void apply_hit(const PendingHit& hit, bool parried);

  const ActorSpec& spec_of(ActorId actor) const { return simulation_.state().actors[actor].spec; }
  Presence presence_of(ActorId actor) const { return simulation_.state().actors[actor].presence; }
  bool can_act(ActorId actor) const {
    return health(actor) > 0 && presence_of(actor) == Presence::active;
  }
  const Pose& true_pose(ActorId actor) const { return simulation_.state().poses[actor]; }

  Simulation& simulation_;
  const BehaviorLibrary& library_;
  Extensions extensions_;
  Behavior no_behavior_;
  BehaviorSystemState state_;

  bool agents_changed_ = true;
  bool has_removals_ = false;
  std::vector<ActorId> agents_by_name_;
  std::vector<std::uint32_t> ranks_;  // By actor id, its place in that order.
  std::vector<ActorId> named_;
  Teams teams_;

  // Of one tick.
  Moment now_;
  Tags world_tags_;
  SharedState shared_state_;
  std::vector<AwarenessSummary> summaries_;  // By actor id.
  std::vector<TargetBelief> beliefs_;
  std::vector<Fighter> fighters_;
  std::vector<RoleClaim> claims_;
  GroupIndex walkers_;
  std::vector<Companion> companions_;  // By actor id.
  Micrometres widest_walker_;
  GroupIndex bodies_;
  Micrometres widest_body_;
  std::vector<ActorId> far_movers_;
  std::vector<PendingHit> hits_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> event_order_;
  std::vector<BehaviorEvent> events_;
};

}  // namespace sightline::inline world
