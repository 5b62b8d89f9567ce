#include "harness/route/walk_graph.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <map>
#include <queue>
#include <set>
#include <utility>

#include "harness/route/timed_path.hpp"

namespace sightline::inline route {
namespace {

// The borders lie half way between the directions to a cell's neighbours and its knight's moves.
std::size_t direction_of(Point way) {
  const std::int64_t x = std::abs(way.x);
  const std::int64_t z = std::abs(way.z);
  std::size_t part = 0;
  for (const std::int64_t slope : {236, 721, 1387, 4236}) part += z * thousand > x * slope ? 1 : 0;
  const std::size_t half = way.x >= 0 ? part : 8 - part;
  return way.z >= 0 ? half : (16 - half) % 16;
}

// A little more than a knight's move.
Micrometres link_reach(const Fineness& fineness) {
  return {fineness.cell.count * 23 / 10};
}

class GraphBuilder {
 public:
  GraphBuilder(const Walkable& walkable, Fineness fineness, const FineZones& zones)
      : walkable_(walkable),
        fineness_(fineness),
        zones_(zones),
        bin_side_(link_reach(zones.middles.empty() ? fineness : zones.fineness)) {}

  WalkGraph build() {
    add(walkable_.start());
    add(walkable_.goal());
    add_shortest_walk();
    add_off_mesh_links();
    for (const Spot& spot : walkable_.spots(walkable_.region(), fineness_.cell)) {
      if (zone_of(spot.feet) == zones_.middles.size()) add(spot);
    }
    for (std::size_t zone = 0; zone < zones_.middles.size(); ++zone) {
      RegionXZ part;
      part.include(zones_.middles[zone], zones_.radius);
      for (const Spot& spot : walkable_.spots(part, zones_.fineness.cell)) {
        if (zone_of(spot.feet) == zone) add(spot);
      }
    }
    const std::size_t places = nodes_.size();
    for (NodeId node = 0; node < places; ++node) link_to_nearest(node);
    measure_to_goal();
    if (!zones_.middles.empty()) keep_approach();
    return {std::move(nodes_)};
  }

 private:
  using Bin = std::pair<std::int64_t, std::int64_t>;

  Bin bin_of(Point at) const {
    return {divide_down(at.x, bin_side_.count), divide_down(at.z, bin_side_.count)};
  }

  std::size_t zone_of(Point at) const {
    const auto found = std::ranges::find_if(
        zones_.middles, [&](Point middle) { return within(at, middle, zones_.radius); });
    return static_cast<std::size_t>(found - zones_.middles.begin());
  }

  NodeId add(const Spot& spot) {
    const bool is_fine = zone_of(spot.feet) < zones_.middles.size();
    nodes_.push_back({spot, is_fine ? zones_.fineness : fineness_});
    const auto node = static_cast<NodeId>(nodes_.size() - 1);
    bins_[bin_of(spot.feet)].push_back(node);
    return node;
  }

  void link(NodeId from, NodeId to, bool is_off_mesh = false) {
    std::vector<WalkLink>& links = nodes_[from].links;
    if (std::ranges::count(links, to, &WalkLink::to) > 0) return;
    links.push_back({to, walk_length(nodes_[from].spot.feet, nodes_[to].spot.feet), is_off_mesh});
  }

  bool link_if_walk(NodeId one, NodeId other) {
    if (std::ranges::count(nodes_[one].links, other, &WalkLink::to) > 0) return true;
    if (!walkable_.is_straight_walk(nodes_[one].spot, nodes_[other].spot)) return false;
    link(one, other);
    link(other, one);
    return true;
  }

  // Between coarse cells, a stair or a step may bend the floor too much for one straight walk.
  bool link_over_step(NodeId one, NodeId other) {
    const Spot from = nodes_[one].spot;
    const Spot to = nodes_[other].spot;
    const Micrometres cell = nodes_[one].fineness.cell;
    if (!within(from.feet, {to.feet.x, from.feet.y, to.feet.z}, cell + Micrometres{cell.count / 2}))
      return false;
    if (bridged_.contains({other, one})) return true;
    const std::optional<Spot> middle = walkable_.middle_of(from, to);
    if (!middle) return false;
    bridged_.emplace(one, other);
    nodes_.push_back({*middle, nodes_[one].fineness});
    const auto node = static_cast<NodeId>(nodes_.size() - 1);
    return link_if_walk(one, node) && link_if_walk(node, other);
  }

