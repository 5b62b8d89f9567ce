#include "harness/commands/measure/relations/comparisons.hpp"

#include <utility>

namespace sightline::inline cmd_measure {

Comparison& ComparisonPlan::add(Relation relation, std::string change, const Tour& usual,
                                Judging judging) {
  return comparisons.emplace_back(
      Comparison{relation, std::move(change), usual, usual->probe, std::move(judging)});
}

Comparison& ComparisonPlan::add_hidden(Relation relation, std::string change, Probe probe) {
  Comparison& added =
      comparisons.emplace_back(Comparison{relation, std::move(change), nullptr, std::move(probe)});
  added.judging = {.signals = {Signal::sees, Signal::detected, Signal::aware}, .is_of_eyes = true};
  if (relation != Relation::seen_through) added.unless = {Relation::seen_through};
  return added;
}

}  // namespace sightline::inline cmd_measure
