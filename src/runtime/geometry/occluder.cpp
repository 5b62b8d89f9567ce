#include "runtime/geometry/occluder.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "runtime/geometry/sheet.hpp"

namespace sightline::inline geometry {
namespace {

// In micrometres.
constexpr double least_side = 750'000;
constexpr double ragged_border = 30'000;  // So far a wall's end may be from straight.
constexpr double unbounded = 1e18;
constexpr int most_tries_in_a_sheet = 16;

using Place = std::array<double, 3>;

Place place_of(const std::array<std::array<float, 3>, 3>& axes, const std::array<float, 3>& centre,
               Point at) {
  const double x = static_cast<double>(at.x) - centre[0];
  const double y = static_cast<double>(at.y) - centre[1];
  const double z = static_cast<double>(at.z) - centre[2];
  const auto along = [&](std::size_t axis) {
    return x * axes[axis][0] + y * axes[axis][1] + z * axes[axis][2];
  };
  return {along(0), along(1), along(2)};
}

struct Extent {
  Place low{unbounded, unbounded, unbounded};
  Place high{-unbounded, -unbounded, -unbounded};

  void include(const Place& place) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], place[axis]);
      high[axis] = std::max(high[axis], place[axis]);
    }
  }
  bool spans(const Place& place, std::size_t axis) const {
    return place[axis] >= low[axis] && place[axis] <= high[axis];
  }
  bool is_large() const { return high[0] - low[0] >= least_side && high[1] - low[1] >= least_side; }
};

// A wall's first axis is level; a floor's lies along an edge.
std::array<std::array<float, 3>, 3> axes_of(const Mesh& mesh, const Patch& patch) {
  const auto cross = [](const Eigen::Vector3d& a, const Eigen::Vector3d& b) {
    return Eigen::Vector3d(a.y() * b.z() - a.z() * b.y(), a.z() * b.x() - a.x() * b.z(),
                           a.x() * b.y() - a.y() * b.x())
        .normalized();
  };
  const Eigen::Vector3d normal(patch.normal[0], patch.normal[1], patch.normal[2]);
  const Point edge = mesh.vertices[patch.outline[1]] - mesh.vertices[patch.outline[0]];
  const Eigen::Vector3d guide =
      std::abs(normal.y()) < 0.9
          ? Eigen::Vector3d(0, 1, 0)
          : Eigen::Vector3d(static_cast<double>(edge.x), 0, static_cast<double>(edge.z));
  const Eigen::Vector3d first = cross(guide, normal);
  const auto as_floats = [](const Eigen::Vector3d& unit) {
    return std::array{static_cast<float>(unit.x()), static_cast<float>(unit.y()),
                      static_cast<float>(unit.z())};
  };
  return {as_floats(first), as_floats(cross(normal, first)), patch.normal};
}

class OccluderFinder {
 public:
  OccluderFinder(const Mesh& mesh, std::span<const Patch> patches, Point origin)
      : mesh_(mesh), patches_(patches), origin_(origin), sheets_(mesh, patches) {}

  Occluders find() {
    found_.of_patch.assign(patches_.size(), Occluder::none);
    for (std::uint32_t patch = 0; patch < patches_.size(); ++patch) {
      const std::span sheet = sheets_.grow(patch);
      if (!sheet.empty()) cover(sheet);
    }
    return std::move(found_);
  }

 private:
  Place place(std::uint32_t vertex) const {
    return place_of(axes_, {}, mesh_.vertices[vertex] - origin_);
  }

  Place middle_of(std::uint32_t patch) const {
    Place middle{};
    for (const std::uint32_t vertex : patches_[patch].outline) {
      const Place corner = place(vertex);
      for (std::size_t axis = 0; axis < 3; ++axis) middle[axis] += corner[axis] / 4;
    }
    return middle;
  }

  void cover(std::span<const std::uint32_t> sheet) {
    axes_ = axes_of(mesh_, patches_[sheet[0]]);
    Extent whole;
    for (const std::uint32_t patch : sheet) {
      for (const std::uint32_t vertex : patches_[patch].outline) whole.include(place(vertex));
    }
    if (!whole.is_large()) return;
    find_border(sheet);
    int tries = 0;
    for (const std::uint32_t seed : sheet) {
      if (found_.of_patch[seed] != Occluder::none) continue;
      if (++tries > most_tries_in_a_sheet) return;
      const std::optional<Extent> free = grow_box(middle_of(seed), whole);
      if (!free) continue;
      for (const std::uint32_t patch : sheet) {
        const Place middle = middle_of(patch);
        if (found_.of_patch[patch] == Occluder::none && free->spans(middle, 0) &&
            free->spans(middle, 1)) {
          found_.of_patch[patch] = static_cast<std::uint32_t>(found_.all.size());
        }
      }
      found_.all.push_back(occluder_in(*free, mesh_.faces[patches_[seed].first_face].object));
    }
  }

