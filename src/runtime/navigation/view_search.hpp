// What can be seen from a root, a polygon at a time, in the manner of Polyanya (Cui, Harabor and
// Grastien, 2017). Every ray passes through a vertex, so integers decide what is seen. Floats only
// bound what a view can still lead to.
#pragma once

#include <cstdint>
#include <optional>

#include "runtime/navigation/navmesh.hpp"
#include "runtime/navigation/path_measures.hpp"

namespace sightline::inline navigation {

// The search is told of each polygon that is seen by `look_in(polygon, wedge)`, of each corner by
// `arrive(corner)`, and of each edge that it may look through later by `enqueue_view(edge, wedge)`.
template <class Search>
class ViewSearch {
  friend Search;

  using Wedge = NavScratch::Wedge;
  using View = NavScratch::View;
  using Queued = NavScratch::Queued;

  // The part of an edge that the root sees, and the edge's ends, all from the root.
  struct Window {
    PointXZ a;
    PointXZ b;
    FloatXZ right;
    FloatXZ left;
    double to_right = right.length();
    double to_left = left.length();
  };

  struct Later {
    bool operator()(const NavScratch::Queued& a, const NavScratch::Queued& b) const {
      return a.least_length > b.least_length ||
             (a.least_length == b.least_length && a.view < b.view);
    }
  };

  static bool holds(const Wedge& wedge, PointXZ direction) {
    const int right = sign(xz_cross(wedge.right, direction));
    const int left = sign(xz_cross(direction, wedge.left));
    return right >= 0 && left >= 0 && (right + left > 0 || xz_dot(wedge.right, direction) >= 0);
  }

  explicit ViewSearch(const Navmesh& mesh) : mesh_(mesh), edges_(mesh.half_edges_.data()) {}

  Search& search() { return static_cast<Search&>(*this); }

  Window window(std::uint32_t edge, const Wedge& wedge) const {
    const PointXZ a = edges_[edge].start - root_;
    const PointXZ b = edges_[edges_[edge].next].start - root_;
    return {a, b, wedge.right == a ? FloatXZ(a) : ray_crossing(wedge.right, a, b),
            wedge.left == b ? FloatXZ(b) : ray_crossing(wedge.left, a, b)};
  }

  // The shortest way from the root to the goal that touches the window.
  double least_through(const Window& seen, const Wedge& wedge) const {
    const FloatXZ along(seen.b - seen.a);
    FloatXZ goal(goal_ - root_);
    if (const double inside = along.cross(goal - FloatXZ(seen.a)); inside > 0) {
      goal = goal + FloatXZ(-along.z, along.x) * (2 * inside / along.squared());  // Mirrored.
    }
    if (FloatXZ(wedge.right).cross(goal) < 0) return seen.to_right + (goal - seen.right).length();
    if (FloatXZ(wedge.left).cross(goal) > 0) return seen.to_left + (goal - seen.left).length();
    return goal.length();
  }

  // A shortest path goes on from a corner only into the shadow that it casts, if it casts one.
  std::optional<Wedge> shadow_of(const Navmesh::Corner& corner) const {
    const PointXZ ahead = corner.at - root_;
    const int first = sign(xz_cross(ahead, corner.first_wall));
    const int last = sign(xz_cross(ahead, corner.last_wall));
    if (first * last < 0 && !corner.overlaps) return std::nullopt;
    Wedge shadow{ahead, ahead};
    if (first + last > 0) shadow.left = corner.last_wall;
    if (first + last < 0) shadow.right = corner.first_wall;
    return shadow;
  }

  // From a root on the corner.
  void turn(const Navmesh::Corner& corner, const Wedge& shadow) {
    for (std::uint32_t edge = corner.last_edge; edge != no_index; edge = mesh_.clockwise(edge)) {
      look_around(edges_[edge].polygon, corner.overlaps ? nullptr : &shadow);
    }
  }

  // From a root on the polygon itself; without a wedge, in every direction.
  void look_around(std::uint32_t polygon, const Wedge* wedge) {
    search().look_in(polygon, wedge);
    const Navmesh::Polygon& range = mesh_.polygons_[polygon];
    for (std::uint32_t edge = range.first_edge; edge < range.end_edge; ++edge) {
      const Navmesh::HalfEdge& side = edges_[edge];
      Wedge seen{side.start - root_, edges_[side.next].start - root_};
      if (side.corner != no_index && (wedge == nullptr || holds(*wedge, seen.right))) {
        search().arrive(side.corner);
      }
      if (side.twin == no_index || xz_cross(seen.right, seen.left) <= 0) continue;
      if (wedge != nullptr) {
        if (!holds(*wedge, seen.right)) {
          if (!holds(seen, wedge->right)) continue;
          seen.right = wedge->right;
        }
        if (!holds(*wedge, seen.left)) seen.left = wedge->left;
        if (xz_cross(seen.right, seen.left) <= 0) continue;
      }
      search().enqueue_view(edge, seen);
    }
  }

  // From a root outside the polygon of `entry`. Only views with a width go on, so each step gets
  // further from the root and the search ends. A line along a wall goes from corner to corner.
  void look_through(std::uint32_t entry, Wedge wedge) {
    for (;;) {
      search().look_in(edges_[entry].polygon, &wedge);
      std::uint32_t exit = no_index;
      Wedge exit_wedge;
      bool forks = false;

      std::uint32_t edge = edges_[entry].next;
      PointXZ a = edges_[edge].start - root_;
      bool a_past_right = false;
      bool a_before_left = true;
      while (edge != entry) {
        const Navmesh::HalfEdge& side = edges_[edge];
        const Navmesh::HalfEdge& next = edges_[side.next];
        const PointXZ b = next.start - root_;
        const int past_right = sign(xz_cross(wedge.right, b));
        const int past_left = past_right > 0 ? sign(xz_cross(wedge.left, b)) : -1;
        if (past_right >= 0 && past_left <= 0 && next.corner != no_index && side.next != entry) {
          search().arrive(next.corner);
        }
        if (past_right > 0 && a_before_left && side.twin != no_index) {
          if (exit != no_index) {
            search().enqueue_view(exit, exit_wedge);
            forks = true;
          }
          exit = edge;
          exit_wedge = {a_past_right ? a : wedge.right, past_left <= 0 ? b : wedge.left};
        }
        if (past_left > 0) break;
        edge = side.next;
        a = b;
        a_past_right = past_right > 0;
        a_before_left = past_left < 0;
      }

      if (exit == no_index) return;
      if (forks) return search().enqueue_view(exit, exit_wedge);
      entry = edges_[exit].twin;
      wedge = exit_wedge;
    }
  }

  const Navmesh& mesh_;
  const Navmesh::HalfEdge* edges_;
  PointXZ root_;  // Where the present view is from.
  PointXZ goal_;
};

}  // namespace sightline::inline navigation
