// Generated scenarios to traces, and their comparison.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "harness/reference/random_scenario.hpp"
#include "harness/scenario/play/replay.hpp"
#include "support/seeds.hpp"

namespace sightline::generated {

Scenario load(Kind kind, std::uint64_t seed, std::uint64_t order = 0);

std::string runtime_trace(const Scenario& scenario, const ReplayOptions& options = {});
std::string trace_of(const Scenario& scenario, const std::vector<Event>& events);

// Fails the test, with the first lines that differ and the scenario's text, unless the two agree.
void require_same(const std::string& wanted, const std::string& got, Kind kind, std::uint64_t seed);

}  // namespace sightline::generated
