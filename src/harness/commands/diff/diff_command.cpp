#include "harness/commands/diff/diff_command.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/cli/flags.hpp"
#include "harness/cli/game_flags.hpp"
#include "harness/commands/diff/git_revision.hpp"
#include "harness/commands/diff/side_diff.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/thread_pool.hpp"
#include "harness/suite/change_summary.hpp"
#include "harness/suite/file_search.hpp"
#include "harness/trace/trace_reader.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_diff {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_lines_of_two_traces = 200;
constexpr std::size_t most_lines_of_an_entry = 8;
constexpr std::size_t lines_that_need_no_summary = 3;
constexpr std::string_view untracked_gap = "untracked";

void print_with_summary(const std::string& body, const CiReport& report, Terminal& terminal) {
  const auto lines = static_cast<std::size_t>(std::ranges::count(body, '\n'));
  const std::string summary = summary_text(summarise_changes(report));
  terminal.print(summary + body);
  if (outgrows_a_screen(lines) && !summary.empty()) terminal.print('\n' + summary);
}

// One command line serves many pairs of traces.
void excuse_usual_gaps(const DiffOptions& options, bool may_be_a_game, CiReport& report) {
  report.acceptance.excuse([&](const std::string& name) {
    return (options.tolerance && name == run_end_gap) ||
           (may_be_a_game && (name == quiet_gap || from_word<Report>(name)));
  });
}

ExitStatus diff_two_traces(const std::string& first, const std::string& second, DiffOptions options,
                           Terminal& terminal, CiReport& report) {
  options.most_lines = most_lines_of_two_traces;
  const TraceText before{first, read_trace_text(path_from_utf8(first))};
  const TraceComparison comparison =
      compare_texts(before, {second, read_trace_text(path_from_utf8(second))}, options);
  const bool same = comparison.lines.empty();
  CiResult& result =
      report.results.emplace_back(CiResult{fmt::format("{} against {}", second, first), second});
  std::string body;
  for (const std::string& line : comparison.lines) {
    result.outcome = Outcome::failed;
    result.problems.push_back({{second}, line});
    body += line + '\n';
  }
  if (!same) result.problems.front().headlines = comparison.headlines;
  for (const Gap& gap : comparison.gaps) report.add_gap(gap);
  excuse_usual_gaps(options, comparison.is_of_a_game, report);

  if (comparison.lines.size() > lines_that_need_no_summary) {
    print_with_summary(body, report, terminal);
  } else {
    terminal.print(body);
  }
  const std::string_view verdict = !same                    ? "differ"
                                   : report.has_open_gaps() ? "may differ"
                                                            : "agree";
  terminal.print(fmt::format("the traces {} ({}){}{}\n", verdict, comparison.compared,
                             comparison.movement.empty() ? "" : ": ", comparison.movement));
  return same ? ExitStatus::passed : ExitStatus::failed;
}

void use_revision_names(const GitRevision& revision, EntryDiff& diff) {
  const auto rename = [&](std::string& text) { text = revision.with_revision_names(text); };
  rename(diff.result.name);
  rename(diff.result.file);
  for (Failure& problem : diff.result.problems) {
    rename(problem.place.file);
    rename(problem.summary);
  }
}

ExitStatus report_entries(std::vector<EntryDiff> diffs, Terminal& terminal, CiReport& report) {
  std::string body;
  std::map<Outcome, std::int64_t> counts;
  for (EntryDiff& diff : diffs) {
    const CiResult& result = report.results.emplace_back(std::move(diff.result));
    const bool is_open = result.outcome == Outcome::passed && !diff.gaps.empty();
    ++counts[is_open ? Outcome::not_checked : result.outcome];
    if (result.outcome != Outcome::passed) {
      body += fmt::format("{} {}\n", result.outcome == Outcome::failed ? "DIFFERS" : "BAD",
                          result.name);
    }
    for (Failure problem : result.problems) {
      if (to_string(problem.place) == result.file) problem.place = {};
      body += failure_text(problem);
    }
    if (is_open) report.results.pop_back();  // Its gaps stand for it.
    for (const Gap& gap : diff.gaps) report.add_gap(gap);
  }
  print_with_summary(body, report, terminal);
  std::string closing =
      fmt::format("{} agree, {} differ", counts[Outcome::passed], counts[Outcome::failed]);
  for (const auto& [outcome, name] :
       {std::pair(Outcome::bad_input, "bad"), {Outcome::not_checked, "not checked"}}) {
    if (counts[outcome] > 0) closing += fmt::format(", {} {}", counts[outcome], name);
  }
  terminal.print(closing + '\n');
  if (counts[Outcome::bad_input] > 0) return ExitStatus::bad_input;
  return counts[Outcome::failed] > 0 ? ExitStatus::failed : ExitStatus::passed;
}

