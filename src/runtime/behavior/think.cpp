// The order of one actor's turn, and the changes that take no time.
#include <algorithm>
#include <utility>

#include "runtime/behavior/turn.hpp"

namespace sightline::inline behavior {
namespace {

std::optional<std::uint32_t> index_of(const std::optional<NameRef>& reference) {
  return reference ? std::optional(reference->index) : std::nullopt;
}

template <class Report>
void set_tags(const std::vector<NameRef>& names, bool wanted, Tags& tags,
              const BehaviorLibrary& library, const Report& report) {
  for (const NameRef& tag : names) {
    if (tags.has(tag.index) == wanted) continue;
    tags.flip(tag.index);
    report(TagChanged{library.tags[tag.index].name, wanted});
  }
}

void update_threat(Turn& turn) {
  const TargetObservation* observed = turn.context.knows.observed;
  step_threat(turn.behavior.threat, turn.agent.threat,
              observed != nullptr ? std::optional(observed->pose) : std::nullopt,
              turn.context.pose.feet, turn.context.rate);
  turn.context.threat = threat_level(turn.agent.threat, turn.context.rate);
}

void fire_triggers(Turn& turn) {
  const std::uint64_t held = std::exchange(turn.agent.triggers_holding, 0);
  std::uint64_t bit = 1;
  for (const Trigger& trigger : turn.behavior.triggers) {
    if (turn.holds(trigger.when)) {
      turn.agent.triggers_holding |= bit;
      if ((held & bit) == 0) apply(trigger.effects, turn);
    }
    bit <<= 1;
  }
}

void run_living(Turn& turn, Stimuli stimuli) {
  const Agent& agent = turn.agent;
  if (agent.running && turn.now() - agent.running->started >=
                           std::max(Ticks{1}, turn.ticks(turn.running_action()->duration))) {
    end_action(turn, false);
  }
  react(turn, stimuli);
  if (turn.behavior.graph) follow_transitions(turn);
  run_action_task(turn);
  if (turn.behavior.graph) {
    run_modes(turn);
  } else {
    static const Task native_loop{.kind = TaskKind::fight};
    TaskState state;
    run_task(native_loop, state, turn);
  }
  // Nobody would ever replace the task of a manager that no longer runs.
  if (!turn.acted && agent.running && agent.running->by == Chooser::manager) end_action(turn, true);
}

}  // namespace

void build_context(Turn& turn) {
  const Agent& agent = turn.agent;
  DecisionContext& context = turn.context;
  context.pose = agent.pose;
  if (const TargetBelief* target = turn.target()) {
    const Point feet = agent.pose.feet;
    const Point at = *target->last_known;
    context.distance = distance(feet, at);
    if (feet.x != at.x || feet.z != at.z) {
      const Millidegrees off = turn_between(agent.pose.facing, bearing_to(feet, at));
      context.angle = std::max(off, -off);
    }
    context.line_of_sight = target->seen;
  }
  context.health = portion(agent.health, agent.full_health);
  context.stamina =
      agent.stamina + accrued(turn.behavior.stamina_recovery, turn.now() - agent.stamina_spent_on,
                              context.rate, full_share - agent.stamina);
  const std::int64_t stepped = square_root(squared_length(agent.pose.feet - agent.before.feet));
  context.speed = {divide_nearest(stepped * context.rate.per_second, thousand)};
  context.aggression = turn.behavior.aggression;
  context.threat = threat_level(agent.threat, context.rate);
  context.role = agent.role;
  if (agent.group) {
    const FleeGroup& flee_group = turn.world.groups[*agent.group];
    context.group_flees = flee_group.alarmed_on < turn.now() &&
                          turn.now() < flee_group.flee.calm_from &&
                          !(agent.last_fled && *agent.last_fled >= flee_group.alarmed_on);
  }
  context.tags = agent.tags;
  context.window = turn.now().count / turn.ticks(turn.behavior.window).count;
  // Each tick has its own stream, so what one tick draws cannot shift a later one.
  turn.random = Random(agent.seed ^ Random(static_cast<std::uint64_t>(turn.now().count)).next());
  turn.movement_taken = agent.scripted;
}

void take_turn(Turn& turn, Stimuli stimuli) {
  cross_link(turn.agent.move, turn.agent.pose.feet, turn.shared_state.terrain);
  update_threat(turn);
  fire_triggers(turn);
  if (turn.agent.health == 0) return stop_everything(turn);
  run_living(turn, stimuli);
  if (!turn.travelled) stop_travel(turn);
  settle_body(turn);
  if (!in_bounds(turn.agent.pose.feet)) turn.agent.pose.feet = turn.context.pose.feet;
}

void stop_everything(Turn& turn) {
  if (turn.agent.running) end_action(turn, true);
  leave_graph(turn);
  stop_travel(turn);
}

void apply_to_world(const Effects& effects, const BehaviorLibrary& library, WorldState& world,
                    Ticks now, std::vector<BehaviorEvent>& events) {
  const auto report = [&](TagChanged change) { events.push_back({now, nobody, nobody, change}); };
  set_tags(effects.remove_world_tags, false, world.tags, library, report);
  set_tags(effects.add_world_tags, true, world.tags, library, report);
}

void apply(const Effects& effects, Turn& turn) {
  Agent& agent = turn.agent;
  const auto report = [&](TagChanged change) { turn.report(change); };
  set_tags(effects.remove_tags, false, agent.tags, turn.library, report);
  set_tags(effects.add_tags, true, agent.tags, turn.library, report);
  turn.context.tags = agent.tags;
  apply_to_world(effects, turn.library, turn.world, turn.now(), turn.shared_state.events);
  add_threat(agent.threat, effects.add_threat, turn.context.rate);
  turn.context.threat = threat_level(agent.threat, turn.context.rate);
  if (effects.actions) agent.actions = effects.actions->index;
  if (effects.reactions) agent.reactions = effects.reactions->index;
  if (effects.become) agent.becomes = effects.become->index;
  for (GroupId group = 0; effects.summon && group < turn.world.groups.size(); ++group) {
    if (turn.world.groups[group].name == *effects.summon)
      turn.shared_state.summoned.push_back(group);
  }
}

void adopt(const Behavior& behavior, Agent& agent) {
  agent.actions = index_of(behavior.actions);
  agent.reactions = index_of(behavior.reactions);
  agent.triggers_holding = 0;
  agent.tags.add(behavior.tags);
}

void change_behavior(Turn& turn, const Behavior& next) {
  Agent& agent = turn.agent;
  if (index_of(next.graph) != index_of(turn.behavior.graph)) leave_graph(turn);
  if (agent.running && agent.running->by == Chooser::manager &&
      index_of(next.task_set) != index_of(turn.behavior.task_set)) {
    end_action(turn, true);
  }
  set_tags(next.tags, true, agent.tags, turn.library,
           [&](TagChanged change) { turn.report(change); });
  agent.stamina = turn.context.stamina;
  agent.stamina_spent_on = turn.now();
  adopt(next, agent);
}

}  // namespace sightline::inline behavior
