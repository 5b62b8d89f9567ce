#include "harness/game/promise_judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "harness/game/game_expectations.hpp"
#include "harness/suite/unmet_failures.hpp"
#include "harness/trace/requirements/measured/measured.hpp"
#include "harness/trace/requirements/wording.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline game {
namespace {

// Whether up to that time the game did nothing that it had not done by then at the steady rate.
bool is_only_behind(const PromisedPlay& play, const std::string& observer, Nanoseconds until) {
  const std::vector<TraceEvent>& steady = play.steady->trace.events;
  std::map<std::pair<std::string_view, EventKind>, std::vector<TraceEvent>::const_iterator> reached;
  for (const TraceEvent& event : play.game.trace.events) {
    if (event.observer != observer || event.time > until) continue;
    auto& next = reached.try_emplace({event.target, event.kind}, steady.begin()).first->second;
    next = std::find_if(next, steady.end(), [&](const TraceEvent& other) {
      return other.observer == observer && other.target == event.target &&
             other.kind == event.kind && other.on == event.on && other.to == event.to;
    });
    if (next == steady.end() || (next++)->time > until) return false;
  }
  return true;
}

void judge_expectations(const Scenario& scenario, const PromisedPlay& play, RateVerdict& verdict,
                        RateFailures& failures) {
  const std::set<Report>& reports = play.game.reports;
  std::vector<UnmetExpectation> unmet = unmet_by_trace(play.game.trace, reports, scenario);
  if (!unmet.empty() && play.model != nullptr) {
    for (const UnmetExpectation& ours : unmet_by_trace(*play.model, reports, scenario))
      std::erase_if(unmet, [&](const auto& one) { return one.expectation == ours.expectation; });
  }
  std::vector<UnmetExpectation> unmet_when_steady;
  if (!unmet.empty() && play.steady != nullptr)
    unmet_when_steady = unmet_by_trace(play.steady->trace, reports, scenario);
  std::vector<UnmetExpectation> broken;
  for (const UnmetExpectation& one : unmet) {
    const Expectation& wanted = *one.expectation;
    const std::string& observer = scenario.name_of(wanted.observer);
    const Nanoseconds time = scenario.tick_rate().time_up(one.tick.value_or(wanted.last));
    const bool is_met_when_steady =
        play.steady != nullptr &&
        std::ranges::count(unmet_when_steady, &wanted, &UnmetExpectation::expectation) == 0;
    if (is_met_when_steady && is_only_behind(play, observer, time)) continue;
    verdict.breaks_an_expectation = true;
    verdict.unmet.push_back({static_cast<std::size_t>(&wanted - scenario.expectations.data()),
                             observer,
                             wanted.target == nobody ? "" : scenario.name_of(wanted.target), time,
                             fmt::format("wanted {}, but {}", one.wanted, one.happened)});
    broken.push_back(one);
  }
  for (Failure& failure : unmet_failures(broken, scenario)) {
    failure.summary.insert(0, "in the game, ");
    failures.add(verdict.rate, std::move(failure));
  }
}

Failure breach_failure(const MeasuredRequirement& measured, const Scenario& scenario) {
  const Requirement& requirement = *measured.requirement;
  const MeasuredBreach& first = measured.breaches.front();
  Failure failure{requirement.place,
                  fmt::format("in the game, requirement {} is broken at {}", requirement.name,
                              time_text(first.time)),
                  {"wanted: " + describe(requirement, Policy{}),
                   fmt::format("but {} -> {}: {}", first.observer, first.target, first.what)}};
  failure.moment = {*scenario.find_actor(first.observer), *scenario.find_actor(first.target),
                    std::min(scenario.tick_rate().ticks_up(first.time), scenario.last_tick())};
  if (measured.breaches.size() > 1)
    failure.details.push_back(fmt::format("and {} more", measured.breaches.size() - 1));
  return failure;
}

}  // namespace

void judge_promises(const Scenario& scenario, const GamePromises& promises,
                    const PromisedPlay& play, RateVerdict& verdict, GameResult& result,
                    RateFailures& failures) {
  judge_expectations(scenario, play, verdict, failures);
  const ScenarioScene scene(scenario);
  for (const std::vector<Requirement>* list : {&promises.of_project, &promises.of_policy}) {
    for (const MeasuredRequirement& measured : measure_requirements(play.game, scene, *list)) {
      const Requirement& requirement = *measured.requirement;
      if (play.steady != nullptr && requirement.promise == Promise::calm_within) continue;
      result.occasions[requirement.name] += measured.occasions;
      if (measured.breaches.empty()) continue;
      if (list == &promises.of_policy && play.model != nullptr) {
        const GameTrace ours{.reports = play.game.reports, .trace = *play.model};
        if (!measure_requirements(ours, scene, {&requirement, 1})[0].breaches.empty()) continue;
      }
      for (const MeasuredBreach& breach : measured.breaches) {
        verdict.unmet.push_back({std::nullopt, breach.observer, breach.target, breach.time,
                                 requirement.name + ": " + breach.what});
      }
      failures.add(verdict.rate, breach_failure(measured, scenario));
    }
  }
}

}  // namespace sightline::inline game
