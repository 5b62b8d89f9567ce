#include "runtime/world/agents/behavior_system.hpp"

#include <algorithm>
#include <utility>

#include "runtime/world/agents/terrain_of.hpp"

namespace sightline::inline world {
namespace {

void check_become(const NameRef& archetype, const Simulation& simulation) {
  if (simulation.scene_query().level().navmesh ||
      !simulation.policy().archetypes[archetype.index].needs_navmesh())
    return;
  throw InputError(archetype.place, "become: a sense of '" + archetype.name +
                                        "' needs a navmesh, and the level has none");
}

}  // namespace

BehaviorSystem::BehaviorSystem(Simulation& simulation, const BehaviorRegistry& registry)
    : simulation_(simulation),
      library_(*behavior_library(simulation.policy())),
      extensions_(library_, registry),

      teams_(simulation.policy()),
      now_{simulation.policy().tick_rate, {}} {
  for (const NameRef& archetype : library_.becomes) check_become(archetype, simulation);
  shared_state_.terrain = terrain_of(simulation.scene_query());
}

void BehaviorSystem::resume(BehaviorSystemState state) {
  state_ = std::move(state);
  agents_changed_ = true;
}

void BehaviorSystem::add_agent(ActorId actor, const AgentSettings& settings) {
  if (actor >= state_.agents.size()) state_.agents.resize(actor + std::size_t{1});
  const ActorSpec& spec = spec_of(actor);
  const Behavior* behavior = behavior_of(spec.archetype);
  Agent& agent = state_.agents[actor] = {};
  agent.exists = true;
  agent.scripted = settings.scripted || behavior == nullptr;
  agent.archetype = spec.archetype;
  agent.seed = seed_from(spec.name, simulation_.state().seed);
  agent.added_on = simulation_.next_tick();
  agent.patrol = settings.patrol;
  agent.post = agent.before = agent.pose = true_pose(actor);
  agent.full_health =
      settings.health.value_or((behavior != nullptr ? *behavior : no_behavior_).health);
  agent.health = agent.full_health;
  agent.tags.add(settings.tags);
  if (behavior != nullptr) adopt(*behavior, agent);
  if (behavior != nullptr && settings.group) {
    std::vector<FleeGroup>& groups = state_.world.groups;
    const auto is_its_own = [&](const FleeGroup& flee_group) {
      return flee_group.name == *settings.group;
    };
    agent.group = static_cast<GroupId>(std::find_if(groups.begin(), groups.end(), is_its_own) -
                                       groups.begin());
    if (*agent.group == groups.size()) groups.push_back({*settings.group});
  }
  agents_changed_ = true;
}

void BehaviorSystem::set_patrol(ActorId actor, std::vector<PatrolStop> stops) {
  state_.agents[actor].patrol = std::move(stops);
  state_.agents[actor].patrol_stop = 0;
}

void BehaviorSystem::remove_agent(ActorId actor) {
  if (has_agent(actor)) state_.agents[actor] = {};
  agents_changed_ = has_removals_ = true;
}

void BehaviorSystem::finish_removals() {
  if (!std::exchange(has_removals_, false)) return;
  const auto is_removed = [&](ActorId actor) {
    return actor != nobody && simulation_.state().actors[actor].removed;
  };
  for (Agent& agent : state_.agents) {
    std::erase_if(agent.seen_dead, is_removed);
    std::erase_if(agent.hits.entries,
                  [&](const HitLog::Entry& hit) { return is_removed(hit.target); });
    if (is_removed(agent.observed.target)) agent.observed = {};
    if (is_removed(agent.role_target)) agent.role_target = nobody;
    if (agent.running && is_removed(agent.running->target)) agent.running->target = nobody;
  }
  std::erase_if(state_.cues, [&](const BehaviorCue& cue) {
    return is_removed(cue.actor) || is_removed(cue.hits) || is_removed(cue.parries);
  });
}

void BehaviorSystem::report(const BehaviorCue& cue) {
  if (cue.effects.become) check_become(*cue.effects.become, simulation_);
  const auto is_no_later = [&](const BehaviorCue& other) { return other.time <= cue.time; };
  state_.cues.insert(std::partition_point(state_.cues.begin(), state_.cues.end(), is_no_later),
                     cue);
}

std::string_view BehaviorSystem::action(ActorId actor) const {
  const std::optional<RunningAction>& running = state_.agents[actor].running;
  return running ? std::string_view(library_.actions[running->action]->name) : "";
}

void BehaviorSystem::step() {
  now_.tick = simulation_.next_tick() - Ticks{1};
  finish_removals();
  if (std::exchange(agents_changed_, false)) index_agents();
  shared_state_.events.clear();
  shared_state_.summoned.clear();
  shared_state_.decisions.choices.clear();
  shared_state_.decisions.candidates.clear();
  shared_state_.decisions.mode_switches.clear();
  shared_state_.decisions.setbacks.clear();

  collect_stimuli();
  for (const ActorId actor : agents_by_name_) {
    Agent& agent = state_.agents[actor];
    agent.pose = true_pose(actor);
    summarise(actor);
  }
  for (const ActorId actor : agents_by_name_) {
    const std::optional<std::uint32_t> archetype = spec_of(actor).archetype;
    if (archetype && archetype != state_.agents[actor].archetype)
      change_archetype(actor, *archetype);
  }
  play_cues();
  // What one actor tells the world reaches all the others together, on the next tick.
  world_tags_ = state_.world.tags;
  sweep_blades(false);
  share_roles();
  index_companions();
  index_walkers();
  update_walls(simulation_.scene_query(), shared_state_.terrain);
  for (const ActorId actor : agents_by_name_) {
    const Agent& agent = state_.agents[actor];
    if (behavior_of(agent.archetype) == nullptr && !agent.running) continue;
    Turn turn = turn_of(actor);
    prepare_terrain(turn);
    // The dead still fire their triggers.
    can_act(actor) || agent.health == 0 ? take_turn(turn, summaries_[actor].stimuli)
                                        : stop_everything(turn);
  }
  sweep_blades(true);
  for (const ActorId actor : agents_by_name_) end_tick_of(actor);
  sort_events();
}

// The simulation changes only once every actor has had its turn.
void BehaviorSystem::end_tick_of(ActorId actor) {
  Agent& agent = state_.agents[actor];
  agent.before = true_pose(actor);
  const std::vector<GroupId>& summoned = shared_state_.summoned;
  if (presence_of(actor) == Presence::absent &&
      std::count(summoned.begin(), summoned.end(), agent.group) > 0) {
    simulation_.set_presence(actor, Presence::active);
  }
  disable_if_dead(actor);
  const std::optional<std::uint32_t> next = std::exchange(agent.becomes, std::nullopt);
  if (!next || !agent.archetype || next == agent.archetype) return;
  change_archetype(actor, *next);
  simulation_.set_archetype(actor, *next);
}

void BehaviorSystem::disable_if_dead(ActorId actor) {
  const Agent& agent = state_.agents[actor];
  if (agent.health == 0 && agent.archetype && presence_of(actor) == Presence::active) {
    simulation_.set_presence(actor, Presence::disabled);
  }
}

void BehaviorSystem::disable_the_dead() {
  for (const ActorId actor : agents_by_name_) disable_if_dead(actor);
}

Micrometres BehaviorSystem::eye_of(ActorId actor) const {
  const Body& body = spec_of(actor).body;
  const StanceId stance = simulation_.state().actors[actor].stance;
  return stance == 0 ? body.eye : body.stances[stance - 1].eye;
}

void BehaviorSystem::index_agents() {
  agents_by_name_.clear();
  for (ActorId actor = 0; actor < state_.agents.size(); ++actor) {
    if (state_.agents[actor].exists) agents_by_name_.push_back(actor);
  }
  std::sort(agents_by_name_.begin(), agents_by_name_.end(),
            [&](ActorId a, ActorId b) { return spec_of(a).name < spec_of(b).name; });
  ranks_.resize(state_.agents.size());
  summaries_.resize(state_.agents.size());
  for (std::uint32_t rank = 0; rank < agents_by_name_.size(); ++rank)
    ranks_[agents_by_name_[rank]] = rank;
  named_.clear();
  for (const Definition& wanted : library_.actors) {
    const auto found =
        std::partition_point(agents_by_name_.begin(), agents_by_name_.end(),
                             [&](ActorId actor) { return spec_of(actor).name < wanted.name; });
    named_.push_back(
        found != agents_by_name_.end() && spec_of(*found).name == wanted.name ? *found : nobody);
  }
  teams_.drop_unruled();
}

const Behavior* BehaviorSystem::behavior_of(std::optional<std::uint32_t> archetype) const {
  return archetype ? simulation_.policy().archetypes[*archetype].behavior.get() : nullptr;
}

Turn BehaviorSystem::turn_of(ActorId actor) {
  Agent& agent = state_.agents[actor];
  const Behavior* behavior = behavior_of(agent.archetype);
  const ActorSpec& spec = spec_of(actor);
  Turn turn{library_,
            extensions_,
            behavior != nullptr ? *behavior : no_behavior_,
            agent,
            state_.world,
            shared_state_,
            {.now = now_.tick,
             .rate = now_.rate,
             .actor = actor,
             .knows = knowledge_of(actor),
             .world_tags = world_tags_},
            eye_of(actor)};
  if (summaries_[actor].target != nobody) {
    // Teammates that it watches for are targets, of which it may know only what it senses.

    const std::vector<Attitude>& detects =
        simulation_.policy().archetypes[*agent.archetype].detects;
    if (std::count(detects.begin(), detects.end(), simulation_.attitude(actor, actor)) == 0) {
      turn.team = teams_.id(spec.team);
    }
  }
  build_context(turn);
  return turn;
}

void BehaviorSystem::play_cues() {
  auto cue = state_.cues.begin();
  for (; cue != state_.cues.end() && now_.rate.ticks_up(cue->time) <= now_.tick; ++cue) {
    if (cue->actor == nobody) {
      apply_to_world(cue->effects, library_, state_.world, now_.tick, shared_state_.events);
      continue;
    }
    Turn turn = turn_of(cue->actor);
    apply(cue->effects, turn);
    if (!can_act(cue->actor)) continue;
    if (cue->performs)
      start_action(*library_.actions[*cue->performs], Chooser::script, {}, full_share, turn);
    if (cue->hits != nobody) apply_hit({cue->actor, cue->hits, {}, cue->damage}, false);
    if (cue->parries != nobody)
      apply_hit({cue->parries, cue->actor, action(cue->parries), 0}, true);
  }
  state_.cues.erase(state_.cues.begin(), cue);
}

void BehaviorSystem::change_archetype(ActorId actor, std::uint32_t archetype) {
  const std::vector<Archetype>& archetypes = simulation_.policy().archetypes;
  const Behavior* next = behavior_of(archetype);
  Turn turn = turn_of(actor);
  const std::optional<std::uint32_t> last = turn.agent.archetype;
  turn.report(ArchetypeSwapped{last ? std::string_view(archetypes[*last].name) : "",
                               archetypes[archetype].name});
  change_behavior(turn, next != nullptr ? *next : no_behavior_);
  turn.agent.archetype = archetype;
}

// A stable sort would take memory on every tick.
void BehaviorSystem::sort_events() {
  event_order_.clear();
  for (std::uint32_t index = 0; index < shared_state_.events.size(); ++index) {
    const ActorId actor = shared_state_.events[index].actor;
    event_order_.emplace_back(actor == nobody ? 0 : ranks_[actor] + 1, index);
  }
  std::sort(event_order_.begin(), event_order_.end());
  events_.clear();
  for (const auto& [rank, index] : event_order_) events_.push_back(shared_state_.events[index]);
}

}  // namespace sightline::inline world
