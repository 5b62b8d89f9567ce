#include "harness/route/hop.hpp"

#include <algorithm>
#include <utility>

namespace sightline::inline route {
namespace {

// Frees the hops before it one by one, since a long path would overflow the stack.
struct OwnedHop : Hop {
  explicit OwnedHop(Hop hop) : Hop(std::move(hop)) {}
  ~OwnedHop() {
    while (before && before.use_count() == 1) before = HopPtr(std::move(before->before));
  }
};

}  // namespace

HopPtr add_hop(const HopPtr& before, NodeId node, Nanoseconds time, StanceId stance,
               bool is_off_mesh) {
  const bool goes_on =
      before && before->is_wait() && before->node == node && before->stance == stance;
  return std::make_shared<OwnedHop>(
      Hop{goes_on ? before->before : before, node, time, stance, is_off_mesh});
}

HopPtr hop_at(HopPtr last, Nanoseconds time) {
  while (last->before && last->before->time >= time) last = last->before;
  if (!last->is_wait() || last->time <= time) return last;
  return add_hop(last, last->node, time, last->stance);
}

TimedPath path_to(const HopPtr& last, const WalkGraph& graph) {
  TimedPath path{graph.nodes[WalkGraph::start].spot.feet};
  for (const Hop* hop = last.get(); hop->before; hop = hop->before.get()) {
    path.steps.push_back({graph.nodes[hop->node].spot.feet, hop->time - hop->before->time,
                          hop->stance, hop->is_off_mesh});
  }
  std::reverse(path.steps.begin(), path.steps.end());
  return path;
}

}  // namespace sightline::inline route
