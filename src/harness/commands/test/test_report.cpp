#include "harness/commands/test/test_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/test/game_report.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/shell_word.hpp"
#include "harness/trace/timeline.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_test {
namespace {

std::vector<FrameRate> failing_rates(const RunResult& result) {
  std::vector<FrameRate> rates;
  for (const Failure& failure : result.failures) {
    for (const FrameRate rate : failure.rates) {
      if (std::find(rates.begin(), rates.end(), rate) == rates.end()) rates.push_back(rate);
    }
  }
  if (result.game && result.game->fault &&
      std::ranges::count(rates, result.game->fault->rate) == 0) {
    rates.push_back(result.game->fault->rate);
  }
  return rates;
}

std::string game_flags_text(const GameOptions& game) {
  std::string text = game.is_from_project ? "" : " --game " + shell_word(game.command);
  const auto add = [&](std::string_view flag, Nanoseconds value, Nanoseconds usual) {
    if (value != usual) text += fmt::format(" {} {}s", flag, decimal_text(value.count, 9));
  };
  add("--tolerance", game.tolerance, GameOptions{}.tolerance);
  if (game.ties_fail) text += " --strict-ties";
  add("--timeout", game.timeout, GameOptions{}.timeout);
  return text;
}

std::string_view mark_of(const RunResult& result) {
  constexpr std::array<std::string_view, 6> marks{"ok",   "quiet", "not checked",
                                                  "FAIL", "BAD",   "BROKE"};
  return marks[static_cast<std::size_t>(result.outcome())];
}

Colour colour_of(Outcome outcome) {
  if (outcome == Outcome::passed) return Colour::green;
  return outcome < Outcome::failed ? Colour::yellow : Colour::red;
}

}  // namespace

std::string result_line(const SuiteRun& run, const RunResult& result, Palette palette) {
  const std::string_view mark = mark_of(result);
  std::string line =
      fmt::format("{}{:{}}{}\n", palette.paint(colour_of(result.outcome()), mark), "",
                  (result.game ? 12 : 5) - mark.size(), run_title(run.file, run.case_name));
  if (result.golden_update)
    line += fmt::format("     wrote {}: {}\n", path_text(*run.golden), *result.golden_update);
  if (result.bake_update) line += fmt::format("     {}\n", *result.bake_update);
  if (result.game && result.game->new_golden) {
    line += fmt::format("     wrote {}: {}\n", path_text(*run.game_golden),
                        result.game->golden_movement);
  }
  return line;
}

Reproducer test_reproducer(const std::string& program) {
  return [program](const SuiteRun& run) {
    std::string text = fmt::format("{} test {}", shell_word(program), shell_word(run.file));
    if (run.case_name.empty()) return text;
    return text + (run.case_name.starts_with('-') ? " --case=" : " --case ") +
           shell_word(run.case_name);
  };
}

std::string reproducing_command(const SuiteRun& run, const RunResult& result,
                                const SuiteOptions& options, const Reproducer& reproducer) {
  std::string text = reproducer(run);
  const std::vector<FrameRate> failing = failing_rates(result);
  if (!failing.empty() || !options.rates.empty())
    text += " --fps " + rate_list(failing.empty() ? options.rates : failing);
  if (options.game) text += game_flags_text(*options.game);
  return text;
}

std::string failure_report(const SuiteRun& run, const RunResult& result,
                           const SuiteOptions& options, const Reproducer& reproducer,
                           Palette palette) {
  std::string text = fmt::format("\n{} {}\n", palette.paint(Colour::red, mark_of(result)),
                                 run_title(run.file, run.case_name));
  for (const Failure& failure : result.failures) text += failure_text(failure);
  if (result.game && result.game->fault) text += fault_report(*result.game->fault);
  return text + "  reproduce: " + reproducing_command(run, result, options, reproducer) + '\n';
}

std::string closing_report(const std::vector<RunResult>& results, Palette palette) {
  std::string text = "\n";
  const auto count = [&](Outcome outcome) {
    return std::count_if(results.begin(), results.end(),
                         [&](const RunResult& result) { return result.outcome() == outcome; });
  };
  std::int64_t written = 0;
  for (const RunResult& result : results)
    written += (result.golden_update ? 1 : 0) + (result.game && result.game->new_golden ? 1 : 0);
  Outcome worst = Outcome::passed;
  for (const RunResult& result : results) worst = std::max(worst, result.outcome());
  text += palette.paint(
      colour_of(worst),
      fmt::format("{} passed, {} failed", count(Outcome::passed), count(Outcome::failed)));
  for (const auto& [outcome, name] : {std::pair(Outcome::broke, "broke"),
                                      {Outcome::bad_input, "bad"},
                                      {Outcome::quiet, "quiet"},
                                      {Outcome::not_checked, "not checked"}}) {
    if (count(outcome) > 0) text += fmt::format(", {} {}", count(outcome), name);
  }
  if (written > 0) text += fmt::format(", {} written", counted(written, "golden"));
  return text + '\n';
}

}  // namespace sightline::inline cmd_test
