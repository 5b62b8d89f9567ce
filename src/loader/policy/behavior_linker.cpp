#include "loader/policy/behavior_linker.hpp"

#include <fmt/format.h>

namespace sightline::inline loader {
namespace {

// Names that need no definition are listed as they are met.
void coin(NameRef& reference, std::vector<Definition>& names) {
  const auto is_meant = [&](const Definition& known) { return known.name == reference.name; };
  reference.index = static_cast<std::uint32_t>(std::find_if(names.begin(), names.end(), is_meant) -
                                               names.begin());
  if (reference.index == names.size()) names.push_back({reference.name, reference.place});
}

void link_set(std::optional<NameRef>& reference, bool of_reactions,
              const BehaviorLibrary& library) {
  if (!reference) return;
  link_name(*reference, "action set", library.action_sets);
  const std::vector<Action>& actions = library.action_sets[reference->index].actions;
  if (actions.empty() || actions.front().reacts_to.empty() != of_reactions) return;
  throw InputError(
      reference->place,
      fmt::format("'{}' is not a set of {}: its actions have {}'reacts_to'", reference->name,
                  of_reactions ? "reactions" : "ordinary actions", of_reactions ? "no " : ""));
}

class Linker {
 public:
  Linker(BehaviorLibrary& library, const Policy& policy) : library_(library), policy_(policy) {}

  void link_library() {
    for (ModeGraph& graph : library_.graphs) link(graph);
    for (ActionSet& set : library_.action_sets) link(set);
    for (TaskSet& set : library_.task_sets) {
      for (ActionBase& task : set.tasks) link(task);
    }
    heights_.assign(library_.graphs.size(), 0);
    for (const ModeGraph& graph : library_.graphs) measure(graph);
  }

  void link(Behavior& behavior) {
    if (behavior.graph) link_name(*behavior.graph, "graph", library_.graphs);
    if (behavior.task_set) link_name(*behavior.task_set, "task set", library_.task_sets);
    link_set(behavior.actions, false, library_);
    link_set(behavior.reactions, true, library_);
    if (std::optional<RolePlans>& roles = behavior.roles) {
      for (RolePlan* plan : {&roles->attacker, &roles->flanker, &roles->waiter}) {
        link_set(plan->actions, false, library_);
        refuse_beside_task_set(plan->actions, behavior);
      }
    }
    refuse_beside_task_set(behavior.actions, behavior);
    link_tags(behavior.tags);
    for (Trigger& trigger : behavior.triggers) {
      link(trigger.when);
      link(trigger.effects);
    }
  }

 private:
  static void refuse_beside_task_set(const std::optional<NameRef>& set, const Behavior& behavior) {
    if (!set || !behavior.task_set) return;
    throw InputError(set->place, "actions: an NPC with a 'task_set' chooses from that alone");
  }

  void link_tag(NameRef& tag) {
    coin(tag, library_.tags);
    if (tag.index < Tags::most) return;
    throw InputError(tag.place, fmt::format("a policy may use at most {} tags", Tags::most));
  }

  void link_tags(std::vector<NameRef>& tags) {
    for (NameRef& tag : tags) link_tag(tag);
  }

  void link(Condition& condition) {
    if (condition.of) coin(*condition.of, library_.actors);
    if (condition.custom) coin(*condition.custom, library_.custom_conditions);
    for (TagTest* test : {&condition.tags, &condition.target_tags, &condition.world_tags}) {
      for (auto* tags : {&test->any, &test->all, &test->none}) link_tags(*tags);
    }
    for (Condition& part : condition.any) link(part);
    for (Condition& part : condition.none) link(part);
  }

  void link(Effects& effects) {
    for (auto* tags : tag_lists(effects)) link_tags(*tags);
    link_effects(effects, library_, policy_);
    if (effects.become) library_.becomes.push_back(*effects.become);
  }

  void link(Task& task) {
    if (task.query) link_name(*task.query, "query", library_.queries);
    if (task.custom) coin(*task.custom, library_.custom_tasks);
  }

  void link(std::vector<Transition>& transitions, const ModeGraph& graph) {
    for (Transition& transition : transitions) {
      link(transition.when);
      for (NameRef& mode : transition.to) link_name(mode, "mode", graph.modes);
    }
  }

  void link(ModeGraph& graph) {
    for (NameRef& mode : graph.start) link_name(mode, "mode", graph.modes);
    link(graph.transitions, graph);
    for (Mode& mode : graph.modes) {
      link(mode.enter);
      link(mode.effects);
      link(mode.transitions, graph);
      for (Task& task : mode.tasks) link(task);
      if (mode.graph) link_name(*mode.graph, "graph", library_.graphs);
      for (GraphVariant& variant : mode.variants) {
        link_tag(variant.tag);
        link_name(variant.graph, "graph", library_.graphs);
      }
    }
  }

  void link(ActionBase& action) {
    action.id = static_cast<std::uint32_t>(library_.actions.size());
    library_.actions.push_back(&action);
    link(action.when);
    link(action.effects);
    if (action.task) link(*action.task);
    for (NameRef& scorer : action.scorers) coin(scorer, library_.custom_scorers);
  }

  void link(ActionSet& set) {
    for (ActionBase& action : set.actions) link(action);
    for (Action& action : set.actions) {
      for (NameRef& before : action.follows) {
        link_name(before, "action", set.actions);
        before.index = set.actions[before.index].id;
      }
    }
  }

  // How many graphs deep it goes, itself included.
  std::size_t measure(const ModeGraph& graph) {
    std::size_t& known = heights_[static_cast<std::size_t>(&graph - library_.graphs.data())];
    if (known > 0) return known;
    open_.push_back(&graph);
    std::size_t below = 0;
    for (const Mode& mode : graph.modes) {
      if (mode.graph) below = std::max(below, measure_subgraph(*mode.graph));
      for (const GraphVariant& variant : mode.variants) {
        below = std::max(below, measure_subgraph(variant.graph));
      }
    }
    open_.pop_back();
    return known = below + 1;
  }

  std::size_t measure_subgraph(const NameRef& reference) {
    const ModeGraph& graph = library_.graphs[reference.index];
    if (std::find(open_.begin(), open_.end(), &graph) != open_.end()) {
      throw InputError(reference.place,
                       fmt::format("the graph '{}' would contain itself", graph.name));
    }
    const std::size_t height = open_.size() < deepest_graph ? measure(graph) : 1;
    if (open_.size() + height <= deepest_graph) return height;
    throw InputError(reference.place, fmt::format("with '{}', graphs nest more than {} deep",
                                                  graph.name, deepest_graph));
  }

  BehaviorLibrary& library_;
  const Policy& policy_;
  std::vector<std::size_t> heights_;
  std::vector<const ModeGraph*> open_;
};

}  // namespace

void link_effects(Effects& effects, const BehaviorLibrary& library, const Policy& policy) {
  link_set(effects.actions, false, library);
  link_set(effects.reactions, true, library);
  if (!effects.become) return;
  link_name(*effects.become, "archetype", policy.archetypes);
  if (policy.archetypes[effects.become->index].behavior) return;
  throw InputError(
      effects.become->place,
      fmt::format("become: the archetype '{}' has no 'behavior'", effects.become->name));
}

void link_behavior(BehaviorLibrary& library, const std::vector<Behavior*>& behaviors,
                   const Policy& policy) {
  Linker linker(library, policy);
  linker.link_library();
  for (Behavior* behavior : behaviors) linker.link(*behavior);
}

}  // namespace sightline::inline loader
