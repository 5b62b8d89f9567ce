#include "runtime/snapshot/consistency.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "runtime/behavior/behavior.hpp"
#include "runtime/snapshot/archive.hpp"
#include "runtime/snapshot/snapshot.hpp"
#include "runtime/world/limits.hpp"

namespace sightline::inline snapshot {
namespace {

constexpr auto require = require_in_snapshot;

class Checker {
 public:
  Checker(const SimulationState& state, const std::vector<ObserverState>& observers,
          const Simulation& simulation)
      : state_(state),
        observers_(observers),
        simulation_(simulation),
        teams_(simulation.policy()) {}

  void check() {
    const std::size_t size = state_.actors.size();
    require(size <= most_actor_ids && state_.poses.size() == size && observers_.size() == size,
            "its lists of actors differ in length");
    std::set<std::string_view> names;
    for (const ActorState& actor : state_.actors) {
      const std::string& name = actor.spec.name;
      require(!name.empty() && name.find('\0') == std::string::npos &&
                  (actor.removed || names.insert(name).second),
              "an actor's name is faulty or taken");
      if (!actor.removed) check_actor(actor);
      team_ids_.push_back(teams_.id(actor.spec.team));
    }
    for (ActorId actor = 0; actor < size; ++actor) check_observer(actor);
    check_schedules();
    check_changes();
  }

 private:
  bool lives(ActorId actor) const { return !state_.actors[actor].removed; }

  // Whether the id is sure to mean the same actor on that tick.
  bool lasts_until(ActorId actor, Ticks tick) const {
    return lives(actor) || state_.actors[actor].reusable_from > tick;
  }

  const CompiledArchetype* compiled_of(ActorId actor) const {
    const auto& archetype = state_.actors[actor].spec.archetype;
    return archetype ? &simulation_.compiled_policy().by_archetype[*archetype] : nullptr;
  }

  static void check_body(const Body& body) {
    require(body.points.size() <= most_body_points, "a body has too many points");
    require(body.stances.size() <= most_stances, "a body has too many stances");
    std::string_view previous;
    for (const Stance& stance : body.stances) {
      require(stance.points.size() <= most_body_points, "a body has too many points");
      require(stance.name > previous && stance.name != standing_stance, "a stance is misnamed");
      previous = stance.name;
    }
  }

  void check_actor(const ActorState& actor) const {
    require(actor.open_gates.size() == simulation_.compiled_policy().gates.size(),
            "an actor's speed gates are not the policy's");
    check_body(actor.spec.body);
    require(actor.stance <= actor.spec.body.stances.size(), "an actor's stance is not its body's");
    if (!actor.spec.archetype) return;
    require(actor.spec.kind == ActorKind::character, "a clue has an archetype");
    const std::vector<Archetype>& archetypes = simulation_.policy().archetypes;
    require(*actor.spec.archetype < archetypes.size(), "an archetype is not the policy's");
    if (archetypes[*actor.spec.archetype].needs_navmesh() &&
        !simulation_.scene_query().level().navmesh) {
      throw SnapshotMismatch("the snapshot's actor '" + actor.spec.name +
                             "' needs a navmesh, and this world has none");
    }
  }

  void check_target(ActorId observer, ActorId target) const {
    const CompiledArchetype* compiled = compiled_of(observer);
    const auto is_watched_for = [&] {
      const Attitude attitude = teams_.attitude(team_ids_[observer], team_ids_[target]);
      return compiled->detects(attitude) || compiled->notices(attitude);
    };
    require(compiled != nullptr && observer != target && lives(target) &&
                (state_.sides_changed || is_watched_for()),
            "it names a pair that cannot exist");
  }

  template <class Records, class TargetOf>
  void check_targets(ActorId observer, const Records& records, const TargetOf& target_of) const {
    std::int64_t previous = -1;
    for (const auto& record : records) {
      const ActorId target = std::invoke(target_of, record);
      require(target > previous, "targets are out of order");
      check_target(observer, target);
      previous = target;
    }
  }

  void check_alert(const Alert& alert) const {
    require(lasts_until(alert.origin, alert.expires) && lasts_until(alert.sender, alert.expires),
            "an alert outlives its sender's id");
    require(alert.observation.tick < state_.next_tick, "an alert rests on a tick yet to run");
  }

  void check_pair(const Pair& pair) const {
    require(pair.is_tracked() == pair.last_known().has_value() &&
                (pair.state < State::lost || pair.evidence),
            "a pair's evidence does not fit its state");
    require(!pair.evidence || pair.evidence->tick < state_.next_tick,
            "evidence rests on a tick yet to run");
    if (!pair.alert) return;
    require(pair.alert->target == pair.target, "a pair holds another's alert");
    check_alert(*pair.alert);
  }

  void check_observer(ActorId id) const {
    const ObserverState& observer = observers_[id];
    const CompiledArchetype* compiled = compiled_of(id);
    require(observer.sightings.size() == (compiled != nullptr ? compiled->sights.size() : 0),
            "an actor's sights are not its archetype's");
    for (const std::vector<Sighting>& sightings : observer.sightings) {
      require(sightings.empty() || state_.next_tick.count > 0,
              "a sight has sampled before the first tick");
      require(sightings.empty() || state_.actors[id].presence == Presence::active,
              "a disabled observer sees");
      check_targets(id, sightings, &Sighting::target);
    }
    check_targets(id, observer.touching, std::identity{});
    require(observer.touching.empty() || compiled->archetype->touch || state_.sides_changed,
            "an actor without touch feels");
    check_targets(id, observer.memory.forgotten, std::identity{});
    check_targets(id, observer.memory.pairs, &Pair::target);
    for (const Pair& pair : observer.memory.pairs) check_pair(pair);
    check_targets(id, observer.memory.wind_ups, &WindUp::target);
    for (const WindUp& wind_up : observer.memory.wind_ups) {
      require(compiled->rules.alerts && compiled->rules.alerts->windup.count > 0 &&
                  observer.memory.recall(wind_up.target).evidence,
              "a wind-up has nothing to send");
    }

    const ActorId primary = observer.memory.primary;
    if (primary == nobody) return;
    require(compiled != nullptr && primary < state_.actors.size() &&
                lasts_until(primary, state_.next_tick),
            "a primary target does not exist");
  }

