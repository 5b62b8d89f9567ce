#include "harness/commands/explore/ground.hpp"

#include <algorithm>
#include <cstdlib>

namespace sightline::inline cmd_explore {
namespace {

constexpr Micrometres stride{500'000};
constexpr Micrometres knee{500'000};  // What is lower is stepped over.
constexpr std::int64_t most_unevenness = 300'000;
constexpr std::int64_t most_strides = 200;

std::optional<std::int64_t> floor_near(const Level& level, Point feet) {
  if (!level.collision) return std::nullopt;
  const auto hit = level.collision->first_hit(raised(feet, knee), raised(feet, -knee));
  return hit ? std::optional(hit->at.y) : std::nullopt;
}

bool stays_on_navmesh(const Navmesh& navmesh, const NavLocation& start, Point end) {
  const std::optional<NavLocation> there = navmesh.locate(end);
  NavScratch scratch;
  return there && there->at.x == end.x && there->at.z == end.z &&
         navmesh.line_is_clear(start, *there, scratch);
}

}  // namespace

std::optional<Point> walk_towards(const Level& level, Point from, Point goal) {
  const std::optional<NavLocation> start =
      level.navmesh ? level.navmesh->locate(from) : std::nullopt;
  if (!in_bounds(goal) || (level.navmesh && !start)) return std::nullopt;
  const bool has_floor = floor_near(level, from).has_value();
  const std::int64_t strides =
      std::min(most_strides, to_micrometres(distance(from, goal)).count / stride.count + 1);

  std::vector<std::int64_t> heights;
  Point feet = from;
  for (std::int64_t step = 1; step <= strides; ++step) {
    feet.x = from.x + (goal.x - from.x) * step / strides;
    feet.z = from.z + (goal.z - from.z) * step / strides;
    if (has_floor) {
      const std::optional<std::int64_t> floor = floor_near(level, feet);
      if (!floor) return std::nullopt;
      feet.y = *floor;
    } else if (start) {
      const std::optional<NavLocation> here = level.navmesh->locate(feet);
      if (!here) return std::nullopt;
      feet.y = from.y + here->at.y - start->at.y;
    }
    heights.push_back(feet.y);
  }
  for (std::int64_t step = 1; step < strides; ++step) {
    const std::int64_t on_the_slope = from.y + (feet.y - from.y) * step / strides;
    if (std::abs(heights[step - 1] - on_the_slope) > most_unevenness) return std::nullopt;
  }
  feet.y = to_whole_millimetres(feet).y;
  if (!in_bounds(feet) || (start && !stays_on_navmesh(*level.navmesh, *start, feet))) {
    return std::nullopt;
  }
  for (const Micrometres height : {knee, knee * 3}) {
    if (level.collision && level.collision->blocked(raised(from, height), raised(feet, height))) {
      return std::nullopt;
    }
  }
  return feet;
}

std::optional<Point> feet_at(const Level& level, Point at) {
  at = to_whole_millimetres(at);
  const std::optional<std::int64_t> floor = floor_near(level, at);
  if (level.collision && !floor) return std::nullopt;
  at = to_whole_millimetres({at.x, floor.value_or(at.y), at.z});
  if (!in_bounds(at) || (level.navmesh && !level.navmesh->locate(at))) return std::nullopt;
  return at;
}

bool can_walk(const Level& level, Point from, Point to) {
  if (from == to) return true;
  const std::optional<Point> end = walk_towards(level, from, to);
  return end && std::abs(end->y - to.y) <= most_unevenness;
}

Point to_whole_millimetres(Point point) {
  const auto round = [](std::int64_t length) {
    return divide_nearest(length, thousand) * thousand;
  };
  return {round(point.x), round(point.y), round(point.z)};
}

}  // namespace sightline::inline cmd_explore
