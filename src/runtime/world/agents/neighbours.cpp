// The part of BehaviorSystem that tells an NPC of the bodies round it.
#include <algorithm>

#include "runtime/behavior/body/spacing.hpp"
#include "runtime/world/agents/behavior_system.hpp"

namespace sightline::inline world {

void BehaviorSystem::index_walkers() {
  walkers_.clear();
  companions_.resize(state_.agents.size());
  widest_walker_ = {};
  for (const ActorId actor : agents_by_name_) {
    const Agent& agent = state_.agents[actor];
    const Behavior* behavior = behavior_of(agent.archetype);
    if (agent.scripted || behavior == nullptr || !can_act(actor) || !behavior->movement.is_solid())
      continue;
    const bool is_rooted = agent.running && library_.actions[agent.running->action]->roots;
    companions_[actor] = {agent.pose.feet, in_xz(agent.pose.feet - agent.before.feet),
                          spec_of(actor).body.radius, ranks_[actor],
                          behavior->movement.speed.count > 0 && !is_rooted};
    widest_walker_ = std::max(widest_walker_, companions_[actor].radius);
    walkers_.add(actor, 0, agent.pose.feet);
  }
  walkers_.build();
}

void BehaviorSystem::prepare_terrain(const Turn& turn) {
  const ActorId actor = turn.context.actor;
  Terrain& terrain = shared_state_.terrain;
  const MovementSettings& movement = turn.behavior.movement;
  terrain.walker = {movement.is_solid(),
                    turn.eye,
                    movement.highest_step(terrain.navmesh != nullptr),
                    spec_of(actor).body.radius,
                    turn.agent.post.feet,
                    ranks_[actor]};
  terrain.has_waited = terrain.is_crossing = false;
  terrain.neighbours.clear();
  if (turn.agent.scripted || !movement.is_solid()) return;
  const Micrometres reach = terrain.walker.radius + widest_walker_ + crowd_reach;
  walkers_.visit_near(0, turn.agent.pose.feet, reach, [&](const GroupIndex::Member& other) {
    // How near opponents come is for their footwork to say.
    if (other.actor == actor || other.actor == summaries_[actor].target ||
        summaries_[other.actor].target == actor) {
      return;
    }
    terrain.neighbours.push_back(companions_[other.actor]);
  });
}

}  // namespace sightline::inline world
