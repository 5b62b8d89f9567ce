// One question, and what all searches for its answer share.
#pragma once

#include <cstdint>
#include <vector>

#include "harness/route/space_time_search.hpp"

namespace sightline::inline route {

struct RouteTask {
  RouteTask(const Scenario& world, const RouteQuestion& asked)
      : scenario(world), question(asked), paces(paces_of(*world.policy, asked.gaits)) {}

  SearchOutcome search(const WalkGraph& graph, const CastRecording& cast, const HopPtr& so_far,
                       Forbidden forbidden, std::int64_t most_work) const {
    if (!graph.is_connected()) return {};
    const TickRate rate = scenario.tick_rate();
    const Nanoseconds deadline = rate.time(rate.ticks_down(question.by));
    Stepper stepper(scenario, question, cast);
    return SpaceTimeSearch(graph, paces, stepper, {forbidden, deadline, most_work}).run(so_far);
  }

  const Scenario& scenario;
  const RouteQuestion& question;
  std::vector<Pace> paces;
};

}  // namespace sightline::inline route
