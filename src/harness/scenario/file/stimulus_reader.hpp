// What happens in a scenario: noises, damage, the script and volumes.
#pragma once

#include "harness/logs/play_log.hpp"
#include "harness/scenario/scenario.hpp"

namespace sightline::inline scenario {

// Reads `noises`, `damage` and `script`. It adds the actor that stands for nobody if a noise has no
// source, so read nothing that holds an actor's id before it, but the actors themselves.
void read_stimuli(const Field& top, LogTables& logs, Scenario& scenario);

// A level's `volumes`, and its boxes that muffle. The scenario's level must be loaded.
std::vector<PlacedVolume> read_volumes(const Field& level, const Scenario& scenario);

// The items of a list that may be left out.
std::vector<Field> items_of(const Field& map, std::string_view key);

}  // namespace sightline::inline scenario
