// A route as it is shown: simplified, replayed, and with the slack of its waits.
#pragma once

#include <optional>
#include <vector>

#include "harness/route/route_search.hpp"
#include "harness/route/slack.hpp"

namespace sightline::inline cmd_route {

struct FoundRoute {
  TimedPath path;
  std::optional<Stop> first_noticed;
  std::vector<WaitSlack> waits;
};

// The answer has a path.
FoundRoute finish_route(const Scenario& scenario, const RouteQuestion& question,
                        const RouteAnswer& answer);

// The scenario in which the actor takes the route. It ends on arrival, and expects what was asked.
Scenario route_scenario(const Scenario& scenario, const RouteQuestion& question,
                        const TimedPath& path);

}  // namespace sightline::inline cmd_route
