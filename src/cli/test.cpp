#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "cli/flags.hpp"
#include "formats/files.hpp"
#include "harness/thread_pool.hpp"
#include "report/test_report.hpp"

namespace sightline {
namespace {

struct Shard {
  std::size_t index;
  std::size_t count;
};

Shard parse_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) throw InputError("write I/N, as in 1/4 for the first of four");
  const auto count = parse_number<std::int64_t>(text.substr(slash + 1), any_count);
  const auto index = parse_number<std::int64_t>(text.substr(0, slash), {1, count});
  return {static_cast<std::size_t>(index), static_cast<std::size_t>(count)};
}

Suite choose_runs(const Arguments& arguments, Workers& jobs) {
  const std::optional<Shard> shard = parse_flag(arguments, "--shard", parse_shard);
  std::vector<std::filesystem::path> paths;
  for (const std::string& path : arguments.all("PATH")) paths.push_back(path_from_utf8(path));
  if (paths.empty()) paths.emplace_back("scenarios");
  Suite suite = find_suite(paths, jobs);
  if (const auto name = arguments.find("--case")) keep_case(suite, *name);
  if (shard) keep_shard(suite, shard->index, shard->count);
  return suite;
}

ExitStatus test(const Arguments& arguments, Terminal& terminal) {
  SuiteOptions options{.rates = rates_flag(arguments),
                       .update = arguments.has("--update"),
                       .threads = thread_count_flag(arguments, "--threads", 1)};
  ThreadPool jobs(
      thread_count_flag(arguments, "--jobs", std::max(1U, std::thread::hardware_concurrency())));
  const Suite suite = choose_runs(arguments, jobs);

  std::atomic<std::size_t> finished = 0;
  options.on_tick = [&](const SuiteRun& /*run*/, Ticks tick, Ticks last) {
    if (!terminal.progress_is_due()) return;
    terminal.show_progress(fmt::format("{} of {} runs done; tick {} of {}", finished.load(),
                                       suite.runs.size(), tick.count, last.count));
  };
  options.on_result = [&](const SuiteRun& run, const RunResult& result) {
    ++finished;
    terminal.print(result_line(run, result));
  };
  LevelCache levels;
  const std::vector<RunResult> results = run_suite(suite, options, levels, jobs);

  // The causes come last, where they are read first.
  ExitStatus status = ExitStatus::passed;
  for (std::size_t index = 0; index < results.size(); ++index) {
    if (results[index].outcome() != Outcome::failed) continue;
    terminal.print(
        failure_report(suite.runs[index], results[index], arguments.program(), options.rates));
    status = ExitStatus::failed;
  }
  for (const RunResult& result : results) {
    if (!result.error) continue;
    terminal.print_error(std::string(result.error->what()) + '\n');
    status = ExitStatus::bad_input;
  }
  terminal.print(closing_report(suite, results));
  return status;
}

}  // namespace

Command test_command() {
  return {"test",
          "Check scenarios: expectations, golden traces and every frame rate",
          "sightline test scenarios/sight --fps 30,144,hitch",
          {{"PATH", "", "Scenario files and folders (default: scenarios)", Option::Count::many},
           {"--case", "NAME", "Only the cases of this name"},
           {"--fps", "LIST", "These rates, in place of each scenario's"},
           {"--update", "", "Write the goldens that changed, for runs that pass otherwise"},
           {"--jobs", "N", "Runs side by side (default: one for each core)"},
           {"--threads", "N", "Threads for each run (default 1)"},
           {"--shard", "I/N", "Only the I-th of N shares of the runs, from 1"}},
          test};
}

}  // namespace sightline
