#include "harness/commands/measure/relations/finding_scenario.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/scenario/file/scenario_writer.hpp"

namespace sightline::inline cmd_measure {
namespace {

std::string with_opening(const Scenario& scenario) {
  return scenario_yaml(
      scenario, {},
      fmt::format("{}, which may replace it. Move it to keep it.", finding_opening.substr(2)));
}

Expectation usual_outcome(const RelationFinding& finding, const Scenario& scenario) {
  const Probe& probe = finding.probe;
  const SignalDeparture& departure = finding.departure;
  const auto tick_at = [&](double time) {
    const Nanoseconds rounded = as_time(probe.lead_length() + time + 0.025);
    return std::min(scenario.tick_rate().ticks_down(rounded), scenario.last_tick());
  };
  Expectation wanted{.observer = *scenario.find_actor(watched_name(probe)),
                     .target = *scenario.find_actor(probe_target),
                     .first = tick_at(departure.span.middle()),
                     .last = tick_at(departure.span.middle())};
  const bool is_usually_on = !departure.is_on;
  switch (departure.signal) {
    case Signal::sees:
      wanted.visible = is_usually_on;
      break;
    case Signal::detected:
      (is_usually_on ? wanted.state : wanted.never) = {State::detected};
      break;
    case Signal::aware:
      (is_usually_on ? wanted.never : wanted.state) = {State::unknown, State::forgotten};
      break;
    case Signal::alerted:
      wanted.alerted = is_usually_on;
      break;
    case Signal::heard:
      wanted.first = tick_at(probe.span_of(departure.stay).from - 0.05);
      wanted.last = scenario.last_tick();
      wanted.heard = finding.usual_noises;
      break;
  }
  return wanted;
}

}  // namespace

std::string finding_yaml(const RelationFinding& finding, const Subject& subject) {
  Probe probe = finding.probe;
  if (!finding.needs_no_expectation) probe.stays.resize(finding.departure.stay + 1);
  const double end = probe.span_of(finding.departure.stay).to;
  std::erase_if(probe.interruptions, [&](const auto& one) { return one.time >= end; });
  Scenario scenario = probe_scenario(probe, subject);
  scenario.description = finding.text;
  scenario.loop.rates = finding.rates;
  if (!finding.needs_no_expectation) scenario.expectations = {usual_outcome(finding, scenario)};
  return with_opening(scenario);
}

std::string broken_trial_yaml(const Trial& trial, const Subject& subject) {
  Scenario scenario = probe_scenario(trial.probe, subject);
  scenario.description = "the game broke on this";
  scenario.loop.rates = {trial.rate};
  return with_opening(scenario);
}

}  // namespace sightline::inline cmd_measure
