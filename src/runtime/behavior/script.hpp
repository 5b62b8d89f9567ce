// What a scenario or a game tells the behaviour layer.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/behavior/registry.hpp"

namespace sightline::inline behavior {

struct PatrolStop {
  Point at;
  std::optional<Nanoseconds> wait;  // In place of the task's pause.
  std::optional<Millidegrees> facing;
};

// What is particular to one actor.
struct AgentSettings {
  bool scripted = false;  // The caller moves it. With behaviour it still decides and acts.
  std::optional<std::int64_t> health;
  std::vector<NameRef> tags;
  std::optional<std::string> group;
  std::vector<PatrolStop> patrol;
};

// It happens on the first tick at or after its time that has not yet run.
struct BehaviorCue {
  Nanoseconds time;
  ActorId actor = nobody;  // Needed for all but the world's tags.
  ActorId hits = nobody;
  std::int64_t damage = 10;
  ActorId parries = nobody;
  std::optional<std::uint32_t> performs;  // An action's id.
  Effects effects;
};

struct BehaviorScript {
  std::vector<NameRef> world_tags;
  BehaviorRegistry registry;
  std::vector<AgentSettings> agents;  // By actor id.
  std::vector<BehaviorCue> cues;
};

}  // namespace sightline::inline behavior
