#include "runtime/geometry/polygon.hpp"

#include <algorithm>
#include <vector>

namespace sightline::inline geometry {
namespace {

using Corners = std::span<const std::uint32_t>;

// A face seen along the axis that shows most of it, from the side on which it runs anticlockwise.
class FlatView {
 public:
  FlatView(const std::vector<Point>& vertices, Corners corners) : vertices_(vertices) {
    constexpr std::array<Axis, 4> axes{&Point::x, &Point::y, &Point::z, &Point::x};
    Int128 most = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      Int128 area = 0;
      for (std::size_t i = 2; i < corners.size(); ++i) {
        area += turn(corners[0], corners[i - 1], corners[i], axes[axis], axes[axis + 1]);
      }
      if (area <= most && -area <= most) continue;
      most = area > 0 ? area : -area;
      across_ = axes[area > 0 ? axis : axis + 1];
      up_ = axes[area > 0 ? axis + 1 : axis];
    }
  }

  // Positive for a turn to the left.
  Int128 turn(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    return turn(a, b, c, across_, up_);
  }

  // Whether every triangle of the fan from the first corner faces the same way as the face.
  bool fans(Corners corners) const {
    for (std::size_t i = 2; i < corners.size(); ++i) {
      if (turn(corners[0], corners[i - 1], corners[i]) < 0) return false;
    }
    return true;
  }

  // Whether the triangle may be cut off. An outline that reaches a hole along a seam passes some
  // places twice, so corners at the triangle's own do not count.
  bool is_ear(std::uint32_t a, std::uint32_t b, std::uint32_t c, Corners outline) const {
    const Int128 area = turn(a, b, c);
    if (area <= 0) return area == 0;
    return std::none_of(outline.begin(), outline.end(), [&](std::uint32_t other) {
      const Point at = vertices_[other];
      return turn(c, a, other) >= 0 && turn(a, b, other) >= 0 && turn(b, c, other) >= 0 &&
             at != vertices_[a] && at != vertices_[b] && at != vertices_[c];
    });
  }

 private:
  using Axis = std::int64_t Point::*;

  Int128 turn(std::uint32_t a, std::uint32_t b, std::uint32_t c, Axis across, Axis up) const {
    const Point first = vertices_[b] - vertices_[a];
    const Point second = vertices_[c] - vertices_[a];
    return Int128{first.*across} * (second.*up) - Int128{first.*up} * (second.*across);
  }

  const std::vector<Point>& vertices_;
  Axis across_ = &Point::x;
  Axis up_ = &Point::y;
};

void add_fan(Mesh& mesh, Corners corners, std::uint32_t object) {
  for (std::size_t i = 2; i < corners.size(); ++i) {
    mesh.faces.push_back({{corners[0], corners[i - 1], corners[i]}, object});
  }
}

void add_ears(Mesh& mesh, const FlatView& view, Corners corners, std::uint32_t object) {
  std::vector<std::uint32_t> outline(corners.begin(), corners.end());
  std::size_t tip = 0;
  for (std::size_t misses = 0; outline.size() > 3 && misses < outline.size();) {
    tip = (tip + 1) % outline.size();
    const std::uint32_t before = outline[(tip + outline.size() - 1) % outline.size()];
    const std::uint32_t after = outline[(tip + 1) % outline.size()];
    if (view.is_ear(before, outline[tip], after, outline)) {
      mesh.faces.push_back({{before, outline[tip], after}, object});
      outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(tip));
      misses = 0;
    } else {
      ++misses;
    }
  }
  // More than a triangle is left only of an outline that crosses itself, and so has no inside.
  add_fan(mesh, outline, object);
}

}  // namespace

bool add_polygon(Mesh& mesh, Corners corners, std::uint32_t object) {
  if (corners.size() > 3) {
    const FlatView view(mesh.vertices, corners);
    if (!view.fans(corners)) {
      if (corners.size() > max_concave_corners) return false;
      add_ears(mesh, view, corners, object);
      return true;
    }
  }
  add_fan(mesh, corners, object);
  return true;
}

}  // namespace sightline::inline geometry
