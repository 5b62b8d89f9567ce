#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "harness/cli/ci_flags.hpp"
#include "harness/cli/flags.hpp"
#include "harness/commands/commands.hpp"
#include "harness/commands/test/suite_command.hpp"
#include "harness/commands/test/suite_watcher.hpp"
#include "harness/commands/test/verdict_flags.hpp"
#include "harness/platform/thread_pool.hpp"
#include "harness/trace/timeline.hpp"
#include "runtime/core/text.hpp"

namespace sightline {
namespace {

void refuse_clashing_flags(const Arguments& arguments) {
  refuse_together(arguments, "--update", "--set", "goldens come only from what the files say");
  refuse_together(arguments, "--update", "--watch", "every save would become the golden");
  for (const std::string flag : {"--update", "--watch", "--junit", "--markdown", "--accept"}) {
    refuse_together(arguments, flag, "--list", "a list runs nothing");
  }
  for (const std::string flag : {"--junit", "--json", "--markdown"}) {
    refuse_together(arguments, flag, "--watch", "a watch has no last result");
  }
}

ExitStatus list(const Suite& suite, Terminal& terminal, CiReport& report) {
  ExitStatus status = ExitStatus::passed;
  for (const SuiteRun& run : suite.runs) {
    if (run.error) {
      terminal.print_error(std::string(run.error->what()) + '\n');
      report.add_error(*run.error);
      status = ExitStatus::bad_input;
      continue;
    }
    const std::string title = run_title(run.file, run.case_name);
    terminal.print(title + '\n');
    report.results.push_back({title, run.file, run.case_name, Outcome::not_checked});
  }
  return status;
}

using Failing = std::map<SuiteWatcher::RunName, bool>;

// Of the whole suite, so that a green rerun does not hide an older failure.
std::string watch_summary(const Failing& runs, Palette palette) {
  constexpr std::int64_t most_named = 10;
  std::string text;
  std::int64_t failing = 0;
  for (const auto& [name, fails] : runs) {
    if (fails && ++failing <= most_named)
      text += fmt::format("failing: {}\n", run_title(name.first, name.second));
  }
  const std::string count = failing == 0
                                ? palette.paint(Colour::green, "none failing")
                                : palette.paint(Colour::red, fmt::format("{} failing", failing));
  return text +
         fmt::format("Watching {}, {}. Ctrl-C stops.\n\n", counted(std::ssize(runs), "run"), count);
}

[[noreturn]] void watch(const Arguments& arguments, const SuiteOptions& options, Workers& jobs,
                        Terminal& terminal) {
  SuiteWatcher watcher(paths_argument(arguments), [&] { return choose_runs(arguments, jobs); });
  const auto wait_for_round = [&] {
    while (true) {
      watcher.wait_for_change();
      try {
        return watcher.next_round();
      } catch (const std::exception& error) {
        if (status_of(error) != ExitStatus::bad_input) throw;
        terminal.print_error(std::string(error.what()) + '\n');
        terminal.print("Watching for this to be mended. Ctrl-C stops.\n\n");
      }
    }
  };
  Failing runs;
  for (SuiteWatcher::Round round = watcher.next_round();; round = wait_for_round()) {
    const Suite& suite = round.stale;
    if (suite.runs.empty() && round.all.size() == runs.size()) continue;
    Failing now;
    for (const SuiteWatcher::RunName& name : round.all) now[name] = runs[name];
    runs = std::move(now);
    if (!suite.runs.empty()) {
      CiReport report{.acceptance = Acceptance(arguments.all("--accept"))};
      test_suite(suite, options, test_reproducer(arguments), jobs, watcher.levels(), terminal,
                 report);
      terminal.print(gaps_text(report));
      for (std::size_t index = 0; index < suite.runs.size(); ++index) {
        const SuiteRun& run = suite.runs[index];
        runs[{run.file, run.case_name}] = report.results[index].fails();
      }
    }
    terminal.print(watch_summary(runs, terminal.palette()));
  }
}

ExitStatus test(const Arguments& arguments, Terminal& terminal, CiReport& report) {
  refuse_clashing_flags(arguments);
  SuiteOptions options = verdict_flags(arguments);
  options.update = arguments.has("--update") && !arguments.has("--game");
  options.updates_game = arguments.has("--update") && options.game &&
                         options.game->verdicts.contains(GameVerdict::golden);
  if (arguments.has("--update") && !options.update && !options.updates_game)
    throw InputError("--update: the game has no goldens unless 'golden' is among the verdicts");
  options.threads = thread_count_flag(arguments, "--threads", 1);
  ThreadPool jobs(jobs_flag(arguments));
  if (arguments.has("--watch")) watch(arguments, options, jobs, terminal);
  const Suite suite = choose_runs(arguments, jobs);
  if (arguments.has("--list")) return list(suite, terminal, report);
  LevelCache levels;
  return test_suite(suite, options, test_reproducer(arguments), jobs, levels, terminal, report);
}

}  // namespace

Command test_command() {
  return with_ci_reports(
      {"test", "Check scenarios, and a game: expectations, golden traces and every frame rate",
       "sightline test scenarios/sight --fps 30,144,hitch",
       with_verdict_options(with_choice_options(
           {{"--list", "", "Name the runs, and run none"},
            {"--watch", "", "Keep going, and rerun what each saved file affects"},
            {"--fps", "LIST", "These rates, in place of each scenario's"},
            {"--update", "", "Write the goldens that changed; with --game, only the game's"},
            markdown_option(),
            jobs_option(),
            {"--threads", "N", "Threads for each run (default 1)"}}))},
      test);
}

}  // namespace sightline
