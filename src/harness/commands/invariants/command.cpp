#include "harness/trace/invariants.hpp"

#include <fmt/format.h>

#include <set>

#include "harness/cli/ci_flags.hpp"
#include "harness/cli/flags.hpp"
#include "harness/cli/game_flags.hpp"
#include "harness/commands/commands.hpp"
#include "harness/commands/invariants/walls.hpp"
#include "harness/platform/files.hpp"
#include "runtime/core/text.hpp"

namespace sightline {
namespace {

void require_times_on_ticks(const Trace& trace, const std::string& file) {
  for (const TraceEvent& event : trace.events) {
    if (event.time == trace.rate.time(event.tick)) continue;
    throw InputError({file}, fmt::format("an event at {} is not on a tick of the policy; say with "
                                         "--tolerance how far the times may be off",
                                         time_text(event.time)));
  }
}

std::set<std::string> swapped_observers(const Trace& trace) {
  std::set<std::string> names;
  for (const TraceEvent& event : trace.behavior) {
    if (event.behavior->kind == BehaviorKind::archetype) names.insert(event.observer);
  }
  return names;
}

void add_unchecked_invariants(const GameTrace& game, const Scenario& scenario,
                              const std::string& name, CiReport& report) {
  if (!scenario.has_policy) {
    const std::string cause = why_walls_are_unchecked(game, scenario);
    if (!cause.empty()) report.add_gap({{"line-of-sight"}, {name}, cause});
    return;
  }
  for (const std::string_view kind : unchecked_invariants(reported_by(game), scenario)) {
    report.add_gap({{std::string(kind)},
                    {name},
                    fmt::format("the trace does not report {}", kind),
                    "record it with --detail full, or have the game report those events"});
  }
  for (const std::string& observer : swapped_observers(game.trace)) {
    report.add_gap(
        {{std::string(behavior_gap)},
         {name},
         fmt::format("'{}' changes its archetype, and the invariants know only the first",
                     observer)});
  }
}

ExitStatus invariants(const Arguments& arguments, Terminal& terminal, CiReport& report) {
  const auto tolerance = number_flag<Nanoseconds>(arguments, "--tolerance", any_span);
  const ScenarioFile file = load_scenario(arguments, "SCENARIO");
  LevelCache levels;
  Workers workers;
  const Scenario scenario = file.read_any(case_flag(arguments, file), levels, workers);
  const std::string& name = arguments.get("TRACE");
  const GameTrace game = load_game_trace(path_from_utf8(name), scenario, project_flag(arguments));
  const Trace& trace = game.trace;
  std::vector<Failure> failures;
  if (scenario.has_policy) {
    if (!tolerance) require_times_on_ticks(trace, name);
    TimeTolerance for_observer;
    if (tolerance) for_observer = [&](const std::string& /*observer*/) { return *tolerance; };
    failures = check_invariants(trace, reported_by(game), scenario, {name}, for_observer);
  }
  // Behaviour moves actors off the scenario's paths.
  if (!scenario.behavior) {
    const std::optional<FrameRate> rate = rate_flag(arguments);
    if (auto failure = check_walls(game, scenario, name, rate ? rate : game.rate,
                                   tolerance.value_or(Nanoseconds{})))
      failures.push_back(*failure);
  }
  for (const Failure& failure : failures) {
    terminal.print(fmt::format("{}: {}\n", name, failure.summary));
    for (const std::string& detail : failure.details) terminal.print("  " + detail + '\n');
  }
  report.results.push_back(
      {name, name, "", failures.empty() ? Outcome::passed : Outcome::failed, failures});
  add_unchecked_invariants(game, scenario, name, report);
  terminal.print(fmt::format("{}, {} broken\n", counted(std::ssize(trace.events), "event"),
                             counted(std::ssize(failures), "invariant")));
  return failures.empty() ? ExitStatus::passed : ExitStatus::failed;
}

}  // namespace

Command invariants_command() {
  return with_ci_reports(
      {"invariants",
       "Check a stored trace for what no policy allows, such as sight through a wall",
       "sightline invariants scenarios/keep/break_in.yaml break_in.jsonl",
       {{"SCENARIO", "", "The scenario that was played", Option::Count::required},
        {"TRACE", "", "Its trace, ours or a game's", Option::Count::required},
        {"--case", "NAME", "The case that was played"},
        set_option(),
        {"--tolerance", "SPAN", "How far the trace's times may be off, as a game's are"},
        {"--fps", "RATE", "At which a game played, so that its long frames are allowed for"},
        project_option()}},
      invariants);
}

}  // namespace sightline
