#include <algorithm>

#include "harness/cli/ci_flags.hpp"
#include "harness/cli/flags.hpp"
#include "harness/cli/game_flags.hpp"
#include "harness/cli/output_paths.hpp"
#include "harness/commands/commands.hpp"
#include "harness/commands/report/page/page.hpp"
#include "harness/commands/test/suite_command.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/platform/thread_pool.hpp"
#include "runtime/core/text.hpp"

namespace sightline {
namespace {

// Also keeps a typo such as `-o scenarios/*.yaml` from writing over a scenario.
std::filesystem::path page_path(const std::string& output) {
  const std::string extension = lower_case(path_text(path_from_utf8(output).extension()));
  if (extension != ".html" && extension != ".htm") {
    throw InputError("--output: '" + output + "' does not end in .html");
  }
  return output_path(output);
}

ExitStatus write_report_page(const Arguments& arguments, Terminal& terminal, CiReport& report) {
  const std::string& output = arguments.get("-o,--output");
  const std::filesystem::path path = page_path(output);
  const Project project = project_flag(arguments);
  SuiteOptions options{.game = game_flags(arguments, project)};
  options.rates = game_rates_flag(arguments, project, options.game);
  if (options.game) options.game->keeps_traces = true;
  ThreadPool jobs(jobs_flag(arguments));
  const Suite suite = choose_runs(arguments, jobs);
  AtomicFile page(path);

  LevelCache levels;
  const std::vector<RunResult> results =
      run_suite_aloud(suite, options, jobs, terminal, true, &levels);
  const Reproducer reproducer = test_reproducer(arguments);
  record_suite(suite, results, options, reproducer, report);
  const ExitStatus status = report_suite(suite, results, options, reproducer, terminal);

  page.write(report_page(suite, results, options, levels, jobs, [&](std::size_t run) {
    return reproducing_command(suite.runs[run], results[run], options, reproducer);
  }));
  page.commit();
  terminal.print("wrote " + output + '\n');
  return status;
}

}  // namespace

Command report_command() {
  return with_ci_reports(
      {"report", "Test scenarios, and write a page that replays each of them",
       "sightline report scenarios -o report.html",
       with_game_options(with_choice_options(
           {{"-o,--output", "FILE.html", "The page to write", Option::Count::required},
            {"--fps", "LIST", "These rates, in place of each scenario's"},
            jobs_option()}))},
      write_report_page);
}

}  // namespace sightline
