#include "harness/commands/lint/enclosure.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "runtime/geometry/crossing.hpp"

namespace sightline::inline cmd_lint {
namespace {

struct Hit {
  Crossing crossing;
  bool from_behind;
};

// By point and object.
using NearestHits = std::map<std::pair<std::size_t, std::uint32_t>, Hit>;

// One pass over the faces serves all the points, which are sorted across the rays.
NearestHits cast_rays(const Mesh& mesh, std::span<const Point> points, Point ray) {
  const auto across = ray.x != 0 ? &Point::z : &Point::x;
  std::vector<std::size_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](std::size_t a, std::size_t b) { return points[a].*across < points[b].*across; });

  NearestHits hits;
  for (const Face& face : mesh.faces) {
    const Triangle corners = triangle_of(mesh, face);
    const auto [low, high] =
        std::minmax({corners[0].*across, corners[1].*across, corners[2].*across});
    const auto [bottom, top] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
    const std::int64_t start = low;
    auto index = std::partition_point(order.begin(), order.end(),
                                      [&](std::size_t at) { return points[at].*across < start; });
    for (; index != order.end() && points[*index].*across <= high; ++index) {
      const Point from = points[*index];
      if (from.y < bottom || from.y > top || !blocks(corners, from, from + ray)) continue;
      const Hit hit{crossing_of(corners, from, from + ray), scaled_height(corners, from) < 0};
      Hit& nearest = hits.try_emplace({*index, face.object}, hit).first->second;
      // A two-sided wall has a front and a back in one place, and encloses nothing.
      const auto nearer = compare(hit.crossing, nearest.crossing);
      if (std::is_lt(nearer) || (std::is_eq(nearer) && !hit.from_behind)) nearest = hit;
    }
  }
  return hits;
}

}  // namespace

std::vector<std::vector<std::uint32_t>> enclosing_objects(const Mesh& mesh,
                                                          std::span<const Point> points) {
  constexpr std::int64_t far = 2 * max_coordinate.count + 1;
  const std::array<Point, 4> rays{{{far, 0, 0}, {-far, 0, 0}, {0, 0, far}, {0, 0, -far}}};
  std::map<NearestHits::key_type, std::size_t> backs;
  for (const Point ray : rays) {
    for (const auto& [key, hit] : cast_rays(mesh, points, ray)) {
      if (hit.from_behind) ++backs[key];
    }
  }
  std::vector<std::vector<std::uint32_t>> objects(points.size());
  for (const auto& [key, count] : backs) {
    if (count == rays.size()) objects[key.first].push_back(key.second);
  }
  return objects;
}

}  // namespace sightline::inline cmd_lint
