// Answers a route question: searches ever more finely, and replays what it finds.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "harness/route/timed_path.hpp"
#include "harness/route/walk_graph.hpp"

namespace sightline::inline route {

struct RouteAnswer {
  std::optional<TimedPath> path;  // The earliest that was found. It has passed a replay.
  // Without a path: what stops the tries that come nearest to the goal, the nearest first.
  std::vector<Stop> stops;
  std::optional<Micrometres> shortest_walk;  // While all doors are open.

  Fineness everywhere;  // The finest search of all the ground that came to an end.
  std::optional<FineZones> zones;
  std::int64_t places = 0;
  std::int64_t reactions = 0;  // How often it searched on from where an NPC had reacted.
  std::shared_ptr<const Walkable> walkable;
};

inline Forbidden forbidden_by(const RouteQuestion& question) {
  return question.unnoticed ? Forbidden::noticing : Forbidden::detecting;
}

// The same on every machine, since it counts its work and not the time. Throws an InputError
// without a place if the question has no sense, or is too large to answer.
RouteAnswer search_route(const Scenario& scenario, const RouteQuestion& question);

}  // namespace sightline::inline route
