#include "harness/commands/explore/npc_variation.hpp"

#include <optional>

#include "harness/commands/explore/editing.hpp"
#include "harness/commands/explore/ground.hpp"
#include "harness/scenario/play/replay.hpp"
#include "runtime/behavior/script.hpp"

namespace sightline::inline cmd_explore {
namespace {

Nanoseconds any_moment(const Scenario& run, Random& random) {
  return milliseconds(random.between(0, run.duration.count / million / 10) * 10);
}

// Where somebody can stand near the point. That may be round a corner, or up a stair.
std::optional<Point> spot_near(const Level& level, Point centre, Random& random) {
  constexpr int attempts = 12;
  constexpr std::int64_t centimetres = 800;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    const Point at = centre + Point{random.between(-centimetres, centimetres) * 10'000, 0,
                                    random.between(-centimetres, centimetres) * 10'000};
    if (!in_bounds(at)) continue;
    std::optional<Point> spot;
    if (!level.navmesh) {
      const Point way = at - centre;
      const auto corner = walk_towards(level, centre, centre + Point{-way.z, 0, way.x});
      spot = walk_towards(level, corner.value_or(centre), at);
    } else if (const auto floor = level.navmesh->floor_at(at, metres(4))) {
      spot = feet_at(level, floor->at);
    }
    if (spot) return spot;
  }
  return std::nullopt;
}

}  // namespace

Scenario with_played_paths(const Scenario& scenario) {
  Scenario played = scenario;
  if (!scenario.behavior) return played;
  const TickRate rate = scenario.tick_rate();
  for (Replay replay(scenario); replay.next_tick();) {
    if (replay.tick().count == 0 || replay.tick().count % rate.per_second != 0) continue;
    for (ActorId actor = 0; actor < scenario.actors.size(); ++actor) {
      if (!is_driven(scenario, actor)) continue;
      // What lies between two of them may be a wall.
      played.actors[actor].motion.position.push_back(
          {rate.time(replay.tick()), replay.simulation().state().poses[actor].feet, true});
    }
  }
  return played;
}

void vary_npcs(Scenario& run, const Scenario& played, Random& random) {
  run.seed = static_cast<std::uint32_t>(random.between(0, 999));
  for (ActorId actor = 0; actor < run.actors.size(); ++actor) {
    if (!is_driven(run, actor) || random.one_in(2)) continue;
    // From elsewhere, the straight way to its first stop might be shut.
    if (!run.level.navmesh && run.level.collision && !run.behavior->agents[actor].patrol.empty())
      continue;
    const Point there = pose_of(played.actors[actor].motion, any_moment(played, random)).feet;
    if (const std::optional<Point> feet = feet_at(run.level, there))
      run.actors[actor].motion.position.front().value = *feet;
  }
}

void provoke(Scenario& run, const Scenario& played, ActorId npc, ActorId target, Random& random) {
  const auto spot_at = [&](Nanoseconds time) {
    return spot_near(run.level, pose_of(played.actors[npc].motion, time).feet, random);
  };
  for (std::int64_t count = random.between(0, 2); count > 0; --count) {
    const Nanoseconds time = any_moment(played, random);
    const std::optional<Point> at = spot_at(time);
    if (at && run.archetype_of(npc).hearing)
      run.noises.push_back({.first = {.time = time, .source = target, .at = at}});
  }
  if (is_driven(run, target) || random.one_in(2)) return;
  if (const std::optional<Point> at = spot_at(any_moment(played, random)))
    run.actors[target].motion.position = {{{}, *at}};
}

}  // namespace sightline::inline cmd_explore
