#include "harness/suite/github_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "harness/platform/escaping.hpp"
#include "harness/platform/files.hpp"
#include "harness/suite/change_summary.hpp"

namespace sightline::inline suite {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_annotations = 10;
constexpr std::size_t most_summarised = 100;
constexpr std::size_t most_summary_bytes = std::size_t{256} * 1024;
constexpr std::size_t most_bytes_of_a_text = 8192;

struct ResultProblem {
  const CiResult* result;
  const Failure* problem;

  const std::string& file() const { return result->file.empty() ? result->name : result->file; }
};

std::vector<ResultProblem> failing_problems(const CiReport& report) {
  std::vector<ResultProblem> all;
  for (const CiResult& result : report.results) {
    if (!result.fails()) continue;
    for (const Failure& problem : result.problems) all.push_back({&result, &problem});
  }
  return all;
}

// One fault often fails a hundred runs, and must not hide another that fails one.
std::vector<ResultProblem> most_telling(std::vector<ResultProblem> rest, std::size_t count) {
  std::map<std::string_view, int> of_file;
  std::map<std::string_view, int> of_cause;
  const auto rank = [&](const ResultProblem& one) {
    const Outcome outcome = one.result->outcome;
    return std::tuple(outcome < Outcome::failed,
                      of_file[one.file()] + of_cause[one.problem->summary],
                      -static_cast<int>(outcome));
  };
  std::vector<ResultProblem> chosen;
  while (chosen.size() < count && !rest.empty()) {
    const auto best = std::ranges::min_element(rest, {}, rank);
    ++of_file[best->file()];
    ++of_cause[best->problem->summary];
    chosen.push_back(*best);
    rest.erase(best);
  }
  return chosen;
}

std::string problem_message(const ResultProblem& one) {
  std::string message = failure_heading(*one.problem);
  for (const std::string& line : failure_lines(*one.problem)) message += '\n' + line;
  if (!one.result->reproduce.empty()) message += "\nreproduce: " + one.result->reproduce;
  return message;
}

std::string annotation_data(std::string_view text) {
  return escaped(as_utf8(text), {{"%", "%25"}, {"\r", "%0D"}, {"\n", "%0A"}});
}

std::string annotation_property(std::string_view text) {
  return escaped(annotation_data(text), {{":", "%3A"}, {",", "%2C"}});
}

// GitHub can only mark a file that is there: a missing golden is told on its scenario.
std::string annotation_place(const Place& wanted, const std::string& otherwise,
                             const fs::path& workspace) {
  for (const Place& place : {wanted, Place{otherwise}}) {
    std::error_code absent;
    const fs::path path = path_from_utf8(place.file);
    if (!fs::is_regular_file(path, absent)) continue;
    std::string text = fmt::format(
        "file={},line={},", annotation_property(path_text(fs::proximate(path, workspace, absent))),
        std::max(place.line, 1));
    return place.column > 0 ? text + fmt::format("col={},", place.column) : text;
  }
  return "";
}

// On one line, since Markdown begins again after a blank one.
std::string summary_html(std::string_view text) {
  const std::string cut = text.size() > most_bytes_of_a_text ? "..." : "";
  return escaped(xml_characters(text.substr(0, most_bytes_of_a_text)) + cut,
                 {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\r", ""}, {"\n", "&#10;"}});
}

std::string outcome_counts(const CiReport& report) {
  std::map<std::pair<Outcome, bool>, int> counts;
  for (const CiResult& result : report.results)
    ++counts[{result.outcome, result.is_accepted && !result.fails()}];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [kind, count] : counts) {
    parts.push_back(fmt::format("{} {}{}", count,
                                escaped(std::string(word(kind.first)), {{"_", " "}}),
                                kind.second ? " (accepted)" : ""));
  }
  return parts.empty() ? "nothing to report" : fmt::format("{}", fmt::join(parts, ", "));
}

std::string verdict_markdown(const CiReport& report) {
  std::string verdict = std::ranges::any_of(report.results, &CiResult::fails) ? "failed" : "passed";
  std::string counts = outcome_counts(report);
  const auto worst = std::ranges::max_element(report.results, {}, &CiResult::outcome);
  if (report.command == "diff") {
    counts = escaped(counts, {{"passed", "unchanged"}, {"failed", "changed"}});
    if (worst != report.results.end() && worst->outcome == Outcome::failed)
      verdict = "found changes";
  }
  return fmt::format("### `sightline {}` {}\n\n{}\n\n{}", report.command, verdict, counts,
                     report.has_summary ? summary_markdown(summarise_changes(report)) : "");
}

}  // namespace

std::string pull_request_markdown(const CiReport& report) {
  constexpr std::size_t most_gaps = 3;
  std::string text = fmt::format("{}\n{}", pull_request_opening, verdict_markdown(report));
  std::set<std::string_view> causes;
  for (const CiResult& result : report.results) {
    if (!result.gap || result.is_accepted || causes.size() == most_gaps) continue;
    if (!causes.insert(result.gap->cause).second) continue;
    const std::string& file = result.gap->place.file;
    text += fmt::format("Not checked: {}\n\n",
                        markdown_code((file.empty() ? "" : file + ": ") + result.gap->cause));
  }
  return text;
}

std::string github_annotations(const CiReport& report, const fs::path& workspace) {
  const std::vector<ResultProblem> all = failing_problems(report);
  std::string text;
  for (const ResultProblem& one : most_telling(all, most_annotations)) {
    const CiResult& result = *one.result;
    // What lint finds is a warning, though it fails the command.
    const bool warns = report.command == "lint" && result.outcome == Outcome::failed;
    text += fmt::format("::{} {}title={}::{}\n", warns ? "warning" : "error",
                        annotation_place(one.problem->place, result.file, workspace),
                        annotation_property(result.name), annotation_data(problem_message(one)));
  }
  if (all.size() > most_annotations) {
    text += fmt::format("::notice::{} of {} problems are marked; see the job's summary\n",
                        most_annotations, all.size());
  }
  const auto accepted = std::ranges::count(report.results, true, &CiResult::is_accepted);
  if (accepted > 0) text += fmt::format("::notice::{} not checked, as accepted\n", accepted);
  return text;
}

std::string github_summary(const CiReport& report) {
  const std::vector<ResultProblem> all = failing_problems(report);
  std::string text = verdict_markdown(report);
  std::size_t left = all.size();
  for (const ResultProblem& one : most_telling(all, most_summarised)) {
    if (text.size() > most_summary_bytes) break;
    const Place& place = one.problem->place;
    const std::string where = place.file.empty() ? "" : to_string(place) + ": ";
    text += fmt::format("<details><summary><b>{}</b>: {}</summary><pre>{}</pre></details>\n",
                        summary_html(one.result->name), summary_html(one.problem->summary),
                        summary_html(where + problem_message(one)));
    --left;
  }
  return text + (left == 0 ? "\n" : fmt::format("\nThe log has {} more.\n\n", left));
}

}  // namespace sightline::inline suite
