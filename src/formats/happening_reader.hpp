// What happens in a scenario: noises, damage, the script and volumes.
#pragma once

#include "formats/logs/play_log.hpp"
#include "scenario/scenario.hpp"

namespace sightline {

// Reads `noises`, `damage` and `script`. It adds the actor that stands for nobody if a noise has no
// source, so read nothing that holds an actor's id before it, but the actors themselves.
void read_happenings(const Field& top, LogTables& logs, Scenario& scenario);

// A level's `volumes`, and its boxes that muffle. The scenario's level must be loaded.
std::vector<PlacedVolume> read_volumes(const Field& level, const Scenario& scenario);

// [[from, to], ...]
TimeSpans read_spans(const Field& field);

// The items of a list that may be left out.
std::vector<Field> items_of(const Field& map, std::string_view key);

}  // namespace sightline
