// Every key of a policy's behaviour, described once. The pieces in body/ describe their own.
// A list of definitions is written as a map by name, and a reference as a name. Where a list of
// references, words or tasks stands, one of them alone may. A task may be written as its `do`.
#pragma once

#include "runtime/behavior/behavior.hpp"
#include "runtime/behavior/script.hpp"
#include "runtime/core/key.hpp"

namespace sightline::inline behavior {

inline constexpr Limits any_share{0, billion};
inline constexpr Limits any_factor{0, thousand* billion};
inline constexpr Limits any_health{1, billion};
inline constexpr Limits span_or_never = any_span.or_word("never");

void visit_keys(Is<TagTest> auto& test, auto&& visit) {
  visit(Key{"any", "At least one of these tags is there."}, test.any);
  visit(Key{"all", "Each of these is."}, test.all);
  visit(Key{"none", "None of these is."}, test.none);
}

void visit_keys(Is<Condition> auto& condition, auto&& visit) {
  visit(Key{"of", "The actor that the next six keys ask about; else the most-aware target."},
        condition.of);
  visit(Key{"aware", "The state is at least this."}, condition.aware);
  visit(Key{"state", "The state is exactly this."}, condition.state);
  visit(Key{"lost_within", "It is lost, and became so less than this long ago.", any_span},
        condition.lost_within);
  visit(Key{"meter", "The meter is at least this.", {0, points(100).count}}, condition.meter);
  visit(Key{"sees", "Whether it is seen."}, condition.sees);
  visit(Key{"within", "Its last known position is at most this far.", any_length},
        condition.within);
  visit(Key{"in_mode_for", "The mode was entered at least this long ago.", any_span},
        condition.in_mode_for);
  visit(Key{"health_below", "The NPC has less than this share of its health.", any_share},
        condition.health_below);
  visit(Key{"threat", "Its threat is at least this.", any_share}, condition.threat);
  visit(Key{"role", "It has this combat role."}, condition.role);
  visit(Key{"group_flees", "Whether its group flees and it has not yet joined in."},
        condition.group_flees);
  visit(Key{"tags", "Its own tags."}, condition.tags);
  visit(Key{"target_tags", "The primary target's, which has none while unseen."},
        condition.target_tags);
  visit(Key{"world_tags", "The world's."}, condition.world_tags);
  visit(Key{"custom", "The game's condition of this name holds."}, condition.custom);
  visit(Key{"any", "At least one of these conditions holds."}, condition.any);
  visit(Key{"none", "None of these conditions holds."}, condition.none);
}

void visit_keys(Is<Effects> auto& effects, auto&& visit) {
  visit(Key{"add_tags", "Tags that the actor gains."}, effects.add_tags);
  visit(Key{"remove_tags", "Tags that it loses, first."}, effects.remove_tags);
  visit(Key{"add_world_tags", "Tags that the world gains."}, effects.add_world_tags);
  visit(Key{"remove_world_tags", "Tags that it loses, first."}, effects.remove_world_tags);
  visit(Key{"add_threat", "Added to the actor's threat.", {-billion, billion}}, effects.add_threat);
  visit(Key{"actions", "Its new action set."}, effects.actions);
  visit(Key{"reactions", "Its new reaction set."}, effects.reactions);
  visit(Key{"become", "Its new archetype, from the next tick."}, effects.become);
  visit(Key{"summon", "The absent actors of this group become active."}, effects.summon);
}

void visit_keys(Is<Task> auto& task, auto&& visit) {
  visit(Key{"do", "The kind of task.", {}, true}, task.kind);
  visit(Key{"for", "It succeeds once it has run so long.", span_or_never}, task.limit);
  visit(Key{"speed", "Replaces `movement.speed`.", body_reach}, task.speed);
  visit(Key{"pause", "Time at each stop, or the quiet time that ends a watch or an incident.",
            any_span},
        task.pause);
  visit(Key{"distance", "How far it flees.", body_reach}, task.distance);
  visit(Key{"query", "The position query that picks where to go."}, task.query);
  visit(Key{"name", "The game's task to run."}, task.custom);
}

void visit_keys(Is<Transition> auto& transition, auto&& visit) {
  visit(Key{"after", "The mode must have one of these statuses."}, transition.after);
  visit(Key{"when", "This must hold."}, transition.when);
  visit(Key{"to", "The first of these modes that may be entered is."}, transition.to);
  visit(Key{"ends", "In place of `to`: the graph ends with this status."}, transition.ends);
}

void visit_keys(Is<GraphVariant> auto& variant, auto&& visit) {
  visit(Key{"tag", "While the NPC has this tag ...", {}, true}, variant.tag);
  visit(Key{"graph", "... this is the subgraph.", {}, true}, variant.graph);
}

void visit_keys(Is<Mode> auto& mode, auto&& visit) {
  visit(Key{"enter", "This must hold for the mode to be entered."}, mode.enter);
  visit(Key{"effects", "What entering it changes."}, mode.effects);
  visit(Key{"tasks", "At most four, which run side by side."}, mode.tasks);
  visit(Key{"graph", "A subgraph that runs beside them."}, mode.graph);
  visit(Key{"variants", "The first that fits replaces `graph`."}, mode.variants);
  visit(Key{"transitions", "The ways out, tried in order."}, mode.transitions);
}

void visit_keys(Is<ModeGraph> auto& graph, auto&& visit) {
  visit(Key{"start", "The first of these modes that may be entered is.", {}, true}, graph.start);
  visit(Key{"transitions", "Tried in every mode, before the mode's own."}, graph.transitions);
  visit(Key{"modes", "The modes, by name.", {}, true}, graph.modes);
}

void visit_action_base_keys(auto& action, auto&& visit) {
  visit(Key{"when", "This must hold for it to be chosen."}, action.when);
  visit(Key{"scorers", "The game's scorers, which multiply its score."}, action.scorers);
  visit(Key{"duration", "How long it runs; at least one tick.", span_or_never}, action.duration);
  visit(Key{"cooldown", "From its end until it may be chosen again.", span_or_never},
        action.cooldown);
  visit(Key{"recovery", "From its end until any attack may be chosen.", any_span}, action.recovery);
  visit(Key{"stamina", "The share of stamina that it needs and spends.", any_share},
        action.stamina);
  visit(Key{"roots", "Whether it keeps the mode's tasks from moving and turning the NPC."},
        action.roots);
  visit(Key{"parries", "Whether it turns away the hits that land while it runs."}, action.parries);
  visit(Key{"interruptible", "Whether a reaction may cut it short."}, action.interruptible);
  visit(Key{"strike", "The blade that it swings."}, action.strike);
  visit(Key{"task", "A task that it runs, and ends with."}, action.task);
  visit(Key{"effects", "What starting it changes."}, action.effects);
}

void visit_keys(Is<Action> auto& action, auto&& visit) {
  visit(Key{"weight", "The base of its score.", any_factor}, action.weight);
  visit(Key{"distance", "A range curve over the distance to the target.", any_length},
        action.distance);
  visit(Key{"angle", "A range curve over the target's angle off the facing.", half_circle},
        action.angle);
  visit(Key{"health", "A range curve over the NPC's share of health.", any_share}, action.health);
  visit(Key{"target_health", "The same for the target, while it is seen.", any_share},
        action.target_health);
  visit(Key{"novelty_cost", "The novelty that each use takes.", any_share}, action.novelty_cost);
  visit(Key{"follows", "Actions of this set after which it has the chain bonus."}, action.follows);
  visit(Key{"only_follows", "Whether it can be chosen only then."}, action.only_follows);
  visit(Key{"needs_sight", "Whether the target must be detected and seen; so unless it reacts."},
        action.needs_sight);
  visit(Key{"defensive", "Whether threat favours it."}, action.defensive);
  visit(Key{"reacts_to", "Makes it a reaction to these."}, action.reacts_to);
  visit(Key{"interrupts", "Whether, as a reaction, it may cut an action short."},
        action.interrupts);
  visit_action_base_keys(action, visit);
}

void visit_keys(Is<ActionSet> auto& set, auto&& visit) {
  visit(Key{"interval", "Time between polls while no action runs.", any_span}, set.interval);
  visit(Key{"novelty_recovery", "Novelty regained in a second.", any_factor}, set.novelty_recovery);
  visit(Key{"chain_bonus", "The factor of a follow-up.", any_factor}, set.chain_bonus);
  visit(Key{"chain_window", "How long after an action's end another follows it.", any_span},
        set.chain_window);
  visit(Key{"defensive_bonus", "The factor of a defensive action under threat.", any_factor},
        set.defensive_bonus);
  visit(Key{"jitter", "Chance moves each score by up to this share.", any_share}, set.jitter);
  visit(Key{"actions", "The actions, by name.", {}, true}, set.actions);
}

void visit_keys(Is<ManagedTask> auto& task, auto&& visit) {
  visit(Key{"score", "Its score when fully recharged.", any_share}, task.score);
  visit(Key{"recharge", "The score grows from 0 over this time since it last ended.", any_span},
        task.recharge);
  visit(Key{"pauses", "Whether the manager waits for its end."}, task.pauses);
  visit_action_base_keys(task, visit);
}

void visit_keys(Is<TaskSet> auto& set, auto&& visit) {
  visit(Key{"interval", "Time between the manager's choices.", any_span}, set.interval);
  visit(Key{"tasks", "The tasks, by name.", {}, true}, set.tasks);
}

void visit_keys(Is<NamedQuery> auto& query, auto&& visit) {
  using Base = std::conditional_t<std::is_const_v<std::remove_reference_t<decltype(query)>>,
                                  const PositionQuery, PositionQuery>;
  visit_keys(static_cast<Base&>(query), visit);
}

void visit_keys(Is<BehaviorLibrary> auto& library, auto&& visit) {
  visit(Key{"graphs", "Mode graphs, by name."}, library.graphs);
  visit(Key{"action_sets", "Sets of actions or of reactions, by name."}, library.action_sets);
  visit(Key{"task_sets", "Sets for the task manager, by name."}, library.task_sets);
  visit(Key{"queries", "Position queries, by name. One named as a preset starts from that."},
        library.queries);
  visit(Key{"roles", "How the places round a target are shared."}, library.roles);
}

void visit_keys(Is<RolePlan> auto& plan, auto&& visit) {
  visit(Key{"actions", "The role's action set, if not the NPC's own."}, plan.actions);
  visit(Key{"preset", "The role's movement preset; by default that of its name."}, plan.preset);
}

void visit_keys(Is<RolePlans> auto& plans, auto&& visit) {
  visit(Key{"attacker", "What it does as an attacker."}, plans.attacker);
  visit(Key{"flanker", "What it does as a flanker."}, plans.flanker);
  visit(Key{"waiter", "What it does as a waiter."}, plans.waiter);
}

void visit_keys(Is<Trigger> auto& trigger, auto&& visit) {
  visit(Key{"when", "Each time that this comes to hold ...", {}, true}, trigger.when);
  visit(Key{"effects", "... these changes are made.", {}, true}, trigger.effects);
}

void visit_keys(Is<Behavior> auto& behavior, auto&& visit) {
  visit(Key{"graph", "Its mode graph. Without one it runs the native loop."}, behavior.graph);
  visit(Key{"actions", "Its action set."}, behavior.actions);
  visit(Key{"reactions", "Its reaction set."}, behavior.reactions);
  visit(Key{"task_set", "In place of `actions`: the set of its task manager."}, behavior.task_set);
  visit(Key{"roles", "With this key it takes a combat role."}, behavior.roles);
  visit(Key{"triggers", "Changes made in any mode, or without a graph."}, behavior.triggers);
  visit(Key{"tags", "The tags that it starts with."}, behavior.tags);
  visit(Key{"health", "The health that it starts with.", any_health}, behavior.health);
  visit(Key{"stamina_recovery", "The share of stamina regained in a second.", any_factor},
        behavior.stamina_recovery);
  visit(Key{"aggression", "Multiplies the score of its attacks.", any_factor}, behavior.aggression);
  visit(Key{"window", "How long one draw of score jitter lasts.", any_span.above_zero()},
        behavior.window);
  visit(Key{"preset", "How it moves in a fight while it has no role."}, behavior.preset);
  visit(Key{"movement", "How it walks and turns."}, behavior.movement);
  visit(Key{"footwork", "Changes to the movement presets."}, behavior.footwork);
  visit(Key{"threat", "How it feels being watched."}, behavior.threat);
}

// An actor's `behavior` in a scenario.
void visit_keys(Is<AgentSettings> auto& settings, auto&& visit) {
  visit(Key{"health", "Replaces its archetype's; 100 without one.", any_health}, settings.health);
  visit(Key{"tags", "Tags beside its archetype's."}, settings.tags);
  visit(Key{"group", "The group with which it flees."}, settings.group);
  visit(Key{"patrol", "The stops of its round, in order: positions, or `{at, wait, facing}`."},
        settings.patrol);
}

}  // namespace sightline::inline behavior
