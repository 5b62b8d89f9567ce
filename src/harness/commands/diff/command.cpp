#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "harness/cli/ci_flags.hpp"
#include "harness/cli/flags.hpp"
#include "harness/cli/game_flags.hpp"
#include "harness/commands/commands.hpp"
#include "harness/commands/diff/game_traces.hpp"
#include "harness/commands/diff/trace_diff.hpp"
#include "harness/platform/files.hpp"
#include "harness/trace/phrases.hpp"
#include "harness/trace/trace_reader.hpp"
#include "runtime/core/text.hpp"

namespace sightline {
namespace {

constexpr std::size_t most_differences_shown = 200;

struct DiffInput {
  Trace before;
  Trace after;
  Space space = Space::sightline;
  EventKind moving = EventKind::state;  // What a tolerance compares.
  std::string kinds;                    // What is compared, if either trace is a game's.
};

DiffInput load_traces(const Arguments& arguments, CiReport& report) {
  const std::string& first = arguments.get("A");
  const std::string& second = arguments.get("B");
  const std::string before = read_trace_text(path_from_utf8(first));
  const std::string after = read_trace_text(path_from_utf8(second));
  const std::array is_game{is_game_trace(before, first), is_game_trace(after, second)};
  if (!is_game[0] && !is_game[1])
    return {parse_trace(before, first, true), parse_trace(after, second, true)};

  const GameConventions conventions = project_flag(arguments).conventions;
  const GameTrace old_game = parse_game_trace(before, first, conventions);
  CommonTraces common = common_traces(old_game, parse_game_trace(after, second, conventions),
                                      is_game[0] && is_game[1]);
  DiffInput input{std::move(common.before), std::move(common.after), conventions.space,
                  common.compared.contains(Report::state) ? EventKind::state : EventKind::sight,
                  common.compared.empty() ? "nothing" : join_words(common.compared)};
  const bool has_tolerance = arguments.has("--tolerance");
  for (const Report kind : common.left_out) {
    if (has_tolerance && kind != Report::state) continue;
    report.add_gap({{std::string(word(kind))},
                    {second},
                    fmt::format("only one of the traces reports {}", word(kind))});
  }
  const auto is_compared = [&](const TraceEvent& event) {
    return !has_tolerance || event.kind == input.moving;
  };
  if (std::ranges::none_of(input.before.events, is_compared) &&
      std::ranges::none_of(input.after.events, is_compared)) {
    report.add_gap({{"quiet"}, {second}, "neither trace has an event to compare"});
  }
  // One command line serves many pairs of traces.
  report.acceptance.excuse(
      [](const std::string& name) { return name == "quiet" || from_word<Report>(name); });
  return input;
}

std::string compared_text(const DiffInput& input, std::optional<Nanoseconds> tolerance) {
  if (tolerance)
    return fmt::format("changes of {}, within {}", word(input.moving), time_text(*tolerance));
  if (!input.kinds.empty()) return input.kinds;
  return fmt::format("{}detail {}",
                     input.before.for_client || input.after.for_client ? "client view, " : "",
                     word(std::min(input.before.detail, input.after.detail)));
}

ExitStatus diff(const Arguments& arguments, Terminal& terminal, CiReport& report) {
  const auto tolerance = number_flag<Nanoseconds>(arguments, "--tolerance", any_span);
  DiffInput input = load_traces(arguments, report);
  Trace& before = input.before;
  Trace& after = input.after;
  const bool for_client = before.for_client || after.for_client;
  const auto [differences, not_checked, ends_differ] =
      diff_traces(before, after, tolerance, input.moving);

  std::vector<std::string> lines = describe_first(differences, most_differences_shown, input.space);
  if (ends_differ) {
    lines.push_back(
        fmt::format("the run ends at {}, not {}", time_text(after.end), time_text(before.end)));
  }
  const bool same = lines.empty();
  const std::string& file = arguments.get("B");
  CiResult& result = *report.results.insert(
      report.results.begin(),
      CiResult{fmt::format("{} against {}", file, arguments.get("A")), file});
  if (!same) {
    result.outcome = Outcome::failed;
    for (const std::string& line : lines) result.problems.push_back({{file}, line});
  }
  if (tolerance) {
    // One command line serves many pairs of traces.
    report.acceptance.excuse([](const std::string& name) { return name == run_end_gap; });
    for (const Difference& lone : not_checked) {
      report.add_gap({{std::string(run_end_gap)},
                      {file},
                      describe(lone) + ", within the tolerance of the end",
                      "record longer runs, or lower --tolerance"});
    }
  }
  const std::string_view verdict = !same                    ? "differ"
                                   : report.has_open_gaps() ? "may differ"
                                                            : "agree";
  lines.push_back(fmt::format("the traces {} ({})", verdict, compared_text(input, tolerance)));
  if (!tolerance && !for_client && !differences.empty())
    lines.back() += ": " + summarise(differences);
  for (const std::string& line : lines) terminal.print(line + '\n');
  return same ? ExitStatus::passed : ExitStatus::failed;
}

}  // namespace

Command diff_command() {
  return with_ci_reports(
      {"diff",
       "Say how trace B differs from trace A, by pair and time",
       "sightline diff old.jsonl new.jsonl --tolerance 100ms",
       {{"A", "", "The trace to compare with, ours or a game's", Option::Count::required},
        {"B", "", "The trace to describe", Option::Count::required},
        {"--tolerance", "SPAN", "Compare only changes of state, and let each move by this much"},
        project_option()}},
      diff);
}

}  // namespace sightline
