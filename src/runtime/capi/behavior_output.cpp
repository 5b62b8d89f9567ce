#include "runtime/capi/behavior_output.hpp"

#include <algorithm>
#include <cstddef>
#include <set>

#include "runtime/capi/arguments.hpp"
#include "runtime/capi/results.hpp"

namespace sightline::inline capi {
namespace {

// The header's numbers are frozen. The conversions lean on ours being in step with them.
static_assert(static_cast<int>(CombatRole::waiter) == SIGHTLINE_ROLE_WAITER);
static_assert(static_cast<int>(TaskStatus::failed) == SIGHTLINE_TASK_FAILED);
static_assert(static_cast<int>(Chooser::script) == SIGHTLINE_CHOSEN_BY_CUE);
static_assert(static_cast<int>(Travel::stopped) == SIGHTLINE_TRAVEL_STOPPED);
static_assert(deepest_graph == std::extent_v<decltype(sightline_mode::names)>);
static_assert(sizeof(TaskMemory) == sizeof(sightline_task_call::memory));

double plain_number(Billionths value) {
  return static_cast<double>(value.count) / billion;
}

// Behaviour's names are views of whole strings, so they end as C expects.
const char* name_or_null(std::string_view name) {
  return name.empty() ? nullptr : name.data();
}

sightline_mode mode_for_game(const ModePath& path) {
  sightline_mode mode{};
  std::transform(path.names.begin(), path.names.end(), mode.names, name_or_null);
  return mode;
}

sightline_pose pose_for_game(const Pose& pose) {
  return {to_game(pose.feet), from_thousandths(pose.facing.count),
          from_thousandths(pose.pitch.count)};
}

// What a callback is given, and what sightline_knows_tag finds behind that.
struct CallbackContext {
  CallbackContext(const DecisionContext& decision, const sightline_world& world)
      : context(decision), library(world.behavior_system->library()) {
    const SimulationState& state = world.simulation->state();
    shown = {this,
             context.now.count,
             to_game(context.actor, state),
             pose_for_game(context.pose),
             plain_number(context.health),
             plain_number(context.stamina),
             from_thousandths(context.speed.count),
             plain_number(context.aggression),
             plain_number(context.threat),
             static_cast<sightline_role>(context.role),
             context.group_flees,
             context.knows.stimulus_version,
             context.window};
    const TargetBelief* target = context.knows.target;
    if (target == nullptr) return;
    shown.target = to_game(target->target, state);
    shown.state = static_cast<sightline_state>(target->state);
    shown.line_of_sight = context.line_of_sight;
    shown.meter = from_thousandths(target->meter.count);
    shown.last_known = to_game(*target->last_known);
    shown.age_ns = context.rate.time(target->age).count;
    shown.distance = from_thousandths(context.distance.count);
    shown.angle = from_thousandths(context.angle.count);
  }
  CallbackContext(const CallbackContext&) = delete;
  CallbackContext& operator=(const CallbackContext&) = delete;

  const DecisionContext& context;
  const BehaviorLibrary& library;
  sightline_context shown{};
};

// A point out of bounds stands for any that the model cannot hold, and fails the task.
std::optional<Point> requested_point(bool wanted, const sightline_vec3& at) {
  if (!wanted) return std::nullopt;
  try {
    return point_from(at, "a task's point");
  } catch (const Refusal&) {
    return Point{max_coordinate.count + 1};
  }
}

TaskStatus call_task(const sightline_extension& game, const CallbackContext& callback,
                     TaskCall& call) {
  sightline_task_call shown{call.elapsed.count, call.cancelled};
  std::copy(call.memory.begin(), call.memory.end(), shown.memory);
  const sightline_task_status status = game.task(game.user_data, &callback.shown, &shown);
  std::copy_n(shown.memory, call.memory.size(), call.memory.begin());
  call.go_to = requested_point(shown.goes, shown.go_to);
  call.look_at = requested_point(shown.looks, shown.look_at);
  if (status == SIGHTLINE_TASK_RUNNING) return TaskStatus::running;
  return status == SIGHTLINE_TASK_SUCCEEDED ? TaskStatus::succeeded : TaskStatus::failed;
}

struct BehaviorEventFiller {
  sightline_behavior_event& result;

