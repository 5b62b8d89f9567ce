#include "harness/scenario/reachable_behavior.hpp"

#include <vector>

#include "runtime/behavior/behavior.hpp"
#include "runtime/behavior/script.hpp"

namespace sightline::inline scenario {
namespace {

// Follows names to what they name. Each thing is visited once, and from a list, since a chain of
// swaps may be as long as the policy.
class ReachableSearch {
 public:
  explicit ReachableSearch(const Policy& policy)
      : policy_(policy), library_(*behavior_library(policy)) {}

  void add_archetype(std::uint32_t archetype) {
    const Behavior* behavior = policy_.archetypes[archetype].behavior.get();
    if (!found_.archetypes.insert(archetype).second || behavior == nullptr) return;
    add_graph(behavior->graph);
    add_set(behavior->actions);
    add_set(behavior->reactions);
    if (behavior->task_set) {
      for (const ActionBase& task : library_.task_sets[behavior->task_set->index].tasks)
        add_action(task);
    }
    if (const std::optional<RolePlans>& roles = behavior->roles) {
      found_.takes_roles = true;
      for (const RolePlan* plan : {&roles->attacker, &roles->flanker, &roles->waiter}) {
        add_set(plan->actions);
      }
    }
    for (const Trigger& trigger : behavior->triggers) pending_.push_back(&trigger.effects);
  }

  void add_cue(const BehaviorCue& cue) {
    pending_.push_back(&cue.effects);
    if (cue.performs) add_action(*library_.actions[*cue.performs]);
    found_.hits = found_.hits || cue.hits != nobody;
  }

  ReachableBehavior finish() {
    while (!pending_.empty()) {
      const Effects& effects = *pending_.back();
      pending_.pop_back();
      add_set(effects.actions);
      add_set(effects.reactions);
      if (effects.become) add_archetype(effects.become->index);
      if (effects.summon) found_.summons.insert(*effects.summon);
    }
    return found_;
  }

 private:
  void add_action(const ActionBase& action) {
    if (!found_.actions.insert(action.id).second) return;
    found_.hits = found_.hits || action.strike.has_value();
    pending_.push_back(&action.effects);
  }

  void add_set(const std::optional<NameRef>& set) {
    if (!set) return;
    for (const ActionBase& action : library_.action_sets[set->index].actions) add_action(action);
  }

  // Linking has bounded the depth.
  void add_graph(const std::optional<NameRef>& graph) {
    if (!graph || !graphs_.insert(graph->index).second) return;
    for (const Mode& mode : library_.graphs[graph->index].modes) {
      pending_.push_back(&mode.effects);
      add_graph(mode.graph);
      for (const GraphVariant& variant : mode.variants) add_graph(variant.graph);
    }
  }

  const Policy& policy_;
  const BehaviorLibrary& library_;
  std::set<std::uint32_t> graphs_;
  std::vector<const Effects*> pending_;
  ReachableBehavior found_;
};

}  // namespace

ReachableBehavior reachable_from(const Policy& policy, std::uint32_t archetype) {
  if (!policy.archetypes[archetype].behavior) return {{archetype}};
  ReachableSearch search(policy);
  search.add_archetype(archetype);
  return search.finish();
}

ReachableBehavior reachable_of(const Scenario& scenario, const BehaviorScript* script,
                               ActorId actor) {
  const std::optional<std::uint32_t> own = scenario.actors[actor].spec.archetype;
  if (script == nullptr) return own ? ReachableBehavior{{*own}} : ReachableBehavior{};
  ReachableSearch search(*scenario.policy);
  if (own) search.add_archetype(*own);
  for (const BehaviorCue& cue : script->cues) {
    if (cue.actor == actor) search.add_cue(cue);
  }
  return search.finish();
}

}  // namespace sightline::inline scenario
