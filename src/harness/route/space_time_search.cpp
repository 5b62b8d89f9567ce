#include "harness/route/space_time_search.hpp"

#include <algorithm>

namespace sightline::inline route {

SpaceTimeSearch::SpaceTimeSearch(const WalkGraph& graph, const std::vector<Pace>& paces,
                                 Stepper& stepper, const SearchSettings& settings)
    : graph_(graph),
      paces_(paces),
      stepper_(stepper),
      settings_(settings),
      rate_(stepper.cast().rate()) {
  to_goal_.reserve(graph.nodes.size());
  arrivals_.reserve(graph.nodes.size());
  for (const WalkNode& node : graph.nodes) {
    to_goal_.push_back(walk_time(node.to_goal, paces.front().speed) - Nanoseconds{1});
    arrivals_.emplace_back(node.fineness.cell);
  }
}

SearchOutcome SpaceTimeSearch::run(const HopPtr& so_far) {
  const std::int64_t work_before = stepper_.work();
  const auto work = [&] { return stepper_.work() - work_before + 4 * offered_; };
  Way start{so_far, stepper_.start()};
  const bool is_sound =
      std::ranges::none_of(path_to(so_far, graph_).steps, [&](const PathStep& step) {
        return stepper_.take(step, Forbidden::detecting, start.progress).stop.has_value();
      });
  if (is_sound) {
    const Danger danger(start.progress, stepper_.cast(), settings_.forbidden);
    arrive(std::move(start), danger);
  }
  while (!found_ && !candidates_.empty() && work() <= settings_.most_work) {
    const Candidate next = candidates_.top();
    candidates_.pop();
    next.link == nullptr ? try_wait(next) : try_move(next);
  }

  SearchOutcome outcome{.path = found_, .ran_out = !found_ && !candidates_.empty(), .work = work()};
  outcome.stops = closures_.nearest();
  for (const auto& [place, path] : lures_) outcome.lures.push_back({std::get<0>(place), path});
  return outcome;
}

void SpaceTimeSearch::arrive(Way way, const Danger& danger) {
  const NodeId node = way.hop->node;
  if (node == WalkGraph::goal) {
    trial_ = way.progress;
    const StepResult last = stepper_.finish(way.hop->stance, settings_.forbidden, trial_);
    if (!last.stop) found_ = way.hop;
    if (last.stop) note_stop(*last.stop, way.hop);
  }
  const std::int64_t step = step_of(node, way.hop->time);
  if (found_ || arrivals_[node].beats(step, danger)) return;
  arrivals_[node].add(step, danger);
  if (way.progress.is_blank() && arrivals_[node].safe_until <= way.hop->time) look_ahead(way);
  expand(std::move(way), danger);
}

void SpaceTimeSearch::expand(Way way, const Danger& danger) {
  const NodeId node = way.hop->node;
  const WayPtr from = std::make_shared<Way>(std::move(way));
  const Nanoseconds end = next_departure(node, from->hop->time);
  if (end + to_goal_[node] <= settings_.deadline)
    candidates_.push({end + to_goal_[node], danger.total(), ++offered_, end, from});
  for (const WalkLink& link : graph_.nodes[node].links) offer(from, link, 0, danger.total());
}

void SpaceTimeSearch::offer(const WayPtr& from, const WalkLink& link, std::size_t pace,
                            std::int64_t danger) {
  const Nanoseconds time = from->hop->time + walk_time(link.length, paces_[pace].speed);
  const Nanoseconds arrival = time + to_goal_[link.to];
  if (arrival > settings_.deadline || arrivals_[link.to].is_safe_at(time)) return;
  candidates_.push({arrival, danger, ++offered_, time, from, &link, pace});
}

// Most ground is safe for long, and knowing so spares trying every move into it.
void SpaceTimeSearch::look_ahead(const Way& way) {
  const Hop& hop = *way.hop;
  Arrivals& here = arrivals_[hop.node];
  if (!here.is_safe_at(hop.time)) here.safe_from = hop.time;
  here.safe_until = hop.time;
  here.safe_stance = hop.stance;
  trial_ = way.progress;
  const Nanoseconds last = std::min(hop.time + seconds(8), settings_.deadline - to_goal_[hop.node]);
  while (trial_.time < last) {
    const PathStep wait{trial_.at, next_departure(hop.node, trial_.time) - trial_.time, hop.stance};
    const StepResult result = stepper_.take(wait, settings_.forbidden, trial_);
    if (result.stop || result.was_sensed) return;
    here.safe_until = trial_.time;
  }
}

std::int64_t SpaceTimeSearch::step_of(NodeId node, Nanoseconds time) const {
  return rate_.ticks_down(time + Nanoseconds{1}).count / graph_.nodes[node].fineness.step.count;
}

Nanoseconds SpaceTimeSearch::next_departure(NodeId node, Nanoseconds time) const {
  return rate_.time(graph_.nodes[node].fineness.step * (step_of(node, time) + 1));
}

void SpaceTimeSearch::note_stop(const Stop& stop, const HopPtr& from) {
  closures_.note(stop, from, graph_.nodes[from->node].to_goal);
}

void SpaceTimeSearch::note_lures(const Way& from, const Way& to) {
  constexpr std::int64_t apart = metres(3).count;
  for (const HeldPair& held : to.progress.pairs) {
    if (!held.pair.is_tracked() || held.pair.entered < rate_.ticks_up(from.hop->time)) continue;
    const Point at = to.progress.at;
    lures_.try_emplace({stepper_.cast().observers()[held.observer].actor, divide_down(at.x, apart),
                        divide_down(at.z, apart)},
                       to.hop);
  }
}

}  // namespace sightline::inline route