  void add_shortest_walk() {
    NodeId last = WalkGraph::start;
    for (const Spot& spot : walkable_.shortest_walk(std::min(fineness_.cell, {500'000}))) {
      const auto is_at = [&](NodeId node) {
        const Point feet = nodes_[node].spot.feet;
        return std::abs(feet.y - spot.feet.y) < million &&
               within(feet, {spot.feet.x, feet.y, spot.feet.z}, {2'000});
      };
      if (is_at(last) || is_at(WalkGraph::goal)) continue;
      const NodeId node = add(spot);
      link_if_walk(std::exchange(last, node), node);
    }
    link_if_walk(last, WalkGraph::goal);
  }

  void add_off_mesh_links() {
    const Navmesh* navmesh = walkable_.navmesh();
    for (std::uint32_t index = 0; navmesh != nullptr && index < navmesh->links().size(); ++index) {
      const NodeId from = add(walkable_.on_floor(navmesh->link_ends(index)[0]));
      const NodeId to = add(walkable_.on_floor(navmesh->link_ends(index)[1]));
      link(from, to, true);
      if (!navmesh->links()[index].one_way) link(to, from, true);
    }
  }

  // With the square of the distance in the XZ plane, the nearest first.
  std::vector<std::pair<std::int64_t, NodeId>> nodes_near(NodeId node, Micrometres reach) const {
    std::vector<std::pair<std::int64_t, NodeId>> near;
    const Point at = nodes_[node].spot.feet;
    const Bin low = bin_of(at - Point{reach.count, 0, reach.count});
    const Bin high = bin_of(at + Point{reach.count, 0, reach.count});
    for (std::int64_t column = low.first; column <= high.first; ++column) {
      const auto end = bins_.upper_bound({column, high.second});
      for (auto bin = bins_.lower_bound({column, low.second}); bin != end; ++bin) {
        for (const NodeId other : bin->second) {
          const Point way = nodes_[other].spot.feet - at;
          const std::int64_t square = way.x * way.x + way.z * way.z;
          if (other != node && square <= reach.count * reach.count &&
              std::abs(way.y) <= 2 * reach.count + million)
            near.emplace_back(square, other);
        }
      }
    }
    std::sort(near.begin(), near.end());
    return near;
  }

  void link_to_nearest(NodeId node) {
    // The start and the goal may lie up to a metre off the navmesh.
    const bool is_end = node <= WalkGraph::goal;
    const Micrometres reach = link_reach(nodes_[node].fineness) + metres(is_end ? 1 : 0);
    std::array<bool, 16> is_taken{};
    for (const auto& [square, other] : nodes_near(node, reach)) {
      bool& taken = is_taken[direction_of(nodes_[other].spot.feet - nodes_[node].spot.feet)];
      if (!taken && (link_if_walk(node, other) || link_over_step(node, other))) taken = square > 0;
    }
  }

  void measure_to_goal() {
    std::vector<std::vector<WalkLink>> arriving(nodes_.size());
    for (NodeId node = 0; node < nodes_.size(); ++node) {
      for (const WalkLink& one : nodes_[node].links) arriving[one.to].push_back({node, one.length});
    }
    using Entry = std::pair<Micrometres, NodeId>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    nodes_[WalkGraph::goal].to_goal = {};
    for (open.emplace(Micrometres{}, WalkGraph::goal); !open.empty();) {
      const auto [length, node] = open.top();
      open.pop();
      if (length > nodes_[node].to_goal) continue;
      for (const WalkLink& one : arriving[node]) {
        if (length + one.length >= nodes_[one.to].to_goal) continue;
        nodes_[one.to].to_goal = length + one.length;
        open.emplace(length + one.length, one.to);
      }
    }
  }

  void keep_approach() {
    Micrometres furthest;
    for (const WalkNode& node : nodes_) {
      if (node.fineness.cell == zones_.fineness.cell && node.to_goal != WalkNode::no_way)
        furthest = std::max(furthest, node.to_goal);
    }
    for (WalkNode& node : nodes_) {
      const auto is_near = [&](Point at) { return within(at, node.spot.feet, zones_.radius); };
      if (node.to_goal > furthest && std::ranges::none_of(zones_.approach, is_near))
        node.to_goal = WalkNode::no_way;
    }
  }

  const Walkable& walkable_;
  Fineness fineness_;
  const FineZones& zones_;
  Micrometres bin_side_;
  std::vector<WalkNode> nodes_;
  std::map<Bin, std::vector<NodeId>> bins_;
  std::set<std::pair<NodeId, NodeId>> bridged_;
};

}  // namespace

WalkGraph build_walk_graph(const Walkable& walkable, Fineness fineness, const FineZones& zones) {
  return GraphBuilder(walkable, fineness, zones).build();
}

}  // namespace sightline::inline route