// With --rev or --set there is one path, which is compared with itself as it was.
std::pair<fs::path, fs::path> sides_argument(const Arguments& arguments) {
  const bool has_both = arguments.has("B");
  if (has_both && arguments.has("--rev"))
    throw InputError("--rev: it compares one path with what that was; leave out the second");
  if (!has_both && !arguments.has("--rev") && !arguments.has("--set"))
    throw InputError(
        "name two traces, scenarios or folders, or one with --rev or --set; see --help");
  const std::string first = arguments.find("A").value_or("scenarios");
  return {path_from_utf8(first), path_from_utf8(arguments.find("B").value_or(first))};
}

}  // namespace

ExitStatus run_diff(const Arguments& arguments, Terminal& terminal, CiReport& report) {
  const DiffOptions options{number_flag<Nanoseconds>(arguments, "--tolerance", any_span),
                            [&] { return project_flag(arguments).conventions; },
                            most_lines_of_an_entry};
  const auto [first, second] = sides_argument(arguments);
  const auto is_trace = [](const fs::path& path) { return !is_folder(path) && !is_yaml(path); };
  const Overrides overrides = overrides_flag(arguments);
  if (is_trace(first) && is_trace(second) && !arguments.has("--rev") && overrides.empty())
    return diff_two_traces(arguments.get("A"), arguments.get("B"), options, terminal, report);
  for (const fs::path& path : {first, second}) {
    std::error_code absent;
    if (!fs::exists(path, absent))
      throw InputError({path_text(path)}, "there is no such file or folder");
  }
  if (is_folder(first) != is_folder(second))
    throw InputError("one is a folder and the other a file; name two of a kind");

  ThreadPool jobs(jobs_flag(arguments));
  std::optional<GitRevision> revision;
  if (const auto name = arguments.find("--rev")) revision.emplace(*name, first, jobs);
  const DiffSide before = read_side(revision ? revision->old_path() : first, {}, jobs);
  const DiffSide after = read_side(second, overrides, jobs);
  if (before.empty() && after.empty())
    throw InputError({path_text(second)},
                     "neither side has a scenario or a trace (.jsonl); for a policy, name the "
                     "scenarios that use it");
  const auto is_played = [](const auto& entry) { return entry.second.run.has_value(); };
  if (!overrides.empty() && std::ranges::none_of(after, is_played))
    throw InputError("--set: only a scenario can be played with another value, and not a trace");

  std::vector<EntryDiff> diffs = diff_sides(before, after, options, jobs);
  if (revision) {
    for (EntryDiff& diff : diffs) use_revision_names(*revision, diff);
  }
  const ExitStatus status = report_entries(std::move(diffs), terminal, report);
  if (revision) {
    for (const fs::path& file : revision->untracked()) {
      const std::string name = path_text(file.lexically_proximate(fs::current_path()));
      report.add_gap({{std::string(untracked_gap), name},
                      {name},
                      "it is not read from the revision, so both sides have today's",
                      "commit it as a file, and name it by a relative path"});
    }
  }
  excuse_usual_gaps(options, true, report);
  report.acceptance.excuse(
      [](const std::string& name) { return name == untracked_gap || name == unplayed_gap; });
  return status;
}

}  // namespace sightline::inline cmd_diff
