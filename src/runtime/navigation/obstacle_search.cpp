// Views pass through obstacles, and each line is tested against them where it arrives. So the
// navmesh is never cut, and no corner is rounded.
#include "runtime/navigation/obstacle_search.hpp"

#include <algorithm>
#include <tuple>

#include "runtime/navigation/view_search.hpp"

namespace sightline::inline navigation {

class ObstacleSearch : ViewSearch<ObstacleSearch> {
 public:
  ObstacleSearch(const Navmesh& mesh, const PathRequest& request, ObstacleMap& map,
                 ObstacleSearchScratch& scratch)
      : ViewSearch(mesh),
        request_(request),
        map_(map),
        scratch_(scratch),
        labels_(scratch.labels_),
        views_(scratch.views_),
        first_link_node_(static_cast<std::uint32_t>(mesh.corners_.size())),
        first_target_node_(first_link_node_ + static_cast<std::uint32_t>(mesh.link_ends_.size())),
        worst_(static_cast<double>(request.limit.count)) {
    goal_ = in_xz(request.to.at);
    list_targets();
    for (const Label& old : labels_) {
      if (old.node != no_index) scratch_.first_labels_[old.node] = no_index;
    }
    scratch_.first_labels_.resize(first_target_node_ + scratch_.targets_.size(), no_index);
    labels_.clear();
    views_.views_.clear();
    views_.queue_.clear();
  }

  std::optional<Millimetres> run(std::vector<PathStop>& stops) {
    Label start{.location = request_.from, .left = {billion}};
    for (std::size_t i = 0; i < map_.heeded_count(); ++i) {
      if (map_.holds(map_.heeded(i), request_.from)) muffle(start, map_.heeded(i));
    }
    labels_.push_back(start);
    enqueue({{}, 0, 0, no_index}, 0);
    auto& queue = views_.queue_;
    while (!queue.empty() && queue.front().least_length <= worst_) {
      std::pop_heap(queue.begin(), queue.end(), Later{});
      const View view = views_.views_[queue.back().view];
      queue.pop_back();
      if (!labels_[view.corner].is_beaten) look(view);
    }
    if (!best_) return std::nullopt;
    list_stops(*best_, stops);
    return measured(*best_);
  }

 private:
  friend ViewSearch;
  using Label = ObstacleSearchScratch::Label;
  using ByPolygon = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

  static Millimetres measured(const Label& label) {
    return nearest_millimetre({label.walked >> fraction_bits});
  }

  static void muffle(Label& label, const ObstacleMap::Placed& placed) {
    label.left = {label.left.count * placed.passes.count / billion};
  }

  // No more than the measured length over what is left, even with all the roundings.
  static double least_cost(double length, Billionths left) {
    return (length - thousand) * (billion / static_cast<double>(left.count));
  }

  bool may_improve(const Label& label, double least_rest) const {
    const double length = in_micrometres(label.walked) + least_rest;
    return label.left.count > 0 && length < static_cast<double>(longest_walk.count) &&
           least_cost(length, label.left) <= worst_;
  }

  void list_targets() {
    std::vector<NavLocation>& targets = scratch_.targets_;
    targets.assign(1, request_.to);
    for (std::size_t i = 0; i < map_.heeded_count(); ++i) map_.add_corners(map_.heeded(i), targets);
    ByPolygon& listed = scratch_.targets_by_polygon_;
    listed.clear();
    for (std::uint32_t target = 0; target < targets.size(); ++target) {
      const NavLocation& at = targets[target];
      for (const std::uint32_t polygon : mesh_.polygons_along(at, in_xz(at.at), views_))
        listed.emplace_back(polygon, target);
    }
    std::sort(listed.begin(), listed.end());
  }

  // A view's `corner` is the label of its root.
  void enqueue(const View& view, double least_rest) {
    const Label& label = labels_[view.corner];
    if (!may_improve(label, least_rest)) return;
    views_.queue_.push_back({least_cost(in_micrometres(label.walked) + least_rest, label.left),
                             static_cast<std::uint32_t>(views_.views_.size())});
    views_.views_.push_back(view);
    std::push_heap(views_.queue_.begin(), views_.queue_.end(), Later{});
  }

  void enqueue_view(std::uint32_t edge, const Wedge& wedge) {
    enqueue({wedge, 0, label_, edges_[edge].twin}, least_through(window(edge, wedge), wedge));
  }

  void look(const View& view) {
    label_ = view.corner;
    const Label from = labels_[label_];
    root_ = in_xz(from.location.at);
    if (view.edge != no_index) return look_through(view.edge, view.wedge);
    if (from.node < first_link_node_) return turn(mesh_.corners_[from.node], view.wedge);
    for (const std::uint32_t polygon : mesh_.polygons_along(from.location, root_, views_))
      look_around(polygon, nullptr);
  }

  void look_in(std::uint32_t polygon, const Wedge* wedge) {
    const auto each_seen = [&](const ByPolygon& list, const auto& places, const auto& visit) {
      auto entry = std::lower_bound(list.begin(), list.end(), std::pair(polygon, 0U));
      for (; entry != list.end() && entry->first == polygon; ++entry) {
        if (wedge == nullptr || holds(*wedge, in_xz(places[entry->second].at) - root_))
          visit(entry->second);
      }
    };
    each_seen(scratch_.targets_by_polygon_, scratch_.targets_, [&](std::uint32_t target) {
      if (target == 0) return reach_goal();
      offer(step_to(first_target_node_ + target, scratch_.targets_[target]), Wedge{});
    });
    each_seen(mesh_.ends_by_polygon_, mesh_.link_ends_, [&](std::uint32_t end) { cross(end); });
  }

