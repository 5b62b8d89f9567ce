// True shortest paths over the polygons alone, by a best-first search over views.
#include <algorithm>
#include <tuple>

#include "runtime/navigation/view_search.hpp"

namespace sightline::inline navigation {

class PathSearch : ViewSearch<PathSearch> {
 public:
  // Only paths shorter than `beyond` count.
  PathSearch(const Navmesh& mesh, NavScratch& scratch, std::int64_t beyond)
      : ViewSearch(mesh), scratch_(scratch), best_(beyond) {}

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
        turn(mesh_.corners_[corner_], view.wedge);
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
  friend ViewSearch;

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
    const Window seen = window(edge, wedge);
    if (is_outrun(side.corner, FloatXZ(seen.a), seen.left, seen.to_left) ||
        is_outrun(edges_[side.next].corner, FloatXZ(seen.b), seen.right, seen.to_right)) {
      return;
    }
    enqueue({wedge, walked_, corner_, side.twin}, least_through(seen, wedge));
  }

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
    if (const std::optional<Wedge> shadow = shadow_of(corner)) {
      enqueue({*shadow, walked, index, no_index}, FloatXZ(goal_ - corner.at).length());
    }
  }

  void look_in(std::uint32_t polygon, const Wedge* wedge) {
    if (scratch_.polygon_stamps_[polygon] != stamp_) return;
    if (wedge != nullptr && !holds(*wedge, goal_ - root_)) return;
    const std::int64_t length = walked_ + fine_length(goal_ - root_);
    if (length > best_ || (length == best_ && !root_comes_before(last_bend_))) return;
    best_ = length;
    last_bend_ = corner_;
  }

  NavScratch& scratch_;
  std::int64_t best_;
  std::uint32_t last_bend_ = no_index;
  std::uint64_t stamp_ = 0;  // On the goal's polygons, and on this search's arrivals.
  PointXZ start_;

  // Of the root.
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
