#include "harness/scenario/file/walk_ground.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>

namespace sightline::inline scenario {
namespace {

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

WalkGround::WalkGround(const Scenario& scenario) : collision_(scenario.level.collision.get()) {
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
  for (const Point corner : route) follow(corner, points);
  if (points.back().y != *last) return std::nullopt;
  lift(points, from.y - *first, route.back().y - *last);
  return points;
}

std::optional<std::int64_t> WalkGround::height_near(Point at) const {
  constexpr Micrometres most_step{900'000};
  if (collision_ == nullptr) return std::nullopt;
  const Point top = raised(at, most_step);
  const Point bottom = raised(at, -most_step);
  if (!in_bounds(top) || !in_bounds(bottom)) return std::nullopt;
  const std::optional<LineHit> hit = collision_->first_hit(top, bottom, doors_);
  return hit ? std::optional(hit->at.y) : std::nullopt;
}

// Keeps only the strides at which the slope changes. A crack in the floor is stepped over.
void WalkGround::follow(Point corner, std::vector<Point>& points) const {
  const Point from = points.back();
  const Point way{corner.x - from.x, 0, corner.z - from.z};
  if (way == Point{}) return;
  const std::int64_t strides = length_between({}, way) / stride + 1;
  std::int64_t rise = 0;
  for (std::int64_t step = 1; step <= strides; ++step) {
    const std::int64_t before = points.back().y;
    Point at{from.x + way.x * step / strides, before, from.z + way.z * step / strides};
    at.y = height_near(at).value_or(before);
    constexpr std::int64_t rounding = 10;
    if (step > 1 && std::abs(at.y - before - rise) <= rounding) {
      points.pop_back();
    } else {
      rise = at.y - before;
    }
    points.push_back(at);
  }
}

}  // namespace sightline::inline scenario
