// True shortest paths, by a best-first search over views in the manner of Polyanya (Cui, Harabor
// and Grastien, 2017). Every ray passes through a vertex, so integers decide what is seen and how
// long a path is. Floats only bound what a view can still lead to.
#include <algorithm>
#include <cmath>
#include <tuple>

#include "runtime/navigation/navmesh.hpp"

namespace sightline::inline navigation {
namespace {

// Lengths are summed in 4096ths of a micrometre.
constexpr int fraction_bits = 12;
constexpr double steps_per_micrometre = 1 << fraction_bits;
// 70,000 km: sums up to it do not overflow.
constexpr Micrometres longest_walk{std::int64_t{1} << 46};
// In micrometres. A bound is a few roundings of numbers below 2^46, each off by at most 2^-7.
constexpr double bound_error = 1;

std::int64_t fine_length(PointXZ offset) {
  return square_root(xz_dot(offset, offset) << (2 * fraction_bits));
}

struct FloatXZ {
  double x = 0;
  double z = 0;

  FloatXZ(double rough_x, double rough_z) : x(rough_x), z(rough_z) {}
  explicit FloatXZ(PointXZ point)
      : x(static_cast<double>(point.x)), z(static_cast<double>(point.z)) {}

  FloatXZ operator+(FloatXZ other) const { return {x + other.x, z + other.z}; }
  FloatXZ operator-(FloatXZ other) const { return {x - other.x, z - other.z}; }
  FloatXZ operator*(double factor) const { return {x * factor, z * factor}; }
  double cross(FloatXZ other) const { return z * other.x - x * other.z; }
  double squared() const { return x * x + z * z; }
  double length() const { return std::sqrt(squared()); }
};

// For values that are not negative. Quicker than the compiler's conversion.
double roughly(Int128 value) {
  return static_cast<double>(static_cast<std::int64_t>(value >> 63)) * 0x1p63 +
         static_cast<double>(static_cast<std::int64_t>(value) & INT64_MAX);
}

// Where a ray from the origin meets the edge from `a` on its right to `b` on its left. The weights
// are exact, so a grazing ray loses no accuracy.
FloatXZ crossing(PointXZ ray, PointXZ a, PointXZ b) {
  const double before = roughly(xz_cross(a, ray));
  const double after = roughly(xz_cross(ray, b));
  return FloatXZ(a) + FloatXZ(b - a) * (before / (before + after));
}

}  // namespace

class PathSearch {
 public:
  // Only paths shorter than `beyond` count.
  PathSearch(const Navmesh& mesh, NavScratch& scratch, std::int64_t beyond)
      : mesh_(mesh), edges_(mesh.half_edges_.data()), scratch_(scratch), best_(beyond) {}

  std::int64_t shortest(const NavLocation& from, const NavLocation& to) {
    start_ = in_xz(from.at);
    goal_ = in_xz(to.at);
    scratch_.views_.clear();
    scratch_.queue_.clear();
    if (scratch_.arrivals_.size() < mesh_.corners_.size()) {
      scratch_.arrivals_.resize(mesh_.corners_.size());
    }

    // An end on an edge or a vertex belongs to every polygon linked round it. The line is known to
    // be blocked, so the start's polygons need not look for the goal.
    mesh_.flood(from.polygon, start_, start_, no_index, scratch_);
    stamp_ = scratch_.stamp_ + 1;
    stand_at(no_index, 0);
    for (const std::uint32_t polygon : scratch_.flooded_) look_around(polygon, nullptr);
    mesh_.flood(to.polygon, goal_, goal_, no_index, scratch_);

    auto& queue = scratch_.queue_;
    while (!queue.empty() && may_improve(queue.front().least_length)) {
      std::pop_heap(queue.begin(), queue.end(), Later{});
      const View view = scratch_.views_[queue.back().view];
      queue.pop_back();
      if (view.corner != no_index && scratch_.arrivals_[view.corner].walked < view.walked) continue;
      stand_at(view.corner, view.walked);
      if (view.edge == no_index) {
        turn(view.wedge);
      } else {
        look_through(view.edge, view.wedge);
      }
    }
    for (std::uint32_t at = last_bend_; at != no_index; at = scratch_.arrivals_[at].from) {
      scratch_.bends_.push_back(at);
    }
    return best_;
  }