  void arrive(std::uint32_t index) {
    const Navmesh::Corner& corner = mesh_.corners_[index];
    if (corner.at == root_) return;
    const NavLocation location{edges_[corner.last_edge].polygon, {corner.at.x, 0, corner.at.z}};
    offer(step_to(index, location), shadow_of(corner));
  }

  void cross(std::uint32_t end) {
    const NavLink& link = mesh_.links_[end / 2];
    if (request_.traveller == Traveller::sound ? !link.carries_sound : link.one_way && end % 2 == 1)
      return;
    Label label = step_to(first_link_node_ + (end ^ 1), mesh_.link_ends_[end]);
    label.walked += square_root(squared_length(link.to - link.from) << (2 * fraction_bits));
    label.location = mesh_.link_ends_[end ^ 1];
    label.link_end = end;
    offer(label, Wedge{});
  }

  // As if nothing stood in the way.
  Label step_to(std::uint32_t node, const NavLocation& location) const {
    const Label& from = labels_[label_];
    return {node, location, from.walked + fine_length(in_xz(location.at) - root_), from.left,
            label_};
  }

  void pass_obstacles(Label& label) {
    NavLocation from = labels_[label_].location;
    const auto pass = [&](const PathStop& to) {
      for (std::size_t i = 0; i < map_.heeded_count() && label.left.count > 0; ++i) {
        if (map_.enters(map_.heeded(i), from, to)) muffle(label, map_.heeded(i));
      }
      from = to.location;
    };
    if (label.link_end == no_index) return pass({label.location});
    pass({mesh_.link_ends_[label.link_end]});
    pass({label.location, label.link_end / 2});
  }

  // Of two equal ways, that from the least place stands, so that the search's order does not
  // decide.
  bool wins_tie(const Label& label, const Label& other) const {
    return label.walked == other.walked && label.left == other.left &&
           labels_[label_].walked < label.walked &&
           root_ < in_xz(labels_[other.parent].location.at);
  }

  // The label of its node that is at least as good; none if there is none.
  std::uint32_t rival_of(const Label& label) const {
    std::uint32_t known = scratch_.first_labels_[label.node];
    while (known != no_index &&
           (labels_[known].walked > label.walked || labels_[known].left < label.left)) {
      known = labels_[known].next;
    }
    return known;
  }

  // Without a shadow, no path goes on from it.
  void offer(Label label, const std::optional<Wedge>& shadow) {
    const double least_rest = FloatXZ(goal_ - in_xz(label.location.at)).length();
    if (!may_improve(label, least_rest)) return;
    std::uint32_t rival = rival_of(label);
    if (rival != no_index && labels_[rival].walked < label.walked) return;
    pass_obstacles(label);
    if (!may_improve(label, least_rest)) return;
    rival = rival_of(label);
    if (rival != no_index) {
      if (wins_tie(label, labels_[rival])) labels_[rival].parent = label_;
      return;
    }
    std::uint32_t& first = scratch_.first_labels_[label.node];
    for (std::uint32_t* known = &first; *known != no_index;) {
      Label& other = labels_[*known];
      other.is_beaten = other.walked >= label.walked && other.left <= label.left;
      if (other.is_beaten) {
        *known = other.next;
      } else {
        known = &other.next;
      }
    }
    label.next = std::exchange(first, static_cast<std::uint32_t>(labels_.size()));
    labels_.push_back(label);
    if (shadow) enqueue({*shadow, 0, first, no_index}, least_rest);
  }

  void reach_goal() {
    Label label = step_to(no_index, request_.to);
    if (!may_improve(label, 0) || to_micrometres(measured(label)) > request_.limit) return;
    pass_obstacles(label);
    if (!may_improve(label, 0)) return;
    if (best_) {
      const Int128 cost = Int128{measured(label).count} * best_->left.count;
      const Int128 other = Int128{measured(*best_).count} * label.left.count;
      if (std::tie(cost, label.walked, best_->left) >= std::tie(other, best_->walked, label.left) &&
          !wins_tie(label, *best_)) {
        return;
      }
    }
    best_ = label;
    worst_ = std::min(worst_, least_cost(in_micrometres(label.walked) + 2 * thousand, label.left));
  }

  void list_stops(const Label& last, std::vector<PathStop>& stops) const {
    stops.assign(1, {last.location});
    for (std::uint32_t at = last.parent; at != no_index; at = labels_[at].parent) {
      const Label& label = labels_[at];
      if (label.link_end != no_index) {
        stops.push_back({label.location, label.link_end / 2});
        stops.push_back({mesh_.link_ends_[label.link_end]});
      } else if (label.node >= first_link_node_) {
        stops.push_back({label.location});
      } else if (const Navmesh::Corner& corner = mesh_.corners_[label.node];
                 corner.overlaps || !goes_straight_on(in_xz(labels_[label.parent].location.at),
                                                      corner.at, in_xz(stops.back().location.at))) {
        stops.push_back({mesh_.on_surface(label.location.polygon, corner.at)});
      }
    }
    std::reverse(stops.begin(), stops.end());
  }

  const PathRequest& request_;
  ObstacleMap& map_;
  ObstacleSearchScratch& scratch_;
  std::vector<Label>& labels_;
  NavScratch& views_;
  std::uint32_t first_link_node_;
  std::uint32_t first_target_node_;
  double worst_;  // The greatest cost that is still worth following.
  std::optional<Label> best_;
  std::uint32_t label_ = 0;  // Of the root.
};

std::optional<Millimetres> search_among_obstacles(const Navmesh& navmesh,
                                                  const PathRequest& request, ObstacleMap& map,
                                                  ObstacleSearchScratch& scratch,
                                                  std::vector<PathStop>& stops) {
  return ObstacleSearch(navmesh, request, map, scratch).run(stops);
}

}  // namespace sightline::inline navigation
