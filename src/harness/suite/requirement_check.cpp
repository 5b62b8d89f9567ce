#include "harness/suite/requirement_check.hpp"

#include <fmt/format.h>

#include "harness/platform/yaml_file.hpp"
#include "harness/trace/requirements/monitors/breaches.hpp"
#include "harness/trace/requirements/wording.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline suite {

void check_requirements(const Scenario& scenario, const Field& top,
                        std::vector<Failure>& failures) {
  const std::optional<Field> past_bounds = top.find("past_bounds");
  const Breaches wanted =
      past_bounds && past_bounds->boolean() ? Breaches::within_bounds : Breaches::all;
  const Field policy = top.require("policy");
  if (!policy.is_scalar()) return;
  const std::vector<Requirement> all = requirements_beside(read_path(policy), *scenario.policy);
  for (const Breach& breach : find_breaches(scenario, all, wanted)) {
    const Requirement& requirement = *breach.requirement;
    Failure& failure = failures.emplace_back(Failure{
        .place = requirement.place,
        .summary = fmt::format("requirement {} is broken at {}", requirement.name,
                               tick_text(breach.tick, scenario.tick_rate())),
        .details = {"wanted: " + describe(requirement, *scenario.policy), "but " + breach.what},
        .moment = FailedMoment{breach.observer, breach.target, breach.tick}});
    if (breach.past_bound.empty()) continue;
    failure.details.push_back(
        fmt::format("the run goes past a bound: set '{}' in the requirement to allow for that, or "
                    "write 'past_bounds: true' in the scenario if it is meant to",
                    breach.past_bound));
  }
}

}  // namespace sightline::inline suite
