#include "harness/commands/report/page/page.hpp"

#include <algorithm>
#include <numeric>

#include "harness/commands/report/recording/recording.hpp"
#include "harness/commands/test/game_report.hpp"
#include "harness/commands/test/suite_gaps.hpp"
#include "harness/commands/test/test_report.hpp"
#include "harness/platform/embedded_file.hpp"
#include "harness/platform/files.hpp"
#include "harness/trace/timeline.hpp"
#include "runtime/core/text.hpp"

namespace sightline {
std::span<const EmbeddedFile> page_files();
}

namespace sightline::inline cmd_report {

namespace {

Json problems_json(const RunResult& result) {
  std::vector<Failure> problems = result.failures;
  if (result.error) problems.push_back({result.error->place(), result.error->cause()});
  if (result.game && result.game->fault) {
    problems.push_back({{}, "the game broke", {fault_report(*result.game->fault)}});
  }
  return json_array(problems, [](const Failure& problem) {
    return Json{{"place", to_string(problem.place)},
                {"summary", failure_heading(problem)},
                {"details", problem.details},
                {"explanation", problem.explanation}};
  });
}

Json run_json(const SuiteRun& run, const RunResult& result, RunRecording recording,
              const std::string& reproduce) {
  if (result.game && !result.game->why_not_checked.empty()) {
    recording.notices.push_back("The game was not checked: " + result.game->why_not_checked + '.');
  }
  std::string outcome(word(result.outcome()));
  std::ranges::replace(outcome, '_', ' ');
  return Json{{"file", run.file},
              {"case", run.case_name},
              {"title", run_title(run.file, run.case_name)},
              {"outcome", outcome},
              {"description", recording.description},
              {"problems", problems_json(result)},
              {"reproduce", reproduce},
              {"notices", recording.notices},
              {"replay", std::move(recording.replay)}};
}

// What concerns no single run.
std::vector<std::string> suite_notices(const Suite& suite, const std::vector<RunResult>& results) {
  std::vector<std::string> notices;
  const bool has_game =
      std::ranges::any_of(results, [](const RunResult& result) { return result.game.has_value(); });
  if (has_game && proves_nothing(suite, results)) {
    notices.emplace_back("Nothing of the game was compared in any run, so the suite fails.");
  }
  for (const Gap& gap : gaps_of_suite(suite, results)) {
    notices.push_back("Not checked: " + (gap.place.file.empty() ? "" : gap.place.file + ": ") +
                      gap.cause + '.');
  }
  return notices;
}

}  // namespace

std::string report_page(const Suite& suite, const std::vector<RunResult>& results,
                        const SuiteOptions& options, LevelCache& levels, Workers& workers,
                        const std::function<std::string(std::size_t run)>& reproduce) {
  std::vector<std::size_t> worst_first(results.size());
  std::iota(worst_first.begin(), worst_first.end(), 0);
  std::ranges::stable_sort(worst_first, std::greater(),
                           [&](std::size_t index) { return results[index].outcome(); });

  constexpr std::string_view slot = "@report@";
  const std::string_view blank = page_files().front().bytes;
  std::string page(blank.substr(0, blank.find(slot)));
  // Without a `<`, no text can end the element that holds it.
  JsonStream report([&](std::string_view block) {
    for (const char& letter : block)
      page += letter == '<' ? "\\u003c" : std::string_view(&letter, 1);
  });
  Recorder recorder(options, levels, workers);
  report.begin_list("runs");
  for (const std::size_t index : worst_first) {
    const SuiteRun& run = suite.runs[index];
    const RunResult& result = results[index];
    report.item(run_json(run, result, recorder.record(run, result),
                         result.outcome() >= Outcome::failed ? reproduce(index) : ""));
  }
  report.begin_list("chunks");
  for (const std::string_view chunk : recorder.chunks().written()) report.written_item(chunk);
  report.add({{"notices", json_array(suite_notices(suite, results))}});
  report.finish();
  return page.append(blank.substr(blank.find(slot) + slot.size()));
}

}  // namespace sightline::inline cmd_report
