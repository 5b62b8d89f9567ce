#include "harness/level/meshes/convex_hull.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "runtime/core/error.hpp"

namespace sightline::inline level {
namespace {

// With this many steps across, a cross product fits 64 bits and a triple product 128.
constexpr int hull_grid_bits = 29;

std::vector<Point> on_hull_grid(const std::vector<Triple>& points) {
  double reach = 0;
  std::vector<Triple> offsets = points;
  for (Triple& offset : offsets) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      offset[axis] -= points.front()[axis];
      if (!std::isfinite(offset[axis])) throw InputError("a vertex is not a number");
      reach = std::max(reach, std::abs(offset[axis]));
    }
  }
  int exponent = 0;
  std::frexp(reach, &exponent);
  const double factor = std::ldexp(1.0, hull_grid_bits - std::max(exponent, -100));
  std::vector<Point> grid;
  grid.reserve(points.size());
  for (const Triple& offset : offsets) grid.push_back(*nearest_point(offset, factor, INT32_MAX));
  return grid;
}

Point hull_normal(Point a, Point b, Point c) {
  const Point u = b - a;
  const Point v = c - a;
  return {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

Int128 along_normal(Point normal, Point offset) {
  return Int128{normal.x} * offset.x + Int128{normal.y} * offset.y + Int128{normal.z} * offset.z;
}

class HullBuilder {
 public:
  explicit HullBuilder(std::vector<Point> points) : points_(std::move(points)) {}

  ConvexHull build() {
    const auto count = static_cast<std::uint32_t>(points_.size());
    std::vector<std::uint32_t> all(count);
    for (std::uint32_t index = 0; index < count; ++index) all[index] = index;
    const std::uint32_t a = furthest(all, [&](Point at) { return squared_length(at); });
    std::uint32_t b = furthest(all, [&](Point at) { return squared_length(at - points_[a]); });
    std::uint32_t c = furthest(
        all, [&](Point at) { return squared_length(hull_normal(points_[a], points_[b], at)); });
    const Point normal = hull_normal(points_[a], points_[b], points_[c]);
    if (normal == Point{}) return {};
    const auto height = [&](Point at) { return along_normal(normal, at - points_[a]); };
    std::uint32_t apex = furthest(all, [&](Point at) { return std::max(height(at), -height(at)); });
    ConvexHull hull{.is_flat = height(points_[apex]) == 0};
    if (hull.is_flat) {
      // A pyramid, of which only the base is kept.
      apex = count;
      points_.push_back(points_[a] + Point{sign(normal.x), sign(normal.y), sign(normal.z)});
    }
    if (height(points_[apex]) > 0) std::swap(b, c);
    add_faces({{a, b, c}, {b, a, apex}, {c, b, apex}, {a, c, apex}}, all);
    // Each step appends the faces that are yet to be visited.
    for (std::size_t face = 0; face < faces_.size(); ++face) {
      if (!faces_[face].outside.empty()) grow_from(face);
    }
    for (const HullFace& face : faces_) {
      if (!face.is_gone && std::ranges::count(face.corners, count) == 0)
        hull.triangles.push_back(face.corners);
    }
    return hull;
  }

 private:
  struct HullFace {
    CornerIndices corners;
    Point normal;
    std::vector<std::uint32_t> outside;
    bool is_gone = false;
  };

  template <class Measure>
  std::uint32_t furthest(const std::vector<std::uint32_t>& among, const Measure& measure) const {
    return *std::ranges::max_element(among, [&](std::uint32_t one, std::uint32_t other) {
      return measure(points_[one]) < measure(points_[other]);
    });
  }

  Int128 height_over(const HullFace& face, Point at) const {
    return along_normal(face.normal, at - points_[face.corners[0]]);
  }

  void add_faces(const std::vector<CornerIndices>& triangles, std::vector<std::uint32_t>& loose) {
    for (const auto& [a, b, c] : triangles) {
      face_of_side_[{a, b}] = face_of_side_[{b, c}] = face_of_side_[{c, a}] = faces_.size();
      HullFace face{{a, b, c}, hull_normal(points_[a], points_[b], points_[c])};
      std::vector<std::uint32_t> inside;
      for (const std::uint32_t point : loose)
        (height_over(face, points_[point]) > 0 ? face.outside : inside).push_back(point);
      loose = std::move(inside);
      faces_.push_back(std::move(face));
    }
  }

  // Replaces the faces that the furthest point sees by a fan from their outline.
  void grow_from(std::size_t first) {
    const std::uint32_t tip =
        furthest(faces_[first].outside, [&](Point at) { return height_over(faces_[first], at); });
    std::vector<CornerIndices> fan;
    std::vector<std::uint32_t> loose;
    faces_[first].is_gone = true;
    for (std::vector<std::size_t> seen{first}; !seen.empty();) {
      HullFace& face = faces_[seen.back()];
      seen.pop_back();
      for (const std::uint32_t point : std::exchange(face.outside, {})) loose.push_back(point);
      for (std::size_t side = 0; side < 3; ++side) {
        const std::uint32_t from = face.corners[side];
        const std::uint32_t to = face.corners[(side + 1) % 3];
        const std::size_t beyond = face_of_side_.at({to, from});
        if (height_over(faces_[beyond], points_[tip]) <= 0) {
          fan.push_back({from, to, tip});
        } else if (!std::exchange(faces_[beyond].is_gone, true)) {
          seen.push_back(beyond);
        }
      }
    }
    add_faces(fan, loose);
  }

  std::vector<Point> points_;
  std::vector<HullFace> faces_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> face_of_side_;
};

}  // namespace

ConvexHull convex_hull(const std::vector<Triple>& points) {
  return points.empty() ? ConvexHull{} : HullBuilder(on_hull_grid(points)).build();
}

}  // namespace sightline::inline level
