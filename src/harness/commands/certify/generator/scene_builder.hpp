// Builds a Scenario on whole ticks, round an observer that stands at the origin.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "harness/level/level_reader.hpp"
#include "harness/scenario/scenario.hpp"

namespace sightline::inline cmd_certify {

// A position, as seen from the origin.
struct Spot {
  Micrometres distance;
  Millidegrees bearing;
  Micrometres height;

  Point point() const;
};

// Until `build`, actors have their ids in the order in which they were added.
struct SceneBuilder {
  static constexpr ActorId npc = 0;  // The observer under test.
  static constexpr ActorId first_target = 1;

  // The policy must outlive all that is built.
  SceneBuilder(const Policy& policy, std::string topic, std::string description);

  // With an archetype of the policy it observes, and has that body.
  ActorId add_actor(std::string name, std::string team, const Spot& spot,
                    const Archetype* archetype = nullptr);
  // On its archetype's team, and facing away from the origin.
  ActorId add_observer(std::string name, const Archetype& archetype, const Spot& spot);
  ActorSpec& spec(ActorId actor) { return scenario.actors[actor].spec; }
  Motion& motion(ActorId actor) { return scenario.actors[actor].motion; }

  void set_point_heights(ActorId actor, const std::vector<Micrometres>& heights);
  // A stance that its archetype lacks has the eye and the points that it has when standing.
  void set_stance(ActorId actor, const std::string& stance);
  void set_light(ActorId actor, Billionths light);

  // Replaces the keyframes from that tick on.
  void jump(ActorId actor, Ticks tick, const Spot& spot);
  // Walks to and fro on the line to the origin, no farther out than `spot`.
  void pace(ActorId actor, const Spot& spot, Ticks until, MicrometresPerSecond speed);
  Ticks last_move(ActorId actor) const;

  // Sounds `count` times on the one tick, which must not be tick 0 if that is more than once.
  RepeatedNoise& add_noise(ActorId source, Ticks tick, Point at, std::int64_t count = 1);
  Damage& add_hit(ActorId source, Ticks tick, ActorId victim = npc);

  // A tick past the longest scenario has a time just past it.
  Nanoseconds time_of(Ticks tick) const;

  // Its level is a recipe without a floor: see scene_level.hpp.
  Scenario build() const;

  std::string topic;
  Ticks last_tick;
  Scenario scenario;
  std::vector<Box> walls;
  std::vector<NavLink> links;
  // What each target that is added starts with.
  std::string target_stance{standing_stance};
  Billionths target_light = factor_one;
  // The least alertness of the observer, which a decoy on this team and spot keeps up.
  State alertness = State::unknown;
  std::string decoy_team;
  Spot decoy_spot;
};

}  // namespace sightline::inline cmd_certify
