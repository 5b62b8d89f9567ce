// Generated scenarios to traces, by the runtime and by the plain model.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "harness/reference/random_scenario.hpp"
#include "harness/scenario/play/replay.hpp"

namespace sightline::generated {

// The seeds to try: `usual` of them, times SIGHTLINE_SEEDS if that is set.
std::vector<std::uint64_t> seeds(std::uint64_t usual);

// As many of the model alone, and then `richer` with the richer senses.
std::vector<std::uint64_t> mixed_seeds(std::uint64_t usual, std::uint64_t richer);

Scenario load(Kind kind, std::uint64_t seed, std::uint64_t order = 0);

std::string runtime_trace(const Scenario& scenario, const ReplayOptions& options = {});
std::string trace_of(const Scenario& scenario, const std::vector<Event>& events);

// Fails the test, with the first lines that differ and the scenario's text, unless the two agree.
void require_same(const std::string& wanted, const std::string& got, Kind kind, std::uint64_t seed);

}  // namespace sightline::generated
