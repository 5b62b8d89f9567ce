#include "harness/commands/diff/trace_comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "harness/commands/diff/game_traces.hpp"
#include "harness/commands/diff/trace_diff.hpp"
#include "harness/trace/headlines.hpp"
#include "harness/trace/phrases.hpp"
#include "harness/trace/trace_reader.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_diff {
namespace {

struct DiffInput {
  Trace before;
  Trace after;
  Space space = Space::sightline;
  EventKind moving = EventKind::state;  // What a tolerance compares.
  std::string kinds;                    // What is compared, if either trace is a game's.
};

DiffInput parse_both(const TraceText& before, const TraceText& after, const DiffOptions& options,
                     std::vector<Gap>& gaps) {
  const std::array is_game{is_game_trace(before.text, before.file),
                           is_game_trace(after.text, after.file)};
  if (!is_game[0] && !is_game[1]) {
    return {parse_trace(before.text, before.file, true), parse_trace(after.text, after.file, true),
            options.space};
  }

  const GameConventions conventions = options.conventions();
  const GameTrace old_game = parse_game_trace(before.text, before.file, conventions);
  CommonTraces common = common_traces(
      old_game, parse_game_trace(after.text, after.file, conventions), is_game[0] && is_game[1]);
  DiffInput input{std::move(common.before), std::move(common.after), conventions.space,
                  common.compared.contains(Report::state) ? EventKind::state : EventKind::sight,
                  common.compared.empty() ? "nothing" : join_words(common.compared)};
  for (const Report kind : common.left_out) {
    if (options.tolerance && kind != Report::state) continue;
    gaps.push_back({{std::string(word(kind))},
                    {after.file},
                    fmt::format("only one of the traces reports {}", word(kind))});
  }
  const auto is_compared = [&](const TraceEvent& event) {
    return !options.tolerance || event.kind == input.moving;
  };
  if (std::ranges::none_of(input.before.events, is_compared) &&
      std::ranges::none_of(input.after.events, is_compared)) {
    gaps.push_back(
        {{std::string(quiet_gap)}, {after.file}, "neither trace has an event to compare"});
  }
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

}  // namespace

TraceComparison compare_texts(const TraceText& before, const TraceText& after,
                              const DiffOptions& options) {
  TraceComparison result;
  DiffInput input = parse_both(before, after, options, result.gaps);
  const bool for_client = input.before.for_client || input.after.for_client;
  const auto [differences, not_checked, ends_differ] =
      diff_traces(input.before, input.after, options.tolerance, input.moving);
  result.lines = describe_first(differences, options.most_lines, input.space);
  result.headlines = headlines_of(differences, input.space);
  if (ends_differ) {
    result.lines.push_back(fmt::format("the run ends at {}, not {}", time_text(input.after.end),
                                       time_text(input.before.end)));
    // What only the longer run has is no change of its own.
    const Headline end{std::min(input.before.end, input.after.end), result.lines.back(),
                       "the length differs", true};
    if (differences.empty() || differences.front().first().time > end.time)
      result.headlines = {end};
  }
  for (const Difference& lone : not_checked) {
    result.gaps.push_back({{std::string(run_end_gap)},
                           {after.file},
                           describe(lone) + ", within the tolerance of the end",
                           "record longer runs, or lower --tolerance"});
  }
  result.compared = compared_text(input, options.tolerance);
  if (!options.tolerance && !for_client && !differences.empty())
    result.movement = summarise(differences);
  result.is_of_a_game = !input.kinds.empty();
  return result;
}

}  // namespace sightline::inline cmd_diff
