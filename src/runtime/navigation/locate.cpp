// Puts feet on the navmesh.
#include <cstdlib>
#include <tuple>

#include "runtime/navigation/navmesh.hpp"

namespace sightline::inline navigation {
namespace {

constexpr std::int64_t locate_reach = first_beyond(metres(1)).count;

// Keeps the nearest place within reach; on a tie the least x, y, z, and then the first polygon.
class Nearest {
 public:
  explicit Nearest(Point feet, std::int64_t beyond = locate_reach)
      : feet_(feet), squared_(Int128{beyond} * beyond) {}

  void offer(std::uint32_t polygon, Point at) {
    const Int128 squared = squared_length(at - feet_);
    if (squared > squared_ || (!best_ && squared == squared_)) return;
    if (best_ && squared == squared_ &&
        std::tie(at, polygon) >= std::tie(best_->at, best_->polygon)) {
      return;
    }
    squared_ = squared;
    best_ = {polygon, at};
  }

  const std::optional<NavLocation>& best() const { return best_; }

 private:
  Point feet_;
  Int128 squared_;
  std::optional<NavLocation> best_;
};

bool contains(std::span<const NavEdge> edges, Point point) {
  Point start = edges.back().start;
  for (const NavEdge& next : edges) {
    if (xz_area(start, next.start, point) < 0) return false;
    start = next.start;
  }
  return true;
}

// Nothing if the triangle misses the point in the XZ plane.
std::optional<std::int64_t> height_on(const NavTriangle& triangle, Point point) {
  const auto& [a, b, c] = triangle;
  const int facing = sign(xz_area(a, b, c));
  const Int128 of_a = xz_area(b, c, point) * facing;
  if (facing == 0 || of_a < 0) return {};
  const Int128 of_b = xz_area(c, a, point) * facing;
  const Int128 of_c = xz_area(a, b, point) * facing;
  if (of_b < 0 || of_c < 0) return {};
  const Int128 rise = of_b * (b.y - a.y) + of_c * (c.y - a.y);
  if (rise == 0) return a.y;
  return a.y + static_cast<std::int64_t>(divide_nearest<Int128>(rise, of_a + of_b + of_c));
}

// Keeps the point of the segments offered that is nearest in the XZ plane; on a tie the first.
struct NearestInPlan {
  PointXZ target;
  Point best;
  Int128 squared = -1;

