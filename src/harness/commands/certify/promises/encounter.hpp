// A small scenario in the making: one observer at the origin, and one target along +X.
#pragma once

#include <optional>
#include <string>

#include "harness/commands/certify/generator/scene_builder.hpp"
#include "harness/trace/requirements/sight_bounds.hpp"

namespace sightline::inline cmd_certify {

// Where and how the target shows itself.
struct TargetPose {
  Micrometres distance;
  Millidegrees bearing;
  MicrometresPerSecond speed;  // It paces to and fro ...
  bool paces_inwards = false;  // ... on this side of the distance.
  Billionths light = factor_one;
  std::string stance{standing_stance};
};

// Where the sight gains most, farther than `beyond`.
TargetPose best_pose(const SightPolicy& sight, Micrometres beyond);

class Encounter {
 public:
  static constexpr ActorId npc = SceneBuilder::npc;
  static constexpr ActorId target = SceneBuilder::first_target;
  static constexpr Ticks longest{400'000};

  // With `acts`, behaviour runs, though it moves nobody.
  Encounter(const Policy& policy, const Archetype& archetype, const std::string& target_team,
            bool acts);

  const Archetype& archetype() const { return scene_.scenario.archetype_of(npc); }
  TickRate rate() const { return scene_.scenario.tick_rate(); }
  SceneBuilder& scene() { return scene_; }

  // From `from` on. The target is absent, and so hidden from every sense, until it is shown.
  void place(const TargetPose& pose, Ticks from);
  void show(Ticks from, Ticks until = never_ticks);
  // Has a decoy keep the observer at least so alert. Gives the first tick on which it is, and on
  // which the target can have a speed.
  Ticks raise_alertness(State alertness);

  // With nothing after this tick. Absent if no file could state it.
  std::optional<Scenario> until(Ticks last) const;

 private:
  void add_path(SceneBuilder& scene) const;

  SceneBuilder scene_;
  std::vector<std::pair<Ticks, TargetPose>> poses_;
};

// The ticks that it takes to lose a target from a full meter, the last included.
Ticks release_time(const Archetype& archetype, TickRate rate);
// The first tick from this one on which the sight samples.
Ticks next_sample(Ticks tick, const SightPolicy* sight, TickRate rate);

}  // namespace sightline::inline cmd_certify
