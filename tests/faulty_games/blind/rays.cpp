// Faults in the line of sight.
#include <map>
#include <utility>

#include "game.hpp"

namespace sightline::faulty {
namespace {

Point along_ray(Point from, Point to, Micrometres length) {
  const Point offset = to - from;
  const std::int64_t whole = square_root(squared_length(offset));
  if (whole <= length.count) return to;
  const auto part = [&](std::int64_t value) {
    return static_cast<std::int64_t>(Int128{value} * length.count / whole);
  };
  return from + Point{part(offset.x), part(offset.y), part(offset.z)};
}

// Shows when a door opens or shuts between a guard and a player who both stand still.
struct RayCacheMissesDoors : Game {
  using Game::Game;
  std::optional<Why> line_of_sight(const Pair& pair, const Sight& sight, Point point) override {
    const std::pair ends{eye(pair.observer), feet(pair.target)};
    Cache& cache = caches[&sight];
    if (cache.ends != ends) cache = {ends, {}};
    if (!cache.verdicts.contains(point))
      cache.verdicts[point] = Game::line_of_sight(pair, sight, point);
    return cache.verdicts[point];
  }
  struct Cache {
    std::pair<Point, Point> ends;
    std::map<Point, std::optional<Why>> verdicts;
  };
  std::map<const Sight*, Cache> caches;
};
const Register<RayCacheMissesDoors> ray_cache_misses_doors(
    "ray-cache-misses-doors", "casts a ray again only if one of its ends has moved");

// Shows when a player hides behind a crate on the far side of a window.
struct GlassEndsRay : Game {
  using Game::Game;
  bool blocked(Use use, Point from, Point to, const Layers& ignores) override {
    if (!Game::blocked(use, from, to, ignores)) return false;
    if (ignores.empty()) return true;
    // Halving finds the longest part of the ray that meets nothing opaque.
    Micrometres clear;
    Micrometres hit = to_micrometres(distance(from, to));
    while (hit - clear > Micrometres{thousand}) {
      const Micrometres middle{(clear + hit).count / 2};
      (Game::blocked(use, from, along_ray(from, to, middle), ignores) ? hit : clear) = middle;
    }
    return !Game::blocked(use, from, along_ray(from, to, clear), {});
  }
};
const Register<GlassEndsRay> glass_ends_ray(
    "glass-ends-ray", "takes a ray for clear if its first hit is on an ignored layer");

// Shows when a guard stands close to a shut door.
struct RayStartsAhead : Game {
  using Game::Game;
  bool blocked(Use use, Point from, Point to, const Layers& ignores) override {
    if (use == Use::sight) from = along_ray(from, to, {million / 2});
    return Game::blocked(use, from, to, ignores);
  }
};
const Register<RayStartsAhead> ray_starts_ahead(
    "ray-starts-ahead", "starts its rays half a metre out, to clear its own capsule");

// Shows when a fleeing player ducks behind cover between `range` and `lose_range`.
struct RayStopsAtRange : Game {
  using Game::Game;
  std::optional<Why> line_of_sight(const Pair& pair, const Sight& sight, Point point) override {
    return Game::line_of_sight(pair, sight,
                               along_ray(eye(pair.observer), point, sight.policy->range));
  }
};
const Register<RayStopsAtRange> ray_stops_at_range(
    "ray-stops-at-range", "casts no further than `range`, though it sees to `lose_range`");

// Shows when a player throws smoke between themselves and a guard.
struct SmokeOnlyAtEnds : Game {
  using Game::Game;
  bool touches(const Volume& volume, Point from, Point to) override {
    if (volume.kind != VolumeKind::smoke) return Game::touches(volume, from, to);
    return volume.contains(from) || volume.contains(to);
  }
};
const Register<SmokeOnlyAtEnds> smoke_only_at_ends(
    "smoke-only-at-ends", "counts smoke only if the observer or the target is in it");

}  // namespace
}  // namespace sightline::faulty
