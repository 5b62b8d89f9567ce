// Seeded scenarios in which everything moves, scaled to a policy's ranges and delays.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "harness/level/level_reader.hpp"
#include "harness/scenario/features.hpp"
#include "runtime/core/random.hpp"

namespace sightline::inline cmd_certify {

// What is rare in usual play gets a run in which it is common.
enum class PlayTheme : std::uint8_t { usual, factions, melee, cover };

struct PlayPlan {
  std::string name;
  std::uint32_t archetype = 0;  // Of most of the observers.
  std::uint32_t seed = 0;
  std::int64_t observers = 0;
  std::int64_t targets = 0;
  std::int64_t cycles = 0;  // How often a target could be detected and forgotten in it.
  PlayTheme theme = PlayTheme::usual;
};

// None for an archetype that watches for no team.
std::vector<PlayPlan> plan_random_play(const Policy& policy, std::uint32_t seed);

// The first team whose members that archetype watches for.
std::optional<std::string> watched_team(const Policy& policy, const Archetype& archetype);

// A choice is made in a statement of its own or inside braces, where C++ fixes the order.
class PlayGenerator {
 public:
  PlayGenerator(const std::shared_ptr<const Policy>& policy, const PlayPlan& plan);

  // Its level lacks the navmesh: see play_level.hpp.
  Scenario generate();

 private:
  // Two actors are near each other from then on. Walls, volumes and stimuli are put there.
  struct Meeting {
    Nanoseconds time;
    ActorId observer;
    ActorId other;
  };

  // play_generator.cpp
  void measure_policy();
  void add_actors();
  Body random_body(Body body);
  // play_motion.cpp
  void patrol(ActorId observer, Point home);
  void turn_about(Motion& motion, Nanoseconds from, Nanoseconds to);
  void intrude(ActorId target);
  Point spot_near(ActorId observer, Nanoseconds time);
  Nanoseconds travel(Motion& motion, Point goal);
  // play_stimuli.cpp
  void add_noise(const Meeting& meeting);
  void add_volley(const Meeting& meeting);
  void add_damage(const Meeting& meeting);
  void add_cue(const Meeting& meeting);
  void add_absence(const Meeting& meeting);
  void add_factions();
  // play_obstacles.cpp
  void add_obstacles();
  void add_sheet(Mesh& mesh);
  void add_wall(LevelRecipe& recipe, std::size_t first_box);
  void add_volume();
  void add_cover(VolumeKind kind, Point foot, Feature feature);
  void add_covers();
  Point spot_between(const Meeting& meeting);
  std::string random_layer();
  TimeSpans random_spans();

  // From `low` to `high` hundredths of it.
  template <class Unit>
  Quantity<Unit> share(Quantity<Unit> whole, std::int64_t low, std::int64_t high) {
    return {whole.count / thousand * dice_.between(low * 10, high * 10)};
  }
  template <class Items>
  auto any_of(const Items& items) {
    return items.begin()[dice_.between(0, std::ssize(items) - 1)];
  }
  template <class Item>
  Item any_of(std::initializer_list<Item> items) {
    return any_of<std::initializer_list<Item>>(items);
  }
  // To the millimetre, and level where a navmesh is walked.
  Point offset(Micrometres length, Millidegrees bearing, Millidegrees elevation) const;
  Point any_offset(Micrometres length);
  // Some whole milliseconds, but at least one.
  Nanoseconds span(Nanoseconds whole, std::int64_t low, std::int64_t high);
  // Within the run.
  Nanoseconds time_after(const Meeting& meeting);
  Pose pose_at(ActorId actor, Nanoseconds time) const;

  PlayPlan plan_;
  const Archetype& archetype_;
  Random dice_;
  Scenario scenario_;

  std::vector<Micrometres> ranges_;  // Rising.
  Micrometres spacing_;              // Of the observers.
  Nanoseconds time_to_detect_;
  Nanoseconds time_to_forget_;
  bool on_navmesh_ = false;
  Point centre_;

  std::vector<ActorId> observers_;
  std::vector<ActorId> targets_;
  std::vector<Meeting> meetings_;
};

}  // namespace sightline::inline cmd_certify
