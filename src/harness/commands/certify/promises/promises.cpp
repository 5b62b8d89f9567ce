#include "harness/commands/certify/promises/promises.hpp"

#include <fmt/format.h>

#include "harness/commands/certify/promises/counterexamples.hpp"
#include "harness/commands/certify/promises/figures.hpp"
#include "harness/scenario/file/scenario_writer.hpp"
#include "harness/trace/requirements/wording.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_certify {
namespace {

struct JudgedCase {
  bool is_kept = false;
  std::string text;
};

JudgedCase judge_detection(const WorstCases& worst, const Archetype& archetype,
                           const Requirement& requirement, TickRate rate) {
  const DetectionScope& scope = requirement.scope;
  const Ticks fastest = worst.fastest_detection(archetype, scope);
  if (fastest == never_ticks) return {true, "no sight or ring detects there"};
  const auto is_slower = [&](const DetectionScope& narrower) {
    return worst.fastest_detection(archetype, narrower) > fastest;
  };
  return {fastest >= rate.ticks_up(requirement.time),
          fmt::format("it can detect in {}{}{}", time_text(fastest, rate),
                      is_slower({scope.beyond, false, scope.noise}) ? " on reacquisition" : "",
                      is_slower({scope.beyond, scope.reacquisition, false}) ? " with noise" : "")};
}

JudgedCase judge_case(const Policy& policy, const WorstCases& worst, const Archetype& archetype,
                      const Requirement& requirement) {
  const TickRate rate = policy.tick_rate;
  if (worst.detects_nobody(archetype)) return {true, "it detects nobody"};
  if (requirement.promise == Promise::never_detects_under) {
    return judge_detection(worst, archetype, requirement, rate);
  }
  if (requirement.promise == Promise::survives_cover) {
    if (const auto gap = worst.sight_gap(archetype)) return {false, *gap};
    const Ticks survived = worst.cover_survived(archetype);
    return {survived >= rate.ticks_up(requirement.time),
            fmt::format("it is sure to survive {}", span_figure(survived, rate, "any cover"))};
  }
  if (requirement.promise == Promise::calm_within) {
    const Ticks calm = worst.slowest_calm(archetype);
    return {calm <= rate.ticks_down(requirement.time),
            fmt::format("calm can take {}", span_figure(calm, rate, "for ever"))};
  }
  const Micrometres reach = worst.routes().longest_from(archetype).length;
  return {reach <= requirement.reach,
          fmt::format("its alerts can reach {}", length_text(reach, policy.space))};
}

std::string swaps_note(const WorstCases& worst, const Archetype& archetype) {
  std::vector<std::string_view> others;
  for (const Archetype* one : worst.swaps().earlier_and_later(archetype)) {
    if (one != &archetype) others.emplace_back(one->name);
  }
  return others.empty() ? ""
                        : fmt::format(" (with swaps from or to {})", join_words(others, " or "));
}

}  // namespace

std::vector<PromiseVerdict> judge_requirements(const Policy& policy,
                                               std::span<const Requirement> requirements,
                                               const std::string& policy_path) {
  std::vector<PromiseVerdict> verdicts;
  for (const Requirement& requirement : requirements) {
    const WorstCases worst(policy, requirement.bounds);
    const std::string wording = describe(requirement, policy);
    for (const Archetype& archetype : policy.archetypes) {
      if (!requirement.binds(archetype)) continue;
      const auto [is_kept, text] = judge_case(policy, worst, archetype, requirement);
      verdicts.push_back(
          {&requirement, archetype.name, is_kept, wording, text + swaps_note(worst, archetype)});
      if (is_kept) continue;
      Requirement alone = requirement;
      alone.archetypes = {archetype.name};
      std::optional<Scenario> counterexample = find_counterexample(policy, archetype, alone);
      if (!counterexample) continue;
      counterexample->description = fmt::format("Fails while {} breaks the requirement {} ({})",
                                                archetype.name, requirement.name, wording);
      verdicts.back().counterexample = {
          fmt::format("broken.{}.{}", requirement.name, archetype.name), archetype.name,
          scenario_yaml(*counterexample, policy_path)};
    }
  }
  return verdicts;
}

void record_requirements(const std::vector<PromiseVerdict>& verdicts, const Policy& policy,
                         CiReport& report) {
  for (const PromiseVerdict& verdict : verdicts) {
    const Requirement& requirement = *verdict.requirement;
    CiResult& result = report.results.emplace_back(
        CiResult{fmt::format("requirement {}, {}", requirement.name, verdict.archetype),
                 requirement.place.file});
    result.requirement = {
        {"name", requirement.name},
        {"archetype", verdict.archetype},
        {"wording", verdict.wording},
        {"worst_case", verdict.worst},
        {"counterexample", verdict.counterexample ? verdict.counterexample->text : ""}};
    for (const StatedBound& bound : stated_bounds(requirement, policy)) {
      result.requirement.emplace_back(bound.key, bound.value);
    }
    if (verdict.is_kept) continue;
    result.outcome = Outcome::failed;
    result.problems.push_back(
        {requirement.place,
         fmt::format("{} is broken by {}", requirement.name, verdict.archetype),
         {"wanted: " + verdict.wording, "but " + verdict.worst}});
  }
}

}  // namespace sightline::inline cmd_certify
