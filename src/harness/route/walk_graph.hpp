// The places that a search tries, and the straight walks between them.
#pragma once

#include <cstdint>
#include <vector>

#include "harness/route/walkable.hpp"

namespace sightline::inline route {

using NodeId = std::uint32_t;

// How finely a search looks: a place every `cell`, and a departure every `step`.
struct Fineness {
  Micrometres cell;
  Ticks step;
};

struct WalkLink {
  NodeId to = 0;
  Micrometres length;
  bool is_off_mesh = false;
};

struct WalkNode {
  static constexpr Micrometres no_way{never.count};

  Spot spot;
  Fineness fineness;
  std::vector<WalkLink> links;
  Micrometres to_goal = no_way;  // While all doors are open.
};

// Where a graph is finer than elsewhere. They may overlap.
struct FineZones {
  std::vector<Point> middles;
  Micrometres radius;
  Fineness fineness;
  // Ground that is further from the goal than the zones are is kept only near these.
  std::vector<Point> approach;
};

struct WalkGraph {
  static constexpr NodeId start = 0;
  static constexpr NodeId goal = 1;

  std::vector<WalkNode> nodes;

  bool is_connected() const { return nodes[start].to_goal != WalkNode::no_way; }
};

// Each place is linked to the nearest in each of 16 directions, so no walk is more than 3% longer
// than it need be. The shortest walk of all is there exactly.
WalkGraph build_walk_graph(const Walkable& walkable, Fineness fineness,
                           const FineZones& zones = {});

}  // namespace sightline::inline route