 private:
  using Wedge = NavScratch::Wedge;
  using View = NavScratch::View;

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

  static double in_micrometres(std::int64_t length) {
    return static_cast<double>(length) / steps_per_micrometre;
  }

  bool may_improve(double least_length) const {
    return least_length < in_micrometres(best_) + bound_error;
  }

  // Settles a tie between the present root and another, so that the order of the search does not.
  bool root_comes_before(std::uint32_t corner) const {
    return root_ < (corner == no_index ? start_ : mesh_.corners_[corner].at);
  }

  void stand_at(std::uint32_t corner, std::int64_t walked) {
    corner_ = corner;
    walked_ = walked;
    root_ = corner == no_index ? start_ : mesh_.corners_[corner].at;
  }

  void enqueue(const View& view, double least_rest) {
    const double least_length = in_micrometres(view.walked) + least_rest;
    if (!may_improve(least_length)) return;
    scratch_.queue_.push_back({least_length, static_cast<std::uint32_t>(scratch_.views_.size())});
    scratch_.views_.push_back(view);
    std::push_heap(scratch_.queue_.begin(), scratch_.queue_.end(), Later{});
  }

  // Whether a known path to the vertex at one end of an edge is a shorter way to the farthest point
  // that the root sees of the edge. It is then a shorter way to all that the root sees of it.
  bool is_outrun(std::uint32_t corner, FloatXZ vertex, FloatXZ farthest, double from_root) const {
    if (corner == no_index || scratch_.arrivals_[corner].stamp != stamp_) return false;
    const double lead =
        in_micrometres(walked_ - scratch_.arrivals_[corner].walked) + from_root - bound_error;
    return lead > 0 && lead * lead > (farthest - vertex).squared();
  }

  // Queues the view over `edge`, bounded by the shortest way to the goal that touches it.
  void enqueue_view(std::uint32_t edge, const Wedge& wedge) {
    const Navmesh::HalfEdge& side = edges_[edge];
    const PointXZ a = side.start - root_;
    const PointXZ b = edges_[side.next].start - root_;
    const FloatXZ right = wedge.right == a ? FloatXZ(a) : crossing(wedge.right, a, b);
    const FloatXZ left = wedge.left == b ? FloatXZ(b) : crossing(wedge.left, a, b);
    const double to_right = right.length();
    const double to_left = left.length();
    if (is_outrun(side.corner, FloatXZ(a), left, to_left) ||
        is_outrun(edges_[side.next].corner, FloatXZ(b), right, to_right)) {
      return;
    }

    const FloatXZ along(b - a);
    FloatXZ goal(goal_ - root_);
    if (const double inside = along.cross(goal - FloatXZ(a)); inside > 0) {
      goal = goal + FloatXZ(-along.z, along.x) * (2 * inside / along.squared());  // Mirrored.
    }
    const View view{wedge, walked_, corner_, side.twin};
    if (FloatXZ(wedge.right).cross(goal) < 0)
      return enqueue(view, to_right + (goal - right).length());
    if (FloatXZ(wedge.left).cross(goal) > 0) return enqueue(view, to_left + (goal - left).length());
    enqueue(view, goal.length());
  }

  // The corner is in view. A shortest path goes on from it only into the shadow that it casts.
  void arrive(std::uint32_t index) {
    const Navmesh::Corner& corner = mesh_.corners_[index];
    const PointXZ ahead = corner.at - root_;
    if (ahead == PointXZ{}) return;
    NavScratch::Arrival& arrival = scratch_.arrivals_[index];
    const bool known = arrival.stamp == stamp_;
    if (known && in_micrometres(walked_ - arrival.walked) + FloatXZ(ahead).length() > bound_error) {
      return;
    }
    const std::int64_t walked = walked_ + fine_length(ahead);
    if (known && walked == arrival.walked && root_comes_before(arrival.from)) {
      arrival.from = corner_;
    }
    if (known && walked >= arrival.walked) return;
    arrival = {stamp_, walked, corner_};

    const int first = sign(xz_cross(ahead, corner.first_wall));
    const int last = sign(xz_cross(ahead, corner.last_wall));
    if (first * last < 0 && !corner.overlaps) return;
    Wedge shadow{ahead, ahead};
    if (first + last > 0) shadow.left = corner.last_wall;
    if (first + last < 0) shadow.right = corner.first_wall;
    enqueue({shadow, walked, index, no_index}, FloatXZ(goal_ - corner.at).length());
  }