  void offer(Point candidate) {
    const PointXZ offset = in_xz(candidate) - target;
    if (squared >= 0 && xz_dot(offset, offset) >= squared) return;
    squared = xz_dot(offset, offset);
    best = candidate;
  }
  void offer(Point a, Point b) { offer(nearest_in_xz(a, b, target)); }
};

std::int64_t height_at(std::span<const NavTriangle> surface, Point point) {
  for (const NavTriangle& triangle : surface) {
    if (const auto height = height_on(triangle, point)) return *height;
  }
  // Rounding leaves slivers between the triangles and the polygon's border.
  NearestInPlan nearest{in_xz(point)};
  for (const auto& [a, b, c] : surface) {
    nearest.offer(a, b);
    nearest.offer(b, c);
    nearest.offer(c, a);
  }
  return nearest.best.y;
}

Int128 dot_product(Point a, Point b) {
  return xz_dot(in_xz(a), in_xz(b)) + Int128{a.y} * b.y;
}

// The foot of the perpendicular, if it lies on the triangle and may be within reach.
std::optional<Point> foot_on(const NavTriangle& triangle, Point point) {
  const Point u = triangle[1] - triangle[0];
  const Point v = triangle[2] - triangle[0];
  const Point offset = point - triangle[0];
  const std::array<Int128, 3> normal{Int128{u.y} * v.z - Int128{u.z} * v.y,
                                     xz_cross(in_xz(u), in_xz(v)),
                                     Int128{u.x} * v.y - Int128{u.y} * v.x};
  const auto along_normal = [&](Point p) {
    return normal[0] * p.x + normal[1] * p.y + normal[2] * p.z;
  };
  Int128 size = 0;
  for (const Int128 part : normal) size += part * sign(part);
  const Int128 above = along_normal(offset);
  if (normal[1] == 0 || above * sign(above) > size * locate_reach) return {};

  // 26 bits of direction err by a twentieth of a micrometre within reach, and nothing overflows.
  int shift = 0;
  while ((size >> shift) >= (1 << 26)) ++shift;
  const auto shortened = [&](Int128 part) { return static_cast<std::int64_t>(part >> shift); };
  const Point direction{shortened(normal[0]), shortened(normal[1]), shortened(normal[2])};
  const auto step = [&](std::int64_t part) {
    return static_cast<std::int64_t>(
        divide_nearest<Int128>(-above * part, along_normal(direction)));
  };
  const Point foot = point + Point{step(direction.x), step(direction.y), step(direction.z)};
  return height_on(triangle, foot) ? std::optional(foot) : std::nullopt;
}

void offer_triangle(const NavTriangle& triangle, std::uint32_t polygon, Point feet,
                    Nearest& nearest) {
  if (const auto foot = foot_on(triangle, feet)) return nearest.offer(polygon, *foot);
  for (std::size_t i = 0; i < 3; ++i) {
    const Point start = triangle[i];
    const Point end = triangle[(i + 1) % 3];
    const Point along = end - start;
    nearest.offer(polygon,
                  part_way(start, end, dot_product(feet - start, along), squared_length(along)));
  }
}

// Rounding may leave a point of a border just outside, from where no line would be clear.
Point moved_inside(std::span<const NavEdge> edges, Point point) {
  if (contains(edges, point)) return point;
  NearestInPlan border{in_xz(point)};
  NearestInPlan inside{in_xz(point)};
  for (std::size_t i = 0; i < edges.size(); ++i) {
    border.offer(edges[i].start, edges[(i + 1) % edges.size()].start);
    inside.offer(edges[i].start);
  }
  for (std::int64_t x = -1; x <= 1; ++x) {
    for (std::int64_t z = -1; z <= 1; ++z) {
      const Point candidate = border.best + Point{x, 0, z};
      if (contains(edges, candidate)) inside.offer(candidate);
    }
  }
  return {inside.best.x, point.y, inside.best.z};
}

}  // namespace

NavLocation Navmesh::on_surface(std::uint32_t polygon, PointXZ at) const {
  return {polygon, {at.x, height_at(surface(polygon), {at.x, 0, at.z}), at.z}};
}

std::optional<NavLocation> Navmesh::floor_at(Point point, Micrometres within) const {
  const Point up{0, first_beyond(within).count, 0};
  Nearest nearest(point, up.y);
  tree_.for_each_meeting({point - up, point + up}, [&](std::uint32_t polygon) {
    if (!contains(edges(polygon), point)) return;
    nearest.offer(polygon, on_surface(polygon, in_xz(point)).at);
  });
  return nearest.best();
}

NavLocation Navmesh::slide(const NavLocation& from, PointXZ to, NavScratch& scratch) const {
  const Point end{to.x, 0, to.z};
  if (contains(edges(from.polygon), end)) return on_surface(from.polygon, to);
  flood(from.polygon, in_xz(from.at), to, no_index, scratch);
  Nearest nearest(end, 4 * max_coordinate.count);
  for (const std::uint32_t polygon : scratch.flooded_) {
    nearest.offer(polygon, moved_inside(edges(polygon), end));
  }
  const NavLocation found = nearest.best().value_or(from);
  return on_surface(found.polygon, in_xz(found.at));
}

std::optional<NavLocation> Navmesh::locate(Point feet) const {
  if (const auto floor = floor_at(feet, metres(1))) return floor;

  Nearest nearest(feet);
  const Point around{locate_reach, locate_reach, locate_reach};
  const NavBox region{feet - around, feet + around};
  tree_.for_each_meeting(region, [&](std::uint32_t polygon) {
    for (const NavTriangle& triangle : surface(polygon)) {
      NavBox box{triangle[0], triangle[0]};
      box.include(triangle[1]);
      box.include(triangle[2]);
      if (box.meets(region)) offer_triangle(triangle, polygon, feet, nearest);
    }
  });
  if (!nearest.best()) return {};

  // The pieces of a polygon that was cut up share its triangles, so the piece is still to find.
  const NavLocation found = *nearest.best();
  Nearest piece(found.at);
  for (std::uint32_t polygon = found.polygon;
       polygon < polygon_count() &&
       polygons_[polygon].first_triangle == polygons_[found.polygon].first_triangle;
       ++polygon) {
    piece.offer(polygon, moved_inside(edges(polygon), found.at));
  }
  return piece.best();
}

}  // namespace sightline::inline navigation
