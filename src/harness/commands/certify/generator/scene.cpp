#include "harness/commands/certify/generator/scene.hpp"

#include <algorithm>
#include <cstdlib>

#include "runtime/core/trigonometry.hpp"

namespace sightline::inline cmd_certify {
namespace {

constexpr Micrometres widest_floor = metres(1536);  // From the middle; a wider one bakes slowly.

std::int64_t extent(Point point) {
  return std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)});
}

std::int64_t extent(const Spot& spot) {
  return std::abs(spot.distance.count) + extent(spot.shift);
}

// No coordinate of an actor or a noise is larger, at any facing.
std::int64_t extent(const Scene& scene) {
  std::int64_t most = 0;
  for (const Player& player : scene.players) {
    for (const Waypoint& waypoint : player.path) {
      most = std::max(most, extent(waypoint.spot));
    }
  }
  for (const SceneNoise& noise : scene.noises) most = std::max(most, extent(noise.at));
  return most;
}

// Past this, no sense reaches that needs the navmesh, so it does not matter what is on it.
std::int64_t navmesh_reach(const Scene& scene) {
  std::int64_t reach = 0;
  std::int64_t girth = 0;
  for (const Player& player : scene.players) {
    if (player.archetype == nullptr) continue;
    const Archetype& archetype = *player.archetype;
    for (const BodyPoint& point : player.body(&archetype).points) {
      girth = std::max(girth, std::abs(point.forward.count) + std::abs(point.right.count));
    }
    Micrometres own;
    for (const SightPolicy& sight : archetype.sights) {
      if (sight.los == LineOfSight::navmesh) own = std::max(own, sight.lose_range);
    }
    if (archetype.hearing && archetype.hearing->propagation == Propagation::navmesh) {
      own = std::max(own, archetype.hearing->rings.back().range * 2);  // For loud noises.
    }
    if (!archetype.needs_navmesh()) continue;
    for (const Waypoint& waypoint : player.path)
      reach = std::max(reach, own.count + extent(waypoint.spot));
  }
  return reach + girth;
}

}  // namespace

Body Player::body(const Archetype* kind) const {
  Body body = kind != nullptr ? kind->body : Body{};
  if (!points.empty()) body.points = points;
  for (const Stance& own : body.stances) {
    if (own.name != stance) continue;
    body.eye = own.eye;
    body.points = own.points;
  }
  body.points = body.visible_points();
  return body;
}

void Player::jump(Ticks tick, const Spot& spot) {
  while (!path.empty() && path.back().tick >= tick) path.pop_back();
  path.push_back({tick, spot});
}

Nanoseconds Player::time_of(const Waypoint& waypoint, TickRate rate) const {
  const bool only_jumps =
      std::all_of(path.begin(), path.end(), [](const Waypoint& other) { return other.jump; });
  return only_jumps ? millisecond_before(waypoint.tick, rate) : rate.time(waypoint.tick);
}

Point Scene::locate(const Spot& spot, Millidegrees facing) const {
  const Millidegrees heading = facings.empty() ? spot.bearing : facing + spot.bearing;
  return turn(rotation(to_nanodegrees(heading)), spot.distance, {}) + spot.shift;
}

bool Scene::needs_navmesh() const {
  return std::any_of(players.begin(), players.end(), [](const Player& player) {
    return player.archetype != nullptr && player.archetype->needs_navmesh();
  });
}

Wall Scene::floor() const {
  // Few sizes, so that scenes share their bakes.
  std::int64_t half = metres(96).count;
  const std::int64_t needed = std::min(extent(*this), navmesh_reach(*this));
  while (half < needed + needed / 8) half *= 4;
  return {"floor", {-half, -million, -half}, {half, 0, half}};
}

bool Scene::fits_the_world(TickRate rate) const {
  const auto is_inside = [](const Wall& wall) {
    return in_bounds(wall.min) && in_bounds(wall.max);
  };
  const auto is_timely = [&](Ticks tick) {
    return tick < never_ticks && tick <= rate.ticks_down(max_time);
  };
  for (const Player& player : players) {
    if (!is_timely(player.path.back().tick)) return false;
    for (const BodyPoint& point : player.points) {
      if (std::abs(point.up.count) > metres(1000).count) return false;
    }
  }
  return extent(*this) <= max_coordinate.count && is_timely(last_tick) &&
         std::all_of(walls.begin(), walls.end(), is_inside) &&
         std::all_of(smoke.begin(), smoke.end(), is_inside) &&
         std::all_of(blows.begin(), blows.end(),
                     [&](const PendingHit& blow) { return is_timely(blow.tick); }) &&
         std::all_of(noises.begin(), noises.end(),
                     [&](const SceneNoise& noise) { return is_timely(noise.tick); }) &&
         (!needs_navmesh() || floor().max.x <= widest_floor.count);
}

Nanoseconds millisecond_before(Ticks tick, TickRate rate) {
  return milliseconds(divide_down(tick.count * thousand, rate.per_second));
}

Nanoseconds millisecond_after(Ticks tick, TickRate rate) {
  return milliseconds(divide_up(tick.count * thousand, rate.per_second));
}

}  // namespace sightline::inline cmd_certify
