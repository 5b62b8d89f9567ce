// Reads `observer: every` and `observer: any`.
#pragma once

#include <vector>

#include "harness/scenario/scenario.hpp"
#include "loader/yaml/field.hpp"

namespace sightline::inline scenario {

// An actor of that name comes first.
Quantifier read_quantifier(const Field& subject, const Scenario& scenario);

// What a line's checks need of an observer.
enum class Needs : std::uint8_t { pair, primary, behavior, position };

// An expectation for each observer that the line speaks of, with only its pair and `span`'s ticks.
// Refuses a line that speaks of nobody.
std::vector<Expectation> read_members(const Field& line, const Scenario& scenario, Needs needs,
                                      const Expectation& span);

// In plain words, "any observer never detects" means none, but as a check it would pass while one
// guard sleeps. So `any` is refused where an observer that senses nothing would meet it.
void refuse_idle_any(const Field& subject, const Expectation& wanted);

}  // namespace sightline::inline scenario