  // With all patches turned one way, the border is the edges that no opposite edge cancels. The
  // number of patches over a point changes only there.
  void find_border(std::span<const std::uint32_t> sheet) {
    edges_.clear();
    for (const std::uint32_t index : sheet) {
      const Patch& patch = patches_[index];
      const auto& [x, y, z] = axes_[2];
      const bool flipped = patch.normal[0] * x + patch.normal[1] * y + patch.normal[2] * z < 0;
      for (std::size_t corner = 0; corner < 4; ++corner) {
        const std::uint64_t from = sheets_.welded(patch.outline[corner]);
        const std::uint64_t to = sheets_.welded(patch.outline[(corner + 1) % 4]);
        if (from == to) continue;
        edges_.emplace_back(std::min(from, to) << 32 | std::max(from, to),
                            (from < to) == flipped ? -1 : 1);
      }
    }
    std::sort(edges_.begin(), edges_.end());
    border_.clear();
    for (auto edge = edges_.begin(); edge != edges_.end();) {
      const std::uint64_t ends = edge->first;
      int sum = 0;
      for (; edge != edges_.end() && edge->first == ends; ++edge) sum += edge->second;
      if (sum == 0) continue;
      border_.emplace_back().include(place(static_cast<std::uint32_t>(ends >> 32)));
      border_.back().include(place(static_cast<std::uint32_t>(ends)));
    }
  }

  // Outwards from a point of the sheet, along one axis and then the other, up to the border.
  std::optional<Extent> grow_box(const Place& seed, const Extent& whole) const {
    Extent box = whole;
    box.low[1] = box.high[1] = seed[1];
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const std::size_t other = 1 - axis;
      box.low[axis] = whole.low[axis];
      box.high[axis] = whole.high[axis];
      for (const Extent& edge : border_) {
        if (edge.high[other] < box.low[other] || edge.low[other] > box.high[other]) continue;
        if (edge.high[axis] < seed[axis]) {
          box.low[axis] = std::max(box.low[axis], edge.high[axis]);
        } else {
          box.high[axis] = std::min(box.high[axis], edge.low[axis]);
        }
      }
      box.low[axis] += ragged_border;
      box.high[axis] -= ragged_border;
      if (!box.spans(seed, axis)) return std::nullopt;
    }
    return box.is_large() ? std::optional(box) : std::nullopt;
  }

  // Its centre is rounded, so it is measured afresh: no wider than the extent, and no thinner.
  Occluder occluder_in(const Extent& extent, std::uint32_t object) const {
    Occluder occluder{.axes = axes_, .object = object};
    for (std::size_t part = 0; part < 3; ++part) {
      double sum = 0;
      for (std::size_t axis = 0; axis < 3; ++axis) {
        sum += (extent.low[axis] + extent.high[axis]) / 2 * axes_[axis][part];
      }
      occluder.centre[part] = static_cast<float>(sum);
    }
    const Place origin = place_of(axes_, occluder.centre, {});
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double below = -origin[axis] - extent.low[axis];
      const double above = extent.high[axis] + origin[axis];
      occluder.half_size[axis] = static_cast<float>(
          axis < 2 ? std::min(below, above) * (1 - 1e-6) : std::max(below, above) * (1 + 1e-6) + 1);
    }
    return occluder;
  }

  const Mesh& mesh_;
  std::span<const Patch> patches_;
  Point origin_;
  SheetFinder sheets_;
  Occluders found_;

  // Of the sheet in hand.
  std::array<std::array<float, 3>, 3> axes_{};
  std::vector<std::pair<std::uint64_t, int>> edges_;  // Both ends, and which way it runs.
  std::vector<Extent> border_;
};

}  // namespace

// The line gets free only when an end reaches the box's slab, or it reaches a side of the box.
double Occluder::slack(Point from, Point to) const {
  const Place start = place_of(axes, centre, from);
  const Place end = place_of(axes, centre, to);
  const double rise = end[2] - start[2];
  double least = std::min(std::max(start[2], end[2]), -std::min(start[2], end[2])) - half_size[2];
  if (least <= 0) return 0;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const double run = end[axis] - start[axis];
    const double inside = half_size[axis] * std::abs(rise) - half_size[2] * std::abs(run) -
                          std::abs(start[axis] * rise - start[2] * run);
    least = std::min(least, inside / std::sqrt(run * run + rise * rise));
  }
  // The axes are at right angles, and of unit length, to within a millionth.
  return least * (1 - 1e-5) - 1;
}

Occluders find_occluders(const Mesh& mesh, std::span<const Patch> patches, Point origin) {
  return OccluderFinder(mesh, patches, origin).find();
}

}  // namespace sightline::inline geometry
