#include "runtime/behavior/body/footing.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace sightline::inline behavior {
namespace {

constexpr Micrometres longest_pace{250'000};
constexpr std::int64_t most_paces = 64;
constexpr Micrometres skin{10'000};  // So that no step ends on a surface.
constexpr Micrometres widest_ray_gap{400'000};
constexpr Micrometres lowest_top{100'000};
constexpr std::int64_t half_crack = 30'000;

class Footing {
 public:
  explicit Footing(const Terrain& terrain)
      : terrain_(terrain),
        step_height_(terrain.walker.step_height),
        top_(std::max(terrain.walker.eye, lowest_top)) {}

  // The highest floor below `top`, and less than a step under the feet.
  std::optional<LineHit> floor_at(Point feet, Micrometres top) const {
    if (const auto hit = down(feet, top)) return hit;
    // A crack has floor on both sides, and a ledge only on one.
    for (const Point across : {Point{half_crack, 0, half_crack}, {half_crack, 0, -half_crack}}) {
      const std::optional<LineHit> side = down(feet + across, top);
      if (side && down(feet - across, top))
        return LineHit{side->object, {feet.x, side->at.y, feet.z}};
    }
    return std::nullopt;
  }

  std::optional<LineHit> floor_under(Point feet) const {
    return floor_at(feet, std::min(top_, step_height_));
  }

  std::optional<Blockage> pace(Point& feet, Point to) const {
    const Point level{to.x, feet.y, to.z};
    const Point ahead = skin_along(feet, to);
    Micrometres top = top_;
    std::optional<Blockage> wall = wall_between(feet, level + ahead, top);
    // One who is shorter than a step jumps up it.
    if (wall && top < step_height_ && !meets(raised(feet, top), raised(feet, step_height_))) {
      top = step_height_;
      wall = wall_between(feet, level + ahead, top);
    }
    if (wall) return wall;

    std::optional<LineHit> floor = floor_at(level, top);
    if (floor && floor->at.y - feet.y >= step_height_.count &&
        is_caught_in(raised(feet, step_height_), floor->object)) {
      floor = floor_under(level);
    }
    if (!floor) return leave_floor(feet, to);
    const Micrometres rise{floor->at.y - feet.y};
    if (rise >= step_height_) return Blockage{Blockage::Kind::wall, floor->at, floor->object};
    if (terrain_.navmesh == nullptr && std::abs(rise.count) > xz_distance(feet, to).count &&
        is_steep(floor->at, ahead)) {
      return Blockage{Blockage::Kind::slope, floor->at, floor->object};
    }
    if (rise + top_ > top) {
      if (const auto ceiling = meets(raised(level, top), raised(floor->at, top_))) return ceiling;
    }
    feet = floor->at;
    return std::nullopt;
  }

 private:
  static Point skin_along(Point from, Point to) {
    const std::int64_t run = xz_distance(from, to).count;
    if (run == 0) return {};
    return {scale_nearest(to.x - from.x, skin.count, run), 0,
            scale_nearest(to.z - from.z, skin.count, run)};
  }

  std::optional<LineHit> hit(Point from, Point to) const {
    if (!terrain_.first_hit) return std::nullopt;
    return terrain_.first_hit(held_in_bounds(from), held_in_bounds(to));
  }

  std::optional<LineHit> down(Point feet, Micrometres top) const {
    return hit(raised(feet, top), raised(feet, -step_height_));
  }

  // A door has shut on it: the door lies on both sides of the point, with under a metre between.
  bool is_caught_in(Point at, std::uint32_t object) const {
    if (std::ranges::count(terrain_.walls, object, &Obstacle::object) == 0) return false;
    return std::ranges::any_of(
        std::array<Point, 2>{{{million, 0, 0}, {0, 0, million}}}, [&](Point way) {
          const std::optional<LineHit> one = hit(at, at + way);
          const std::optional<LineHit> other = hit(at, at - way);
          return one && other && one->object == object && other->object == object &&
                 within(one->at, other->at, metres(1));
        });
  }

  std::optional<Blockage> meets(Point from, Point to) const {
    if (!terrain_.blocks_step(held_in_bounds(from), held_in_bounds(to))) return std::nullopt;
    std::optional<LineHit> first = hit(from, to);
    if (!first) return Blockage{Blockage::Kind::wall, to};
    if (is_caught_in(from, first->object)) {
      constexpr std::int64_t past_rounding = 10;
      first = hit(part_way(first->at, to, past_rounding, xz_distance(first->at, to).count), to);
      if (!first) return std::nullopt;
    }
    return Blockage{Blockage::Kind::wall, first->at, first->object};
  }

  // Level rays, evenly spaced from the height of a step up to `top`.
  std::optional<Blockage> wall_between(Point from, Point to, Micrometres top) const {
    if (from == to) return std::nullopt;
    const std::int64_t span = std::max<std::int64_t>(0, (top - step_height_).count);
    const std::int64_t gaps = std::min(most_paces, divide_up(span, widest_ray_gap.count));
    for (std::int64_t gap = gaps; gap >= 0; --gap) {
      const Micrometres height = top - Micrometres{gap == 0 ? 0 : span * gap / gaps};
      if (const auto wall = meets(raised(from, height), raised(to, height))) return wall;
    }
    return std::nullopt;
  }

  // Over 45 degrees on both sides of the point. A stair is level on at least one.
  bool is_steep(Point floor, Point ahead) const {
    const auto falls_away = [&](Point beside) {
      const std::optional<LineHit> there = down(beside, std::min(top_, step_height_));
      return !there || std::abs(there->at.y - floor.y) > skin.count + 10;
    };
    return falls_away(floor + ahead) && falls_away(floor - ahead);
  }

  std::optional<Blockage> leave_floor(Point& feet, Point to) const {
    // A navmesh vouches for the ground, and a level may have walls and no floor.
    if (terrain_.navmesh == nullptr && floor_under(feet)) {
      const Point post = terrain_.walker.post;
      if (std::abs(post.y - feet.y) >= step_height_.count || floor_under(post))
        return Blockage{Blockage::Kind::ledge, {to.x, feet.y, to.z}};
      to.y = post.y;
    }
    feet = to;
    return std::nullopt;
  }

  const Terrain& terrain_;
  Micrometres step_height_;
  Micrometres top_;
};

}  // namespace

Point held_in_bounds(Point point) {
  for (std::int64_t* coordinate : {&point.x, &point.y, &point.z}) {
    *coordinate = std::clamp(*coordinate, any_coordinate.min, any_coordinate.max);
  }
  return point;
}

std::optional<Point> floor_under(Point feet, const Terrain& terrain) {
  if (!terrain.collides()) return std::nullopt;
  const std::optional<LineHit> floor = Footing(terrain).floor_under(feet);
  return floor ? std::optional(floor->at) : std::nullopt;
}

std::optional<Blockage> take_step(Point& feet, Point to, const Terrain& terrain) {
  if (!terrain.collides()) {
    feet = to;
    return std::nullopt;
  }
  const Footing footing(terrain);
  const std::int64_t paces = std::clamp<std::int64_t>(
      divide_up(xz_distance(feet, to).count, longest_pace.count), 1, most_paces);
  Point at = feet;
  Point planned = feet;
  for (std::int64_t pace = 1; pace <= paces; ++pace) {
    const Point next = part_way(feet, to, pace, paces);
    const Point on_the_slope = held_in_bounds({next.x, at.y + next.y - planned.y, next.z});
    if (const auto obstacle = footing.pace(at, on_the_slope)) return obstacle;
    planned = next;
  }
  feet = at;
  return std::nullopt;
}

}  // namespace sightline::inline behavior
