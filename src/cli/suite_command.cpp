#include "cli/suite_command.hpp"

#include <fmt/core.h>

#include <atomic>

#include "cli/flags.hpp"
#include "harness/game_launch.hpp"
#include "report/game_report.hpp"

namespace sightline {

std::vector<Option> with_game_options(std::vector<Option> options) {
  options.insert(options.end(),
                 {{"--game", "COMMAND", "Judge a game, started as in 'my-game {job} {trace}'"},
                  {"--tolerance", "TIME", "How early or late the game's events may be (default 0)"},
                  {"--timeout", "TIME", "How long one start of the game may take (default 60s)"}});
  return options;
}

std::optional<GameOptions> game_flags(const Arguments& arguments) {
  if (!parse_flag(arguments, "--game", split_game_command)) {
    for (const std::string flag : {"--tolerance", "--timeout"}) {
      if (arguments.has(flag)) throw InputError(flag + ": this needs --game");
    }
    return std::nullopt;
  }
  GameOptions game{arguments.get("--game")};
  game.tolerance =
      number_flag<Nanoseconds>(arguments, "--tolerance", any_span).value_or(game.tolerance);
  game.timeout = number_flag<Nanoseconds>(arguments, "--timeout", any_span.above_zero())
                     .value_or(game.timeout);
  return game;
}

std::vector<RunResult> run_suite_aloud(const Suite& suite, SuiteOptions options, Workers& jobs,
                                       Terminal& terminal, bool lists_runs) {
  std::atomic<std::size_t> finished = 0;
  options.on_tick = [&](const SuiteRun& /*run*/, Ticks tick, Ticks last) {
    if (!terminal.progress_is_due()) return;
    terminal.show_progress(fmt::format("{} of {} runs done; tick {} of {}", finished.load(),
                                       suite.runs.size(), tick.count, last.count));
  };
  options.on_result = [&](const SuiteRun& run, const RunResult& result) {
    ++finished;
    if (lists_runs) terminal.print(result_line(run, result));
  };
  LevelCache levels;
  return run_suite(suite, options, levels, jobs);
}

ExitStatus report_suite(const Suite& suite, const std::vector<RunResult>& results,
                        const SuiteOptions& options, const Reproducer& reproducer,
                        Terminal& terminal) {
  // The causes come last, where they are read first.
  ExitStatus status = ExitStatus::passed;
  for (std::size_t index = 0; index < results.size(); ++index) {
    const Outcome outcome = results[index].outcome();
    if (outcome != Outcome::failed && outcome != Outcome::broke) continue;
    terminal.print(failure_report(suite.runs[index], results[index], options, reproducer));
    status = std::max(status, outcome == Outcome::broke ? ExitStatus::broke : ExitStatus::failed);
  }
  if (options.game) {
    terminal.print(game_summary(suite, results));
    if (game_coverage(results).total() == 0) status = std::max(status, ExitStatus::failed);
  }
  for (const RunResult& result : results) {
    if (!result.error) continue;
    terminal.print_error(std::string(result.error->what()) + '\n');
    status = std::max(status, ExitStatus::bad_input);
  }
  terminal.print(closing_report(suite, results));
  return status;
}

}  // namespace sightline
