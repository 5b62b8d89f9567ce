#include "harness/scenario/file/walk_ground.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <utility>
#include <variant>

#include "harness/level/level_reader.hpp"
#include "runtime/navigation/xz_geometry.hpp"

namespace sightline::inline scenario {
namespace {

constexpr Micrometres usual_step{900'000};
constexpr Micrometres walker_knee{450'000};

// A bake rounds heights to its cells, so it climbs up to a cell more than it was told to.
Micrometres climb_of_bake(const Scenario& scenario) {
  const BakeSettings* stated =
      scenario.recipe ? std::get_if<BakeSettings>(&scenario.recipe->navmesh) : nullptr;
  const BakeSettings settings = stated != nullptr ? *stated : BakeSettings{};
  return std::max(usual_step, settings.agent_max_climb + settings.cell_height);
}

std::vector<std::int64_t> lengths_along(const std::vector<Point>& points) {
  std::vector<std::int64_t> along{0};
  for (std::size_t index = 1; index < points.size(); ++index)
    along.push_back(along.back() + length_between(points[index - 1], points[index]));
  return along;
}

// Raises the points by an amount that changes evenly from the first to the last.
void lift(std::vector<Point>& points, std::int64_t first, std::int64_t last) {
  const std::vector<std::int64_t> along = lengths_along(points);
  for (std::size_t index = 0; index < points.size(); ++index) {
    points[index].y +=
        first + static_cast<std::int64_t>(divide_nearest<Int128>(
                    Int128{last - first} * along[index], std::max<std::int64_t>(1, along.back())));
  }
}

}  // namespace

WalkGround::WalkGround(const Scenario& scenario)
    : collision_(scenario.level.collision.get()), climb_(climb_of_bake(scenario)) {
  if (scenario.doors.empty()) return;
  doors_.resize(collision_->mesh().objects.size());
  for (const Door& door : scenario.doors) doors_[door.object] = 1;
}

std::vector<Point> WalkGround::lay(Point from, const NavPath& path, Point to) const {
  std::vector<Point> points = path.points;
  // A navmesh floats over the floor. The two ends say by how much.
  lift(points, from.y - points.front().y, to.y - points.back().y);
  points.push_back(to);
  std::vector<Point> laid;
  auto first = points.begin();
  const auto lay_up_to = [&](auto end) {
    const std::vector<Point> stretch(first, end);
    const std::vector<Point> settled = settle(from, stretch).value_or(stretch);
    laid.insert(laid.end(), settled.begin(), settled.end());
    first = end;
  };
  for (const LinkCrossing& crossing : path.links) {
    const auto take_off = points.begin() + static_cast<std::ptrdiff_t>(crossing.point);
    for (const auto end : {take_off, take_off + 1}) end->y = height_near(*end).value_or(end->y);
    lay_up_to(take_off + 1);
    from = *first;
  }
  lay_up_to(points.end());
  laid.push_back(to);
  return laid;
}

// The same route on the floor, and as far above it as its two ends are. Absent if the floor
// cannot be followed from one end to the other.
std::optional<std::vector<Point>> WalkGround::settle(Point from,
                                                     const std::vector<Point>& route) const {
  const std::optional<std::int64_t> first = height_near(from);
  const std::optional<std::int64_t> last = height_near(route.back());
  if (!first || !last) return std::nullopt;
  std::vector<Point> points{{from.x, *first, from.z}};
  Point last_corner = from;
  for (const Point corner : route) follow(std::exchange(last_corner, corner), corner, points);
  if (points.back().y != *last) return std::nullopt;
  lift(points, from.y - *first, route.back().y - *last);
  return points;
}

std::optional<LineHit> WalkGround::hit(Point from, Point to) const {
  if (collision_ == nullptr || !in_bounds(from) || !in_bounds(to)) return std::nullopt;
  return collision_->first_hit(from, to, doors_);
}

std::optional<std::int64_t> WalkGround::height_within(Point at, Micrometres up,
                                                      Micrometres down) const {
  const std::optional<LineHit> floor = hit(raised(at, up), raised(at, -down));
  return floor ? std::optional(floor->at.y) : std::nullopt;
}

std::optional<std::int64_t> WalkGround::height_near(Point at) const {
  return height_within(at, usual_step, usual_step);
}

// `at` is level with the last stride, and `sketched` is the navmesh's height. Only a face is
// searched to the full climb, or a low ceiling would be taken for a floor.
std::int64_t WalkGround::height_of_stride(Point at, bool meets_face, std::int64_t sketched) const {
  const std::optional<std::int64_t> floor =
      height_within(at, meets_face ? climb_ : usual_step, climb_);
  // The navmesh may lead on to a slab on legs, or be stored and climb more than is known here.
  const std::int64_t off = floor ? sketched - *floor : std::abs(sketched - at.y);
  if (off <= usual_step.count) return floor.value_or(at.y);
  return height_near({at.x, sketched, at.z}).value_or(floor.value_or(at.y));
}

// Keeps only the strides at which the slope changes. A crack in the floor is stepped over.
void WalkGround::follow(Point last_corner, Point corner, std::vector<Point>& points) const {
  const Point from = points.back();
  const Point way{corner.x - from.x, 0, corner.z - from.z};
  if (way == Point{}) return;
  const std::int64_t strides = length_between({}, way) / stride + 1;
  std::optional<std::int64_t> rise;
  for (std::int64_t step = 1; step <= strides; ++step) {
    const Point before = points.back();
    Point at{from.x + way.x * step / strides, before.y, from.z + way.z * step / strides};
    const Point level = at;
    // From a millimetre back, since the last stride may have ended exactly on the face.
    const Point back =
        before - (part_way(before, level, thousand, length_between(before, level)) - before);
    const std::optional<LineHit> face = hit(raised(back, walker_knee), raised(level, walker_knee));
    at.y = height_of_stride(level, face.has_value(),
                            last_corner.y + (corner.y - last_corner.y) * step / strides);
    constexpr std::int64_t rounding = 10;
    if (face && at.y < face->at.y) {
      // It is thinner than a stride.
      const Point foot{face->at.x, before.y, face->at.z};
      Point top = part_way(foot, level, thousand, length_between(foot, level));
      top.y = height_within(top, climb_, {}).value_or(top.y);
      if (top.y >= face->at.y) points.push_back(top);
      rise.reset();
    } else if (rise && std::abs(at.y - before.y - *rise) <= rounding) {
      points.pop_back();
    } else {
      rise = at.y - before.y;
    }
    points.push_back(at);
  }
}

}  // namespace sightline::inline scenario
