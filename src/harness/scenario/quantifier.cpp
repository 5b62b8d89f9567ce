#include "harness/scenario/quantifier.hpp"

namespace sightline::inline scenario {

std::vector<ActorId> observers_of(const Scenario& scenario, ActorId target) {
  std::vector<ActorId> observers;
  for (ActorId actor = 0; actor < scenario.actors.size(); ++actor) {
    if (scenario.may_pair(actor, target)) observers.push_back(actor);
  }
  return observers;
}

void join_in_one_line(std::vector<Expectation>& row, Quantifier quantifier) {
  std::uint32_t member = 0;
  for (Expectation& wanted : row) {
    wanted.quantifier = quantifier;
    wanted.member = member++;
    wanted.members = static_cast<std::uint32_t>(row.size());
  }
}

std::vector<Expectation> of_every_observer(const Expectation& wanted, const Scenario& scenario) {
  std::vector<Expectation> row;
  for (const ActorId observer : observers_of(scenario, wanted.target))
    row.emplace_back(wanted).observer = observer;
  join_in_one_line(row, Quantifier::every);
  return row;
}

}  // namespace sightline::inline scenario
