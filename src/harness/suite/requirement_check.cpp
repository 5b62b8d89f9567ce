#include "harness/suite/requirement_check.hpp"

#include <fmt/format.h>

#include "harness/platform/yaml_file.hpp"
#include "harness/trace/requirements/monitors/breaches.hpp"
#include "harness/trace/requirements/wording.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline suite {
namespace {

bool goes_past_bounds(const Field& top) {
  const std::optional<Field> past_bounds = top.find("past_bounds");
  return past_bounds && past_bounds->boolean();
}

std::vector<Requirement> beside_policy(const Scenario& scenario, const Field& top) {
  const std::optional<Field> policy = top.find("policy");
  if (!policy || !policy->is_scalar()) return {};
  return requirements_beside(read_path(*policy), *scenario.policy);
}

}  // namespace

std::vector<Requirement> policy_requirements(const Scenario& scenario, const Field& top) {
  return goes_past_bounds(top) ? std::vector<Requirement>{} : beside_policy(scenario, top);
}

void check_requirements(const Scenario& scenario, const Field& top,
                        std::vector<Failure>& failures) {
  const Breaches wanted = goes_past_bounds(top) ? Breaches::within_bounds : Breaches::all;
  const std::vector<Requirement> all = beside_policy(scenario, top);
  for (const Breach& breach : find_breaches(scenario, all, wanted)) {
    const Requirement& requirement = *breach.requirement;
    Failure& failure = failures.emplace_back(Failure{
        .place = requirement.place,
        .summary = fmt::format("requirement {} is broken at {}", requirement.name,
                               tick_text(breach.tick, scenario.tick_rate())),
        .details = {"wanted: " + describe(requirement, *scenario.policy), "but " + breach.what},
        .moment = FailedMoment{breach.observer, breach.target, breach.tick}});
    failure.headlines = {{scenario.tick_rate().time(breach.tick),
                          failure.summary + ": " + breach.what, "requirement " + requirement.name}};
    if (breach.past_bound.empty()) continue;
    failure.details.push_back(
        fmt::format("the run goes past a bound: set '{}' in the requirement to allow for that, or "
                    "write 'past_bounds: true' in the scenario if it is meant to",
                    breach.past_bound));
  }
}

}  // namespace sightline::inline suite
