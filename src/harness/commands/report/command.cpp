#include <algorithm>

#include "harness/cli/ci_flags.hpp"
#include "harness/cli/flags.hpp"
#include "harness/commands/commands.hpp"
#include "harness/commands/report/level_page.hpp"
#include "harness/commands/report/suite_page.hpp"
#include "harness/commands/test/suite_command.hpp"
#include "harness/commands/test/verdict_flags.hpp"
#include "harness/level/meshes/mesh_file.hpp"
#include "harness/platform/thread_pool.hpp"

namespace sightline {
namespace {

// It tests nothing, so it takes nothing by which CI could count it as a test that passed.
ExitStatus write_level_page(const Arguments& arguments, Terminal& terminal) {
  const std::vector<std::filesystem::path> paths = paths_argument(arguments);
  if (!std::ranges::all_of(paths, is_mesh_path))
    throw InputError("give either scenarios or meshes, and not both");
  for (const std::string flag : {"--game", "--junit", "--json", "--case", "--filter", "--set"}) {
    if (arguments.has(flag)) throw InputError(flag + ": this needs a scenario, and not a mesh");
  }
  const std::string& output = arguments.get("-o,--output");
  PageWriter page(page_path(output));
  ThreadPool jobs(jobs_flag(arguments));
  for (const std::filesystem::path& path : paths) add_bare_mesh(page, path, jobs);
  page.commit({});
  terminal.print("wrote " + output + '\n');
  return ExitStatus::passed;
}

ExitStatus write_report_page(const Arguments& arguments, Terminal& terminal, CiReport& report) {
  if (std::ranges::any_of(paths_argument(arguments), is_mesh_path))
    return write_level_page(arguments, terminal);
  const std::string& output = arguments.get("-o,--output");
  const std::filesystem::path path = page_path(output);
  SuiteOptions options = verdict_flags(arguments);
  if (options.game) options.game->keeps_traces = true;
  ThreadPool jobs(jobs_flag(arguments));
  const Suite suite = choose_runs(arguments, jobs);
  PageWriter page(path);

  LevelCache levels;
  const Reproducer reproducer = test_reproducer(arguments);
  options.take_kept = [&](const SuiteRun& run, RunResult& result) {
    const bool fails = result.outcome() >= Outcome::failed;
    add_tested_run(page, run, result, options, levels,
                   fails ? reproducing_command(run, result, options, reproducer) : "");
    if (!result.game) return;
    for (RateVerdict& verdict : result.game->rates) verdict.kept.reset();
  };
  const std::vector<RunResult> results = run_suite_aloud(suite, options, jobs, terminal, &levels);
  const ExitStatus status =
      tell_results(suite, results, options, reproducer, levels, terminal, report);

  page.commit(suite_notices(suite, results, options));
  terminal.print("wrote " + output + '\n');
  return status;
}

}  // namespace

Command report_command() {
  return with_ci_reports(
      {"report", "Test scenarios, and write a page that replays each of them; or show a mesh",
       "sightline report scenarios -o report.html",
       with_verdict_options(with_choice_options(
           {{"-o,--output", "FILE.html", "The page to write", Option::Count::required},
            {"--fps", "LIST", "These rates, in place of each scenario's"},
            jobs_option()}))},
      write_report_page);
}

}  // namespace sightline
