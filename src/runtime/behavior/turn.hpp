// One actor's turn on one tick, and the systems that take part in it.
#pragma once

#include <optional>
#include <vector>

#include "runtime/behavior/behavior.hpp"
#include "runtime/behavior/decision.hpp"
#include "runtime/behavior/state.hpp"

namespace sightline::inline behavior {

// What the turns of a tick share. The only other actors in it are those of one's own side.
struct SharedState {
  Terrain terrain;
  GroupIndex groups;
  GroupIndex teammates;
  std::vector<Point> friends;  // Working memory.
  std::vector<BehaviorEvent> events;
  Decisions decisions;
  std::vector<GroupId> summoned;
};

struct Turn {
  const BehaviorLibrary& library;
  const Extensions& extensions;
  const Behavior& behavior;
  Agent& agent;
  WorldState& world;
  SharedState& shared_state;
  DecisionContext context;
  Micrometres eye;
  std::optional<GroupId> team;  // In SharedState::teammates, if it keeps clear of them.
  Random random{0};
  bool movement_taken = false;
  bool travelled = false;
  bool acted = false;
  bool looks_at_target = false;

  Ticks now() const { return context.now; }
  Moment moment() const { return {context.rate, context.now}; }
  Ticks ticks(Nanoseconds span) const { return context.rate.ticks_up(span); }
  const TargetBelief* target() const { return context.knows.target; }
  ActorId target_id() const { return target() != nullptr ? target()->target : nobody; }
  const ActionBase* running_action() const {
    return agent.running ? library.actions[agent.running->action] : nullptr;
  }
  // Time in a mode is that in the innermost.
  bool holds(const Condition& condition) const {
    const Ticks entered = agent.modes.empty() ? agent.added_on : agent.modes.back().entered;
    return sightline::holds(condition, context, extensions, now() - entered);
  }
  template <class What>
  void report(const What& what, ActorId target = nobody) {
    shared_state.events.push_back({now(), context.actor, target, what});
  }
};

inline std::uint64_t seed_from(std::string_view name, std::uint64_t seed) {
  for (const char letter : name) seed = Random(seed).next() ^ static_cast<unsigned char>(letter);
  return Random(seed).next();
}

// think.cpp: the order of a turn.
// Completes a context of which the time, the actor and its knowledge are given.
void build_context(Turn& turn);
void take_turn(Turn& turn, Stimuli stimuli);
// In place of a turn: ends whatever the actor was doing.
void stop_everything(Turn& turn);
void apply(const Effects& effects, Turn& turn);
void apply_to_world(const Effects& effects, const BehaviorLibrary& library, WorldState& world,
                    Ticks now, std::vector<BehaviorEvent>& events);
// Takes up what an archetype starts with.
void adopt(const Behavior& behavior, Agent& agent);
// Leaves what the next archetype's behaviour does not share, and adopts that.
void change_behavior(Turn& turn, const Behavior& next);

// modes.cpp: the mode graph.
ModePath mode_path(const BehaviorLibrary& library, const Agent& agent);
void follow_transitions(Turn& turn);
void run_modes(Turn& turn);
void leave_graph(Turn& turn);

// tasks.cpp
// Does nothing once the task has succeeded or failed.
void run_task(const Task& task, TaskState& state, Turn& turn);
void cancel_task(const Task& task, TaskState& state, Turn& turn);

// posture.cpp
void settle_body(Turn& turn);

// task_context.cpp
void stop_travel(Turn& turn);

// running_actions.cpp: running what was chosen.
const ActionRecord* record_of(const Agent& agent, const ActionBase& action);
// It interrupts whatever is running.
void start_action(const ActionBase& action, Chooser by, const Factors& factors,
                  Billionths novelty_left, Turn& turn);
void end_action(Turn& turn, bool interrupted);
void run_action_task(Turn& turn);

// utility.cpp
// Polls the action set, or runs the task manager; once a turn.
void act(Turn& turn);
void react(Turn& turn, Stimuli stimuli);

}  // namespace sightline::inline behavior
