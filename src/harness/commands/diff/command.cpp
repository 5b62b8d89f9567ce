#include <fmt/format.h>

#include <algorithm>

#include "harness/cli/ci_flags.hpp"
#include "harness/cli/flags.hpp"
#include "harness/commands/commands.hpp"
#include "harness/commands/diff/trace_diff.hpp"
#include "harness/platform/files.hpp"
#include "harness/trace/phrases.hpp"
#include "harness/trace/trace_reader.hpp"
#include "runtime/core/text.hpp"

namespace sightline {
namespace {

constexpr std::size_t most_differences_shown = 200;

Trace load(const std::string& file) {
  return parse_trace(read_trace_text(path_from_utf8(file)), file, true);
}

ExitStatus diff(const Arguments& arguments, Terminal& terminal, CiReport& report) {
  const auto tolerance = number_flag<Nanoseconds>(arguments, "--tolerance", any_span);
  Trace before = load(arguments.get("A"));
  Trace after = load(arguments.get("B"));
  const bool for_client = before.for_client || after.for_client;
  const auto [differences, not_checked, ends_differ] = diff_traces(before, after, tolerance);

  std::vector<std::string> lines = describe_first(differences, most_differences_shown);
  if (ends_differ) {
    lines.push_back(
        fmt::format("the run ends at {}, not {}", time_text(after.end), time_text(before.end)));
  }
  const bool same = lines.empty();
  const std::string& file = arguments.get("B");
  CiResult& result = report.results.emplace_back(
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
  const std::string compared =
      tolerance ? fmt::format("changes of state, within {}", time_text(*tolerance))
                : fmt::format("{}detail {}", for_client ? "client view, " : "",
                              word(std::min(before.detail, after.detail)));
  lines.push_back(fmt::format("the traces {} ({})", verdict, compared));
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
       {{"A", "", "The trace to compare with", Option::Count::required},
        {"B", "", "The trace to describe", Option::Count::required},
        {"--tolerance", "SPAN", "Compare only changes of state, and let each move by this much"}}},
      diff);
}

}  // namespace sightline
