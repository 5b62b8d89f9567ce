#pragma once

#include <functional>
#include <vector>

#include "harness/logs/play_log.hpp"
#include "harness/scenario/scenario.hpp"

namespace sightline::inline scenario {

// Fills a scenario's `actors`, sorted by name and with all motion as keyframes, and adds their
// first cues. Its policy and duration must be read. Only a walk calls `load_level`.
void read_actors(const Field& field, const std::function<const Level&()>& load_level,
                 LogTables& logs, Scenario& scenario);

StanceId read_stance(const Field& field, const Body& body);
// In the order of their ids.
std::vector<std::string_view> stance_names(const Body& body);
std::vector<std::string_view> actor_names(const std::vector<Actor>& actors);

// The actor that a field names, among actors sorted by name.
ActorId read_actor_name(const Field& field, const std::vector<Actor>& actors);

}  // namespace sightline::inline scenario
