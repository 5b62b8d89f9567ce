#include "harness/commands/report/suite_page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/report/survey.hpp"
#include "harness/commands/test/game_report.hpp"
#include "harness/commands/test/suite_gaps.hpp"
#include "harness/scenario/file/route_reader.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_report {
namespace {

// As it was written, on one line, with the case's values filled in.
std::string unquoted_text(const Field& field) {
  if (field.is_scalar()) return std::string(field.text());
  std::vector<std::string> parts;
  for (const Field& part : field.is_map() ? field.entries() : field.items()) {
    parts.push_back((field.is_map() ? std::string(part.key()) + ": " : "") + unquoted_text(part));
  }
  return field.is_map() ? '{' + join_words(parts) + '}' : '[' + join_words(parts) + ']';
}

// Without what its place in the lanes already tells.
std::string checks_text(const Field& expectation) {
  std::vector<std::string> checks;
  for (const Field& entry : expectation.entries()) {
    const std::string_view key = entry.key();
    if (key == "observer" || key == "actor" || key == "target" || key == "t" || key == "during")
      continue;
    checks.push_back(fmt::format("{}: {}", key, unquoted_text(entry)));
  }
  return join_words(checks);
}

RunRecording record_tested(Recorder& recorder, const Scenario& scenario, const SuiteRun& run,
                           const RunResult& result, const SuiteOptions& options) {
  RunSurvey survey = survey_run(scenario, run, result, options);
  // Without a trace, all that there is to show is the model's, which was not asked for.
  if (!survey.shows_reference && survey.playbacks.size() == 1) return {scenario.description};
  if (!scenario.expectations.empty()) {
    std::vector<Field> lines = run.source->root(run.case_index).require("expect").items();
    std::erase_if(lines, is_route_expectation);
    std::size_t lines_begun = 0;
    for (const Expectation& wanted : scenario.expectations) {
      if (wanted.member == 0) ++lines_begun;
      const std::string whose = wanted.quantifier == Quantifier::any ? "any observer, " : "";
      survey.expectations.push_back(whose + checks_text(lines.at(lines_begun - 1)));
    }
  }
  RunRecording recording = recorder.record(scenario, survey);
  if (!scenario.scene.empty())
    recording.notices.push_back("Only the game knows the level '" + scenario.scene +
                                "', so it is not drawn.");
  return recording;
}

// The earliest is the likeliest cause of the rest.
void sort_by_time(std::vector<Failure>& problems, TickRate rate) {
  std::ranges::stable_sort(problems, {}, [&](const Failure& problem) {
    if (!problem.headlines.empty()) return problem.headlines.front().time;
    return problem.moment ? rate.time(problem.moment->tick) : never;
  });
}

}  // namespace

void add_tested_run(PageWriter& page, const SuiteRun& run, const RunResult& result,
                    const SuiteOptions& options, LevelCache& levels, const std::string& reproduce) {
  PageRun shown{run.file, run.case_name, result.outcome(), result.failures, reproduce};
  if (result.error) {
    shown.problems.push_back({result.error->place(), result.error->cause()});
  } else {
    Workers this_thread;
    const Scenario scenario = run.source->read_any(run.case_index, levels, this_thread);
    sort_by_time(shown.problems, scenario.tick_rate());
    shown.recording = page.has_room(shown.outcome)
                          ? record_tested(page.recorder(), scenario, run, result, options)
                          : RunRecording{scenario.description, {}, {PageWriter::no_room_notice()}};
  }
  if (result.game && result.game->fault)
    shown.problems.push_back({{}, "the game broke", {fault_report(*result.game->fault)}});
  if (result.game && !result.game->why_not_checked.empty())
    shown.recording.notices.push_back("The game was not checked: " + result.game->why_not_checked +
                                      '.');
  page.add(shown);
}

std::vector<std::string> suite_notices(const Suite& suite, const std::vector<RunResult>& results,
                                       const SuiteOptions& options) {
  std::vector<std::string> notices;
  const bool has_game =
      std::ranges::any_of(results, [](const RunResult& result) { return result.game.has_value(); });
  if (has_game && proves_nothing(suite, results)) {
    notices.emplace_back("Nothing of the game was compared in any run, so the suite fails.");
  }
  for (const Gap& gap : gaps_of_suite(suite, results, options)) {
    notices.push_back("Not checked: " + (gap.place.file.empty() ? "" : gap.place.file + ": ") +
                      gap.cause + '.');
  }
  return notices;
}

}  // namespace sightline::inline cmd_report