  void look_for_goal(std::uint32_t polygon, const Wedge* wedge) {
    if (scratch_.polygon_stamps_[polygon] != stamp_) return;
    if (wedge != nullptr && !holds(*wedge, goal_ - root_)) return;
    const std::int64_t length = walked_ + fine_length(goal_ - root_);
    if (length > best_ || (length == best_ && !root_comes_before(last_bend_))) return;
    best_ = length;
    last_bend_ = corner_;
  }

  void turn(const Wedge& shadow) {
    const Navmesh::Corner& corner = mesh_.corners_[corner_];
    for (std::uint32_t edge = corner.last_edge; edge != no_index; edge = mesh_.clockwise(edge)) {
      look_around(edges_[edge].polygon, corner.overlaps ? nullptr : &shadow);
    }
  }

  // From a root on the polygon itself; without a wedge, in every direction.
  void look_around(std::uint32_t polygon, const Wedge* wedge) {
    look_for_goal(polygon, wedge);
    const Navmesh::Polygon& range = mesh_.polygons_[polygon];
    for (std::uint32_t edge = range.first_edge; edge < range.end_edge; ++edge) {
      const Navmesh::HalfEdge& side = edges_[edge];
      Wedge seen{side.start - root_, edges_[side.next].start - root_};
      if (side.corner != no_index && (wedge == nullptr || holds(*wedge, seen.right))) {
        arrive(side.corner);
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
      enqueue_view(edge, seen);
    }
  }

  // From a root outside the polygon of `entry`. Only views with a width go on, so each step gets
  // further from the root and the search ends. A line along a wall goes from corner to corner.
  void look_through(std::uint32_t entry, Wedge wedge) {
    for (;;) {
      look_for_goal(edges_[entry].polygon, &wedge);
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
          arrive(next.corner);
        }
        if (past_right > 0 && a_before_left && side.twin != no_index) {
          if (exit != no_index) {
            enqueue_view(exit, exit_wedge);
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
      if (forks) return enqueue_view(exit, exit_wedge);
      entry = edges_[exit].twin;
      wedge = exit_wedge;
    }
  }

  const Navmesh& mesh_;
  const Navmesh::HalfEdge* edges_;
  NavScratch& scratch_;
  std::int64_t best_;
  std::uint32_t last_bend_ = no_index;
  std::uint64_t stamp_ = 0;  // On the goal's polygons, and on this search's arrivals.
  PointXZ start_;
  PointXZ goal_;

  // Where the present view is from.
  PointXZ root_;
  std::uint32_t corner_ = no_index;
  std::int64_t walked_ = 0;
};

std::optional<Millimetres> Navmesh::path_length(const NavLocation& from, const NavLocation& to,
                                                Micrometres limit, NavScratch& scratch) const {
  scratch.bends_.clear();
  if (limit.count < 0 || polygons_[from.polygon].island != polygons_[to.polygon].island) return {};
  const std::int64_t beyond = first_beyond(std::min(limit, longest_walk)).count << fraction_bits;
  std::int64_t length = fine_length(in_xz(to.at - from.at));
  if (length < beyond && !line_is_clear(from, to, scratch)) {
    // Always from the same end, so that not even the last bit depends on the direction.
    const bool forwards = std::tie(from.at, from.polygon) < std::tie(to.at, to.polygon);
    length =
        PathSearch(*this, scratch, beyond).shortest(forwards ? from : to, forwards ? to : from);
    if (forwards) std::reverse(scratch.bends_.begin(), scratch.bends_.end());
  }
  if (length >= beyond) return {};
  return nearest_millimetre({length >> fraction_bits});
}

}  // namespace sightline::inline navigation