  sightline_behavior_event_kind operator()(const ModeChanged& change) const {
    result.from_mode = mode_for_game(change.from);
    result.to_mode = mode_for_game(change.to);
    return SIGHTLINE_BEHAVIOR_MODE;
  }
  sightline_behavior_event_kind operator()(const ActionStarted& start) const {
    const Factors& of = start.factors;
    result.name = name_or_null(start.action);
    result.chooser = static_cast<sightline_chooser>(start.by);
    result.factors = {plain_number(of.weight),  plain_number(of.distance), plain_number(of.angle),
                      plain_number(of.health),  plain_number(of.novelty),  plain_number(of.chain),
                      plain_number(of.runtime), plain_number(of.jitter),   plain_number(of.score)};
    return SIGHTLINE_BEHAVIOR_ACTION_STARTED;
  }
  sightline_behavior_event_kind operator()(const ActionEnded& end) const {
    result.name = name_or_null(end.action);
    result.interrupted = end.interrupted;
    return SIGHTLINE_BEHAVIOR_ACTION_ENDED;
  }
  sightline_behavior_event_kind operator()(const RoleChanged& change) const {
    result.from_role = static_cast<sightline_role>(change.from);
    result.to_role = static_cast<sightline_role>(change.to);
    return SIGHTLINE_BEHAVIOR_ROLE;
  }
  sightline_behavior_event_kind operator()(const HitLanded& hit) const {
    result.name = name_or_null(hit.action);
    result.damage = hit.damage;
    result.health = hit.health;
    result.parried = hit.parried;
    return SIGHTLINE_BEHAVIOR_HIT;
  }
  sightline_behavior_event_kind operator()(const TravelChanged& change) const {
    result.travel = static_cast<sightline_travel>(change.travel);
    result.at = to_game(change.at);
    result.goal = to_game(change.goal);
    return SIGHTLINE_BEHAVIOR_TRAVEL;
  }
  sightline_behavior_event_kind operator()(const TagChanged& change) const {
    result.name = name_or_null(change.tag);
    result.added = change.added;
    return SIGHTLINE_BEHAVIOR_TAG;
  }
  sightline_behavior_event_kind operator()(const ArchetypeSwapped& swap) const {
    result.name = name_or_null(swap.to);
    return SIGHTLINE_BEHAVIOR_ARCHETYPE;
  }
};

}  // namespace

BehaviorSystem& behavior_system_of(const sightline_world& world) {
  if (!world.behavior_system) throw Refusal("start behaviour first", SIGHTLINE_WRONG_TIME);
  return *world.behavior_system;
}

ActorId agent_from(sightline_actor actor, const sightline_world& world, const char* name) {
  const BehaviorSystem& behavior_system = behavior_system_of(world);
  const SimulationState& state = world.simulation->state();
  const ActorId id = actor_from(actor, state, name);
  if (behavior_system.has_agent(id)) return id;
  throw Refusal(std::string(name) + ": '" + state.actors[id].spec.name + "' is not enlisted");
}

BehaviorRegistry registry_of(std::span<const sightline_extension> extensions,
                             const sightline_world& world) {
  BehaviorRegistry registry;
  std::set<std::string> names;
  for (const sightline_extension& game : extensions) {
    const std::string name = name_from(game.name, "an extension's name");
    if (!names.insert(name).second) throw Refusal("two extensions are named '" + name + "'");
    if (game.condition != nullptr) {
      registry.conditions[name] = [game, &world](const DecisionContext& context) {
        const CallbackContext callback(context, world);
        return game.condition(game.user_data, &callback.shown);
      };
    }
    if (game.scorer != nullptr) {
      registry.scorers[name] = [game, &world](const DecisionContext& context,
                                              std::string_view action) {
        const CallbackContext callback(context, world);
        const double score = game.scorer(game.user_data, &callback.shown, name_or_null(action));
        return factor_from(score > 0 ? std::min(score, plain_number(highest_score)) : 0,
                           {0, highest_score.count}, "a score");
      };
    }
    if (game.task != nullptr) {
      registry.tasks[name] = [game, &world](const DecisionContext& context, TaskCall& call) {
        return call_task(game, CallbackContext(context, world), call);
      };
    }
  }
  return registry;
}

void step_behavior(sightline_world& world) {
  BehaviorSystem& behavior_system = *world.behavior_system;
  behavior_system.step();
  const SimulationState& state = world.simulation->state();
  for (ActorId actor = 0; actor < state.actors.size(); ++actor) {
    if (behavior_system.drives(actor))
      world.simulation->set_pose(actor, behavior_system.pose(actor));
  }
  for (const BehaviorEvent& event : behavior_system.events()) {
    sightline_behavior_event& result = world.behavior_events.emplace_back(sightline_behavior_event{
        event.tick.count, to_game(event.actor, state), to_game(event.target, state)});
    result.kind = std::visit(BehaviorEventFiller{result}, event.what);
  }
}

}  // namespace sightline::inline capi

using namespace sightline;

bool sightline_knows_tag(const sightline_context* context, sightline_tag_holder holder,
                         const char* tag) {
  if (context == nullptr || context->internal == nullptr || tag == nullptr) return false;
  const CallbackContext& callback = *static_cast<const CallbackContext*>(context->internal);
  const DecisionContext& known = callback.context;
  const std::optional<std::uint32_t> index = find_definition(callback.library.tags, tag);
  if (!index) return false;
  if (holder == SIGHTLINE_TAGS_OF_SELF) return known.tags.has(*index);
  if (holder == SIGHTLINE_TAGS_OF_WORLD) return known.world_tags.has(*index);
  return holder == SIGHTLINE_TAGS_OF_TARGET && known.knows.observed != nullptr &&
         known.knows.observed->tags.has(*index);
}

sightline_status sightline_get_conduct(const sightline_world* world, sightline_actor actor,
                                       sightline_conduct* conduct, size_t size) {
  return inspect(world, [&](const Simulation& simulation) {
    const ActorId id = agent_from(actor, *world, "actor");
    const BehaviorSystem& behavior_system = *world->behavior_system;
    copy_out(
        sightline_conduct{
            behavior_system.drives(id), pose_for_game(simulation.state().poses[id]),
            mode_for_game(behavior_system.mode(id)), name_or_null(behavior_system.action(id)),
            static_cast<sightline_role>(behavior_system.role(id)), behavior_system.health(id)},
        conduct, size);
  });
}

size_t sightline_behavior_event_count(const sightline_world* world) {
  return world != nullptr && !world->broken ? world->behavior_events.size() : 0;
}

sightline_status sightline_get_behavior_event(const sightline_world* world, size_t index,
                                              sightline_behavior_event* event, size_t size) {
  return inspect(world, [&](const Simulation& /*simulation*/) {
    behavior_system_of(*world);
    if (index >= world->behavior_events.size()) {
      throw Refusal("there is no behaviour event " + std::to_string(index));
    }
    copy_out(world->behavior_events[index], event, size);
  });
}
