#include "harness/suite/ci_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "harness/platform/files.hpp"
#include "harness/platform/json.hpp"
#include "harness/platform/shell_word.hpp"
#include "harness/suite/change_summary.hpp"

namespace sightline::inline suite {
namespace {

Json problem_json(const Failure& problem) {
  const auto number = [](int value) { return value > 0 ? Json(value) : Json(); };
  return {{"file", json_or_null(problem.place.file)},
          {"line", number(problem.place.line)},
          {"column", number(problem.place.column)},
          {"verdict", json_or_null(problem.verdict)},
          {"message", problem.summary},
          {"details", problem.details},
          {"explanation", problem.explanation},
          {"fps", json_array(problem.rates, [](FrameRate rate) { return to_string(rate); })}};
}

Json fields_json(const CiFields& fields) {
  Json object;
  for (const auto& [key, value] : fields) object[key] = json_or_null(value);
  return object;
}

Json game_json(const CiGame& game) {
  Json compared = Json::object();
  for (const auto& [kind, count] : game.compared) compared[kind] = count;
  Json judged = Json::object();
  for (const auto& [verdict, outcome] : game.judged) judged[std::string(verdict)] = word(outcome);
  return {{"verdicts", fields_json(game.verdicts)},
          {"depends_on_frame_rate", game.depends_on_frame_rate},
          {"compared", compared},
          {"judged", judged}};
}

Json result_json(const CiResult& result) {
  return {{"name", result.name},
          {"file", json_or_null(result.file)},
          {"case", json_or_null(result.case_name)},
          {"outcome", word(result.outcome)},
          {"problems", json_array(result.problems, problem_json)},
          {"reproduce", json_or_null(result.reproduce)},
          {"accept", result.gap ? Json(result.gap->names) : Json::array()},
          {"accepted", result.is_accepted},
          {"requirement", fields_json(result.requirement)},
          {"game", result.game ? game_json(*result.game) : Json()},
          {"finding", fields_json(result.finding)}};
}

}  // namespace

void CiReport::add_problem(Outcome outcome, const Failure& problem) {
  const Place& place = problem.place;
  results.push_back({.name = place.file.empty() ? "sightline " + command : to_string(place),
                     .file = place.file,
                     .outcome = outcome,
                     .problems = {problem}});
}

void CiReport::add_gap(const Gap& gap) {
  const std::string& file = gap.place.file;
  add_gap(gap,
          results.emplace_back(CiResult{
              std::string(lone_gap_opening) + (file.empty() ? gap.names.front() : file), file}));
}

void CiReport::add_gap(const Gap& gap, CiResult& result) {
  result.outcome = std::max(result.outcome, Outcome::not_checked);
  result.gap = gap;
  result.is_accepted = acceptance.accepts(gap);
  Failure& problem = result.problems.emplace_back(Failure{gap.place, "not checked: " + gap.cause});
  if (result.is_accepted) return;
  if (!gap.fix.empty()) problem.details.push_back("fix: " + gap.fix);
  problem.details.push_back("to pass without it: --accept " + shell_word(gap.names.front()));
}

bool CiReport::has_open_gaps() const {
  return std::ranges::any_of(
      results, [](const CiResult& result) { return result.gap && !result.is_accepted; });
}

std::string gaps_text(const CiReport& report) {
  // By name and cause.
  std::map<std::pair<std::string, std::string>, std::vector<const Gap*>> open;
  std::int64_t accepted = 0;
  for (const CiResult& result : report.results) {
    if (result.is_accepted) ++accepted;
    if (!result.gap || result.is_accepted) continue;
    open[{result.gap->names.front(), result.gap->cause}].push_back(&*result.gap);
  }
  std::string text = accepted == 0 ? "" : fmt::format("{} not checked, as accepted\n", accepted);
  std::vector<std::string> flags;
  for (const auto& [key, gaps] : open) {
    const Gap& gap = *gaps.front();
    const std::string more = gaps.size() > 1 ? fmt::format(" and {} more", gaps.size() - 1) : "";
    const std::string place = gap.place.file.empty() ? "" : to_string(gap.place) + more + ": ";
    text += fmt::format("NOT CHECKED {}{}\n", place, gap.cause);
    if (!gap.fix.empty()) text += fmt::format("  fix: {}\n", gap.fix);
    const std::string flag = "--accept " + shell_word(key.first);
    if (flags.empty() || flags.back() != flag) flags.push_back(flag);
  }
  if (flags.empty()) return text;
  return fmt::format("{}What is not checked fails. To pass without it, add {}\n", text,
                     fmt::join(flags, " "));
}

std::string json_text(const CiReport& report, int exit_status) {
  std::string text;
  JsonStream out([&](std::string_view block) { text += block; });
  out.add({{"format", "sightline-results"},
           {"version", 1},
           {"command", report.command},
           {"exit_status", exit_status},
           {"orphans", json_array(report.orphans, path_text)},
           {"changes", json_array(report.changes, fields_json)},
           {"not_exercised", json_array(report.not_exercised, fields_json)}});
  if (!report.datasheet.empty()) out.add({{"datasheet", Json::parse(report.datasheet)}});
  if (report.has_summary) {
    const auto group_json = [](const ChangeGroup& group) {
      return Json{{"runs", group.runs}, {"lines", group.lines}};
    };
    out.add({{"summary", json_array(summarise_changes(report).groups, group_json)}});
  }
  out.begin_list("results");
  for (const CiResult& result : report.results) out.item(result_json(result));
  out.finish();
  return text;
}

}  // namespace sightline::inline suite