  void check_schedules() const {
    require(std::ranges::is_sorted(state_.noises, {}, &Noise::time) &&
                std::ranges::is_sorted(state_.damage, {}, &Damage::time) &&
                std::ranges::is_sorted(state_.alerts, {}, &AlertInFlight::arrives),
            "what is pending is out of order");
    for (const Noise& noise : state_.noises) {
      require(lives(noise.source), "a noise has no source");
      require(noise.kind <= simulation_.compiled_policy().noise_kinds.size(),
              "a noise's kind is not the policy's");
    }
    for (const Damage& damage : state_.damage) {
      require(lives(damage.source) && lives(damage.victim), "damage names a removed actor");
    }
    for (const AlertInFlight& flight : state_.alerts) {
      check_target(flight.receiver, flight.alert.target);
      check_alert(flight.alert);
      require(flight.arrives < flight.alert.expires, "an alert expires on its way");
    }
    for (const Forgetting& forgetting : state_.forgettings) {
      check_target(forgetting.observer, forgetting.target);
      require(forgetting.from >= State::suspicious, "a pair forgets what it did not know");
    }
  }

  void check_changes() const {
    const std::vector<AttitudeRule>& rules = state_.attitudes;
    require(rules.size() <= most_attitude_changes && (rules.empty() || state_.sides_changed),
            "it changes too many attitudes");
    for (std::size_t index = 0; index < rules.size(); ++index) {
      const std::vector<std::string>& teams = rules[index].teams;
      require(teams.size() == 2 && teams[0] <= teams[1] &&
                  (index == 0 || rules[index - 1].teams < teams),
              "changes of attitude are out of order");
    }
    const std::vector<Archetype>& archetypes = simulation_.policy().archetypes;
    for (const EndedSight& ended_sight : state_.ended_sights) {
      check_target(ended_sight.observer, ended_sight.target);
      require(ended_sight.archetype < archetypes.size() &&
                  ended_sight.sight < archetypes[ended_sight.archetype].sights.size(),
              "a sight is not the policy's");
    }
  }

  const SimulationState& state_;
  const std::vector<ObserverState>& observers_;
  const Simulation& simulation_;
  Teams teams_;
  std::vector<TeamId> team_ids_;  // By actor id.
};

// Each mode is in a graph that the one before may run, which is what bounds their depth.
void check_modes(const Agent& agent, const Policy& policy) {
  const Behavior* behavior =
      agent.archetype ? policy.archetypes[*agent.archetype].behavior.get() : nullptr;
  std::optional<std::uint32_t> graph;
  if (behavior != nullptr && behavior->graph) graph = behavior->graph->index;
  for (const ActiveMode& active : agent.modes) {
    require(active.graph == graph, "a mode is in the wrong graph");
    const Mode& mode = behavior->library->graphs[active.graph].modes[active.mode];
    graph = active.subgraph;
    const auto runs_it = [&](const GraphVariant& variant) { return variant.graph.index == graph; };
    require(!graph || (mode.graph && mode.graph->index == graph) ||
                std::any_of(mode.variants.begin(), mode.variants.end(), runs_it),
            "a mode runs the wrong subgraph");
  }
}

}  // namespace

void check_consistency(const BehaviorSystemState& behavior_system, const SimulationState& state,
                       const Simulation& simulation) {
  const Policy& policy = simulation.policy();
  const auto is_alive = [&](ActorId actor) {
    return actor == nobody || (actor < state.actors.size() && !state.actors[actor].removed);
  };
  const auto has_agent = [&](ActorId actor) {
    return actor == nobody ||
           (actor < behavior_system.agents.size() && behavior_system.agents[actor].exists);
  };
  require(behavior_system.agents.size() <= state.actors.size(),
          "its lists of actors differ in length");
  for (ActorId actor = 0; actor < behavior_system.agents.size(); ++actor) {
    const Agent& agent = behavior_system.agents[actor];
    if (!agent.exists) continue;
    require(is_alive(actor) && is_alive(agent.observed.target) && is_alive(agent.role_target) &&
                (!agent.running || is_alive(agent.running->target)),
            "behaviour names a removed actor");
    require(agent.archetype.has_value() == state.actors[actor].spec.archetype.has_value(),
            "an actor's behaviour is not its archetype's");
    require(std::ranges::is_sorted(agent.seen_dead), "the dead are out of order");
    check_modes(agent, policy);
  }
  require(std::ranges::is_sorted(behavior_system.cues, {}, &BehaviorCue::time),
          "cues are out of order");
  for (const BehaviorCue& cue : behavior_system.cues) {
    require(has_agent(cue.actor) && has_agent(cue.hits) && has_agent(cue.parries),
            "a cue names an actor that is not enlisted");
    const std::optional<NameRef>& become = cue.effects.become;
    if (become && policy.archetypes[become->index].needs_navmesh() &&
        !simulation.scene_query().level().navmesh) {
      throw SnapshotMismatch("a cue of the snapshot needs a navmesh, and this world has none");
    }
  }
}

void check_consistency(const SimulationState& state, const std::vector<ObserverState>& observers,
                       const Simulation& simulation) {
  Checker(state, observers, simulation).check();
}

}  // namespace sightline::inline snapshot
