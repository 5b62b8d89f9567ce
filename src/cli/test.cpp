#include <algorithm>
#include <thread>

#include "cli/flags.hpp"
#include "cli/suite_command.hpp"
#include "formats/files.hpp"
#include "harness/thread_pool.hpp"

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
  const SuiteOptions options{.rates = rates_flag(arguments),
                             .update = arguments.has("--update"),
                             .threads = thread_count_flag(arguments, "--threads", 1),
                             .game = game_flags(arguments)};
  if (options.game && options.update)
    throw InputError("--update: goldens never come from a game; leave out --game");
  ThreadPool jobs(
      thread_count_flag(arguments, "--jobs", std::max(1U, std::thread::hardware_concurrency())));
  const Suite suite = choose_runs(arguments, jobs);
  return report_suite(suite, run_suite_aloud(suite, options, jobs, terminal), options,
                      test_reproducer(arguments.program()), terminal);
}

}  // namespace

Command test_command() {
  return {"test", "Check scenarios: expectations, golden traces and every frame rate",
          "sightline test scenarios/sight --fps 30,144,hitch",
          with_game_options(
              {{"PATH", "", "Scenario files and folders (default: scenarios)", Option::Count::many},
               {"--case", "NAME", "Only the cases of this name"},
               {"--fps", "LIST", "These rates, in place of each scenario's"},
               {"--update", "", "Write the goldens that changed, for runs that pass otherwise"},
               {"--jobs", "N", "Runs side by side (default: one for each core)"},
               {"--threads", "N", "Threads for each run (default 1)"},
               {"--shard", "I/N", "Only the I-th of N shares of the runs, from 1"}}),
          test};
}

}  // namespace sightline
