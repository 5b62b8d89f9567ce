// Expectations about every observer, or about any one of them.
#pragma once

#include <string_view>
#include <vector>

#include "harness/scenario/scenario.hpp"

namespace sightline::inline scenario {

// As a file names it. Not for `one`.
constexpr std::string_view quantifier_word(Quantifier quantifier) {
  return quantifier == Quantifier::every ? "every" : "any";
}

// The first of its row, among a scenario's expectations.
inline const Expectation* line_of(const Expectation& wanted) {
  return &wanted - wanted.member;
}

// Those that have this target, at the start or later.
std::vector<ActorId> observers_of(const Scenario& scenario, ActorId target);

// Makes one line of expectations that differ only in their observer.
void join_in_one_line(std::vector<Expectation>& row, Quantifier quantifier);

// The line `{observer: every, ...}`, for a scenario that is made in code. Empty if nobody has the
// target.
std::vector<Expectation> of_every_observer(const Expectation& wanted, const Scenario& scenario);

}  // namespace sightline::inline scenario
