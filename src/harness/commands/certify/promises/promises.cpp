#include "harness/commands/certify/promises/promises.hpp"

#include <fmt/format.h>

#include "harness/commands/certify/promises/counterexamples.hpp"
#include "harness/commands/certify/promises/figures.hpp"
#include "harness/scenario/file/scenario_writer.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_certify {
namespace {

struct WorstCase {
  bool is_kept = false;
  std::string text;
};

WorstCase worst_detection(const Timing& timing, const Requirement& requirement, TickRate rate) {
  const DetectionScope& scope = requirement.scope;
  const Ticks fastest = timing.fastest_detection(scope);
  if (fastest == never_ticks) return {true, "no sight or ring detects there"};
  const bool by_return = timing.fastest_detection({scope.beyond, false, scope.noise}) > fastest;
  const bool by_noise =
      timing.fastest_detection({scope.beyond, scope.reacquisition, false}) > fastest;
  return {fastest >= rate.ticks_up(requirement.time),
          fmt::format("it can detect in {}{}{}", time_text(fastest, rate),
                      by_return ? " on reacquisition" : "", by_noise ? " with noise" : "")};
}

// A walk leaves out height and the way onto the navmesh, so it sets no bound on the straight line.
bool measures_a_walk(const Archetype& archetype, const DetectionScope& scope) {
  return scope.beyond && scope.noise && archetype.hearing &&
         archetype.hearing->propagation == Propagation::navmesh;
}

WorstCase worst_case(const Policy& policy, const Archetype& archetype,
                     const Requirement& requirement) {
  const TickRate rate = policy.tick_rate;
  const Timing timing(archetype, rate);
  if (archetype.detects.empty()) return {true, "it detects nobody"};
  if (requirement.promise == Promise::never_detects_under) {
    WorstCase worst = worst_detection(timing, requirement, rate);
    if (measures_a_walk(archetype, requirement.scope)) {
      worst.text +=
          " (for a noise, the distance is the walk over the navmesh: "
          "one that is farther in a straight line can still be heard)";
    }
    return worst;
  }
  if (requirement.promise == Promise::survives_cover) {
    if (const SightPolicy* sight = timing.sight_without_heir()) {
      return {false, fmt::format("sight '{}' stops on detection, and no other is sure to see all "
                                 "that it sees",
                                 sight->name)};
    }
    const Ticks survived = timing.cover_survived();
    return {survived >= rate.ticks_up(requirement.time),
            fmt::format("it is sure to survive {}", span_figure(survived, rate, "any cover"))};
  }
  if (requirement.promise == Promise::calm_within) {
    const Ticks calm = slowest_calm(policy, archetype);
    return {calm <= rate.ticks_down(requirement.time),
            fmt::format("calm can take {}", span_figure(calm, rate, "for ever"))};
  }
  const Micrometres reach = longest_alert_route(policy, archetype).length;
  return {reach <= requirement.reach,
          fmt::format("its alerts can reach {}", length_text(reach, policy.space))};
}

}  // namespace

std::vector<PromiseVerdict> judge_requirements(const Policy& policy,
                                               std::span<const Requirement> requirements,
                                               const std::string& policy_path) {
  std::vector<PromiseVerdict> verdicts;
  for (const Requirement& requirement : requirements) {
    for (const Archetype& archetype : policy.archetypes) {
      if (!requirement.binds(archetype)) continue;
      auto [is_kept, worst] = worst_case(policy, archetype, requirement);
      verdicts.push_back({&requirement, archetype.name, is_kept, std::move(worst)});
      if (is_kept) continue;
      std::optional<Scenario> counterexample =
          find_counterexample(ScenarioGenerator(policy, archetype), requirement);
      if (!counterexample) continue;
      counterexample->description =
          fmt::format("Fails while {} breaks the requirement {} ({})", archetype.name,
                      requirement.name, describe(requirement));
      verdicts.back().counterexample = {
          fmt::format("broken.{}.{}", requirement.name, archetype.name), archetype.name,
          scenario_yaml(*counterexample, policy_path)};
    }
  }
  return verdicts;
}

}  // namespace sightline::inline cmd_certify
