// All that behaviour must remember between ticks, as plain data.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "runtime/behavior/action.hpp"
#include "runtime/behavior/body/footwork.hpp"
#include "runtime/behavior/body/groups.hpp"
#include "runtime/behavior/body/threat.hpp"
#include "runtime/behavior/script.hpp"

namespace sightline::inline behavior {

struct TaskState {
  TaskStatus status = TaskStatus::running;
  Ticks started;
  std::optional<Ticks> paused;  // Since when it has stood at a stop.
  std::optional<Point> goal;
  bool blocked = false;
  Point anchor;                        // The last known position that it set out from.
  Millidegrees heading;                // Of a flight; the facing as a pause began.
  std::uint64_t stimulus_version = 0;  // The stimulus version that it has answered.
  TaskMemory memory{};
};

struct ActiveMode {
  std::uint32_t graph = 0;
  std::uint32_t mode = 0;
  Ticks entered;
  std::optional<std::uint32_t> subgraph;
  TaskStatus subgraph_status = TaskStatus::running;
  std::array<TaskState, most_tasks> tasks;
};

struct RunningAction {
  std::uint32_t action = 0;
  Chooser by = Chooser::utility;
  ActorId target = nobody;
  Ticks started;
  TaskState task;
};

// Of an action that the actor has done.
struct ActionRecord {
  std::uint32_t action = 0;
  Ticks started;
  std::optional<Ticks> ended;
  Billionths novelty = full_share;  // Just after it started.
};

// One actor. Those without behaviour have one too, for their health, tags and scripted attacks.
struct Agent {
  bool exists = false;
  bool scripted = false;
  std::optional<std::uint32_t> archetype;  // The one whose behaviour it has adopted.
  std::uint64_t seed = 0;
  Ticks added_on;
  std::optional<GroupId> group;
  std::vector<PatrolStop> patrol;
  Pose post;

  Pose before;  // On the last tick.
  Pose pose;    // For the next, once it has taken its turn.
  std::int64_t full_health = 0;
  std::int64_t health = 0;
  Billionths stamina = full_share;  // As it last spent some.
  Ticks stamina_spent_on;
  ThreatState threat;
  Tags tags;

  std::uint64_t stimulus_version = 0;
  Stimuli stimuli;  // For the next tick.
  TargetObservation observed;
  // How far above its target's feet it looks, if not as high as its own eye.
  std::optional<Micrometres> target_height;
  std::vector<ActorId> seen_dead;  // Sorted.

  std::vector<ActiveMode> modes;  // The outermost first.
  std::uint64_t triggers_holding = 0;
  std::optional<std::uint32_t> becomes;  // An archetype, when this tick's turn is over.
  CombatRole role = CombatRole::none;
  ActorId role_target = nobody;

  std::optional<std::uint32_t> actions;
  std::optional<std::uint32_t> reactions;
  std::optional<RunningAction> running;
  std::vector<ActionRecord> records;
  std::optional<std::uint32_t> last_finished;  // The last action, unless that was interrupted.
  Ticks next_poll;
  Ticks recovered_on;
  HitLog hits;

  MoveState move;
  FootworkState footwork;
  std::optional<Point> travelling_to;
  bool blocked = false;
  std::uint32_t patrol_stop = 0;
  std::optional<Ticks> last_fled;
};

struct FleeGroup {
  std::string name;
  FleeState flee;
  Ticks alarmed_on;  // The start of its last incident.
};

// What all actors share.
struct WorldState {
  Tags tags;
  std::vector<FleeGroup> groups;  // By GroupId.
};

struct BehaviorSystemState {
  WorldState world;
  std::vector<Agent> agents;      // By actor id.
  std::vector<BehaviorCue> cues;  // By time, and then in the order reported.
};

}  // namespace sightline::inline behavior
