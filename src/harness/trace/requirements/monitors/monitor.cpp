#include "harness/trace/requirements/monitors/monitor.hpp"

#include <fmt/format.h>

namespace sightline::inline trace {

PromiseMonitor::PromiseMonitor(const MonitoredRun& run, const Requirement& requirement)
    : run_(run), requirement_(requirement), last_bound_(run.scenario.actors.size()) {}

std::vector<Breach> PromiseMonitor::after_tick() {
  for (ActorId actor = 0; actor < last_bound_.size(); ++actor) {
    const Archetype* archetype = run_.archetypes[actor];
    if (archetype != nullptr && requirement_.binds(*archetype)) {
      last_bound_[actor] = {run_.now, archetype};
    }
  }
  check_tick();
  return std::exchange(found_, {});
}

void PromiseMonitor::report(PairKey pair, const std::string& what, std::string_view past_bound) {
  const auto [observer, target] = pair;
  const Scenario& scenario = run_.scenario;
  found_.push_back(
      {&requirement_, observer, target, run_.now,
       fmt::format("{} -> {}: {}", scenario.name_of(observer), scenario.name_of(target), what),
       past_bound});
}

}  // namespace sightline::inline trace
