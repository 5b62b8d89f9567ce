#include "harness/trace/invariants.hpp"

#include <fmt/format.h>

#include <set>

#include "harness/cli/ci_flags.hpp"
#include "harness/cli/flags.hpp"
#include "harness/commands/commands.hpp"
#include "harness/platform/files.hpp"
#include "harness/trace/trace_reader.hpp"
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

ExitStatus invariants(const Arguments& arguments, Terminal& terminal, CiReport& report) {
  const auto tolerance = number_flag<Nanoseconds>(arguments, "--tolerance", any_span);
  const ScenarioFile file = load_scenario(arguments, "SCENARIO");
  LevelCache levels;
  Workers workers;
  const Scenario scenario = file.read(case_flag(arguments, file), levels, workers);
  const std::string& name = arguments.get("TRACE");
  // A game's last frame may lie a second past the end.
  const GameTrace game = parse_game_trace(read_trace_text(path_from_utf8(name)), name, scenario,
                                          scenario.duration + seconds(1));
  const Trace& trace = game.trace;
  const Reported reported = reported_by(game);
  if (!tolerance) require_times_on_ticks(trace, name);

  TimeTolerance for_observer;
  if (tolerance) for_observer = [&](const std::string& /*observer*/) { return *tolerance; };
  const std::vector<Failure> failures =
      check_invariants(trace, reported, scenario, {name}, for_observer);
  for (const Failure& failure : failures) {
    terminal.print(fmt::format("{}: {}\n", name, failure.summary));
    for (const std::string& detail : failure.details) terminal.print("  " + detail + '\n');
  }
  report.results.push_back(
      {name, name, "", failures.empty() ? Outcome::passed : Outcome::failed, failures});
  for (const std::string_view kind : unchecked_invariants(reported, scenario)) {
    report.add_gap({{std::string(kind)},
                    {name},
                    fmt::format("the trace does not report {}", kind),
                    "record it with --detail full, or have the game report those events"});
  }
  for (const std::string& observer : swapped_observers(trace)) {
    report.add_gap(
        {{std::string(behavior_gap)},
         {name},
         fmt::format("'{}' changes its archetype, and the invariants know only the first",
                     observer)});
  }
  terminal.print(fmt::format("{}, {} broken\n", counted(std::ssize(trace.events), "event"),
                             counted(std::ssize(failures), "invariant")));
  return failures.empty() ? ExitStatus::passed : ExitStatus::failed;
}

}  // namespace

Command invariants_command() {
  return with_ci_reports(
      {"invariants",
       "Check a stored trace for what no policy allows, without running anything",
       "sightline invariants scenarios/keep/break_in.yaml break_in.jsonl",
       {{"SCENARIO", "", "The scenario that was played", Option::Count::required},
        {"TRACE", "", "Its trace, ours or a game's", Option::Count::required},
        {"--case", "NAME", "The case that was played"},
        set_option(),
        {"--tolerance", "SPAN", "How far the trace's times may be off, as a game's are"}}},
      invariants);
}

}  // namespace sightline
