// The end of a path through a walk graph. Paths that start alike share their hops.
#pragma once

#include <memory>
#include <vector>

#include "harness/route/timed_path.hpp"
#include "harness/route/walk_graph.hpp"

namespace sightline::inline route {

struct Hop;
using HopPtr = std::shared_ptr<const Hop>;

struct Hop {
  mutable HopPtr before;  // Null for the start.
  NodeId node = WalkGraph::start;
  Nanoseconds time;  // Of its end.
  StanceId stance = 0;
  bool is_off_mesh = false;

  bool is_wait() const { return before && before->node == node; }
};

// A wait that follows one in the same stance replaces it.
HopPtr add_hop(const HopPtr& before, NodeId node, Nanoseconds time, StanceId stance,
               bool is_off_mesh = false);

// The part of a path up to that time. A move that is under way is finished, and a wait cut short.
HopPtr hop_at(HopPtr last, Nanoseconds time);

TimedPath path_to(const HopPtr& last, const WalkGraph& graph);

}  // namespace sightline::inline route
