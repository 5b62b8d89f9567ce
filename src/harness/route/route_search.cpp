#include "harness/route/route_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "harness/route/reactions.hpp"
#include "harness/route/search_region.hpp"

namespace sightline::inline route {
namespace {

// In the units of SearchOutcome::work, of which an optimised build does some 5 million a second.
constexpr std::int64_t most_needed_work = 2 * billion;
constexpr std::int64_t most_optional_work = 5 * million;

constexpr Micrometres coarsest_cell = metres(1);
constexpr Micrometres usual_cell{500'000};
constexpr Micrometres finer_cell{250'000};

Fineness fineness_of(Micrometres cell, TickRate rate) {
  const std::int64_t step = cell >= coarsest_cell ? 500 : cell >= usual_cell ? 250 : 50;
  return {cell, std::max(Ticks{1}, rate.ticks_down(milliseconds(step)))};
}

class RouteSearch {
 public:
  RouteSearch(const Scenario& scenario, const RouteQuestion& question)
      : task_(scenario, question), cast_(scenario, question.actor), reactions_(task_) {
    if (cast_.observers().empty()) {
      throw InputError(
          fmt::format("no observer watches for '{}'", scenario.name_of(question.actor)));
    }
    answer_.walkable =
        std::make_shared<Walkable>(scenario, question, search_region(scenario, question, cast_));
  }

  RouteAnswer run() {
    const TickRate rate = task_.scenario.tick_rate();
    const Micrometres needed = task_.question.cell.value_or(coarsest_cell);
    for (Micrometres cell = std::max(coarsest_cell, needed);;
         cell = std::max(needed, {cell.count / 2})) {
      if (!search(fineness_of(cell, rate), {}, most_needed_work)) {
        throw InputError(
            "the search is too large to finish; give it less time with 'by', or a larger 'cell'");
      }
      if (answer_.path || cell == needed) break;
    }
    for (const Micrometres cell : {usual_cell, finer_cell}) {
      if (!answer_.path && !task_.question.cell) search_finer(fineness_of(cell, rate));
    }
    if (!answer_.path && lures_) answer_.path = reactions_.try_lures(lures_->first, lures_->second);
    answer_.reactions = reactions_.count();
    if (answer_.path) answer_.stops.clear();
    return answer_;
  }

 private:
  // Everywhere if that is cheap, and else round the places where the way closes. Where no walk
  // leads to the goal, only the ground itself is looked at, which is always cheap.
  void search_finer(Fineness finer) {
    const Fineness coarser = answer_.everywhere;
    const std::int64_t across = coarser.cell.count / finer.cell.count;
    const std::int64_t growth = across * across * coarser.step.count / finer.step.count;
    if (whole_work_ * growth <= 2 * most_optional_work && search(finer, {}, 2 * most_optional_work))
      return;
    closures_.fineness = finer;
    if (!closures_.middles.empty()) search(coarser, closures_, most_optional_work);
  }

  void note_closures(const WalkGraph& graph, const SearchOutcome& outcome) {
    closures_ = {.radius = metres(3)};
    for (const NearStop& near : outcome.stops) {
      if (closures_.middles.size() == 3 || !near.before) continue;
      closures_.middles.push_back(near.stop.at);
      for (const Hop* hop = near.before.get(); hop != nullptr; hop = hop->before.get())
        closures_.approach.push_back(graph.nodes[hop->node].spot.feet);
    }
  }

  // False if it ran out of work.
  bool search(Fineness fineness, const FineZones& zones, std::int64_t most_work) {
    WalkGraph graph = build_walk_graph(*answer_.walkable, fineness, zones);
    SearchOutcome outcome = search_graph(graph, most_work);
    if (outcome.ran_out) return false;
    if (!zones.middles.empty()) {
      answer_.zones = zones;
      return true;
    }
    whole_work_ = outcome.work;
    answer_.everywhere = fineness;
    answer_.places = std::ranges::count_if(
        graph.nodes, [](const WalkNode& node) { return node.to_goal != WalkNode::no_way; });
    note_closures(graph, outcome);
    if (graph.is_connected()) answer_.shortest_walk = graph.nodes[WalkGraph::start].to_goal;
    answer_.stops.clear();
    for (const NearStop& near : outcome.stops) answer_.stops.push_back(near.stop);
    if (answer_.stops.empty()) {
      answer_.stops.push_back({graph.is_connected() ? Stop::Cause::late : Stop::Cause::no_way, 0,
                               task_.scenario.tick_rate().ticks_down(task_.question.by),
                               answer_.walkable->start().feet});
    }
    if (!lures_ && !outcome.lures.empty()) lures_.emplace(std::move(graph), std::move(outcome));
    return true;
  }

  // A route that nobody notices is the better one. But where there is none at all, one search that
  // allows suspicion says so for both, and so only the first pass starts with a short look for it.
  SearchOutcome search_graph(const WalkGraph& graph, std::int64_t most_work) {
    if (task_.question.unnoticed) return attempt(graph, Forbidden::noticing, most_work);
    std::optional<SearchOutcome> unnoticed;
    if (whole_work_ == 0) unnoticed = attempt(graph, Forbidden::noticing, most_optional_work);
    if (answer_.path) return *unnoticed;
    SearchOutcome outcome = attempt(graph, Forbidden::detecting, most_work);
    if (answer_.path || !outcome.path) return outcome;
    // What it found failed its replay, so the way closes where one cannot pass unnoticed.
    if (!unnoticed || unnoticed->ran_out)
      unnoticed = attempt(graph, Forbidden::noticing, most_work);
    unnoticed->stops.insert(unnoticed->stops.begin(), outcome.stops.front());
    unnoticed->lures = std::move(outcome.lures);
    unnoticed->work += outcome.work;
    return *unnoticed;
  }

  SearchOutcome attempt(const WalkGraph& graph, Forbidden forbidden, std::int64_t most_work) {
    const std::vector<Gait>& gaits = task_.question.gaits;
    StanceId stance = first_stance(task_.scenario, task_.question.actor);
    if (std::ranges::count(gaits, stance, &Gait::stance) == 0) stance = gaits.front().stance;
    const HopPtr start = add_hop(nullptr, WalkGraph::start, {}, stance);
    SearchOutcome outcome = task_.search(graph, cast_, start, forbidden, most_work);
    std::optional<Stop> refuted;
    if (outcome.path) answer_.path = reactions_.confirm(graph, outcome.path, refuted);
    if (refuted) outcome.stops.insert(outcome.stops.begin(), {*refuted});
    return outcome;
  }

  RouteTask task_;
  CastRecording cast_;
  Reactions reactions_;
  RouteAnswer answer_;
  // Of the finest search of all the ground.
  std::int64_t whole_work_ = 0;
  FineZones closures_;
  std::optional<std::pair<WalkGraph, SearchOutcome>> lures_;  // Of the coarsest search with any.
};

}  // namespace

RouteAnswer search_route(const Scenario& scenario, const RouteQuestion& question) {
  Scenario bare = scenario;
  bare.duration = question.by;
  return RouteSearch(bare, question).run();
}

}  // namespace sightline::inline route
