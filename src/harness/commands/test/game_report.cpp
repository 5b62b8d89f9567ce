#include "harness/commands/test/game_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "harness/trace/timeline.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_test {
namespace {

using Row = std::vector<std::string>;

// Steady rates come first, from the slowest.
std::pair<FrameRate::Kind, std::int64_t> column_of(FrameRate rate) {
  return {rate.kind, rate.fps};
}
using Cells = std::map<decltype(column_of({})), std::string>;

std::string cell_text(const RateVerdict& verdict, const GameResult& game) {
  std::string text;
  for (const Departure departure : verdict.departures) {
    text.append(text.empty() ? "" : "+").append(word(departure));
  }
  if (!text.empty()) return text;
  if (!verdict.unmet.empty()) return "unmet";
  if (verdict.breaks_an_invariant) return "invariant";
  if (verdict.is_not_repeatable) return "random";
  // A rate that departs from the reference explains the difference already.
  const auto departs = [](const RateVerdict& other) { return !other.departures.empty(); };
  if (verdict.differs_from_another_rate && std::ranges::none_of(game.rates, departs))
    return "differs";
  if (verdict.differs_from_golden) return "golden";
  if (!verdict.ties.empty()) return "tie";
  if (verdict.has_close_call) return "close";
  return game.coverage.total() == 0 ? "quiet" : "ok";
}

Cells cells_of(const RunResult& result) {
  Cells cells;
  if (!result.game || (result.outcome() == Outcome::not_checked && result.game->verdicts.empty()))
    return cells;
  for (const RateVerdict& verdict : result.game->rates) {
    cells[column_of(verdict.rate)] = cell_text(verdict, *result.game);
  }
  if (result.game->fault) cells[column_of(result.game->fault->rate)] = "broke";
  return cells;
}

std::string remark(const RunResult& result) {
  if (!result.game) return "not checked: bad input";
  std::vector<std::string> remarks;
  if (result.game->depends_on_frame_rate) remarks.emplace_back("depends on frame rate");
  if (std::ranges::any_of(result.game->rates, &RateVerdict::is_not_repeatable))
    remarks.emplace_back("not repeatable");
  if (!result.game->why_not_checked.empty()) {
    remarks.push_back("not checked: " + result.game->why_not_checked);
  }
  if (result.fails_without_game) remarks.emplace_back("the scenario fails without the game");
  return join_words(remarks);
}

std::size_t width_of(const std::string& text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

// The rows are of one length.
std::string table_text(const std::vector<Row>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const Row& row : rows) {
    for (std::size_t index = 0; index < row.size(); ++index) {
      widths[index] = std::max(widths[index], width_of(row[index]));
    }
  }
  std::string text;
  for (const Row& row : rows) {
    for (std::size_t index = 0; index < row.size(); ++index) {
      text.append(row[index]).append(widths[index] + 2 - width_of(row[index]), ' ');
    }
    text.erase(text.find_last_not_of(' ') + 1).append("\n");
  }
  return text;
}

std::string rate_table(const Suite& suite, const std::vector<RunResult>& results) {
  Cells columns;
  for (const RunResult& result : results) columns.merge(cells_of(result));
  std::vector<Row> rows{{"scenario"}};
  for (const auto& [rate, cell] : columns)
    rows[0].push_back(to_string(FrameRate{rate.first, rate.second}));
  rows[0].emplace_back();
  for (std::size_t index = 0; index < results.size(); ++index) {
    Row& row =
        rows.emplace_back(Row{run_title(suite.runs[index].file, suite.runs[index].case_name)});
    const Cells cells = cells_of(results[index]);
    for (const auto& [rate, cell] : columns)
      row.push_back(cells.contains(rate) ? cells.at(rate) : "-");
    row.push_back(remark(results[index]));
  }
  return table_text(rows);
}

std::string coverage_text(const Coverage& coverage, bool has_model) {
  std::vector<std::string> checked;
  std::vector<Report> untried;
  for (std::size_t index = 0; index < coverage.compared.size(); ++index) {
    const auto report = static_cast<Report>(index);
    if (coverage.compared[index] > 0) {
      checked.push_back(fmt::format("{} {}", word(report), coverage.compared[index]));
    } else if (coverage.reported.contains(report)) {
      untried.push_back(report);
    }
  }
  std::vector<std::string_view> unused_keys;
  for (const std::string_view key : optional_game_keys) {
    if (has_model && !coverage.optional_keys.contains(key)) unused_keys.push_back(key);
  }
  const auto line = [](std::string_view label, const auto& items) {
    return items.empty() ? std::string() : fmt::format("{}: {}\n", label, join_words(items));
  };
  if (checked.empty()) return "no event of the game was compared\n";
  return line("events checked, over all rates", checked) +
         line("no such event was there to compare", untried) +
         line("optional keys that were not compared", unused_keys);
}

// `certify` is about the model alone.
bool tells_verdicts(const SuiteOptions& options) {
  return options.checks_requirements;
}

std::string verdict_lines(const std::vector<RunResult>& results, const SuiteOptions& options) {
  constexpr std::array<std::string_view, 4> needs{"two frame rates", "a recording by --update",
                                                  "expectations or requirements", "a policy"};
  std::map<GameVerdict, std::map<Outcome, std::int64_t>> counts;
  bool has_close_call = false;
  for (const RunResult& result : results) {
    if (!result.game) continue;
    for (const auto& [verdict, outcome] : result.game->verdicts) ++counts[verdict][outcome];
    has_close_call |= std::ranges::any_of(result.game->rates, &RateVerdict::has_close_call);
  }
  if (counts.empty()) return "";
  std::vector<Row> rows;
  for (const GameVerdict verdict : options.game->verdicts) {
    std::vector<std::string> parts;
    for (const auto& [outcome, count] : counts[verdict]) {
      parts.push_back(fmt::format("{} {}", count,
                                  outcome == Outcome::not_checked ? "not checked" : word(outcome)));
    }
    rows.push_back({std::string(word(verdict)),
                    parts.empty() ? fmt::format("not given; it needs {}",
                                                needs[static_cast<std::size_t>(verdict)])
                                  : join_words(parts)});
  }
  std::vector<std::string> measured;
  for (const auto& [name, count] : requirement_occasions(results))
    measured.push_back(fmt::format("{} {}", name, count));
  std::string text = table_text(rows) + '\n';
  if (has_close_call)
    text += "close: two things fell within a few frames, so what followed was not compared\n";
  if (!measured.empty())
    text += "requirements measured, over all rates: " + join_words(measured) + '\n';
  return text;
}

}  // namespace

std::string game_summary(const Suite& suite, const std::vector<RunResult>& results,
                         const SuiteOptions& options) {
  const bool has_model = std::ranges::any_of(results, [](const RunResult& result) {
    return result.game && result.game->verdicts.contains(GameVerdict::model);
  });
  const auto tied = std::ranges::count_if(
      results, [](const RunResult& result) { return result.game && !result.game->ties().empty(); });
  return '\n' + rate_table(suite, results) + '\n' +
         (tells_verdicts(options) ? verdict_lines(results, options) : "") +
         coverage_text(game_coverage(results), has_model || !tells_verdicts(options)) +
         (tied == 0 ? ""
                    : fmt::format("{} with exact ties that the game decides the other way; they "
                                  "fail only with --strict-ties\n",
                                  counted(tied, "run")));
}

CiGame game_record(const RunResult& result, const SuiteOptions& options) {
  CiGame record{.depends_on_frame_rate = result.game->depends_on_frame_rate};
  for (const auto& [rate, cell] : cells_of(result)) {
    record.verdicts.emplace_back(to_string(FrameRate{rate.first, rate.second}), cell);
  }
  record.fails_without_game = result.fails_without_game;
  for (const auto& [verdict, outcome] : result.game->verdicts) {
    if (tells_verdicts(options)) record.judged.emplace_back(word(verdict), outcome);
  }
  const Coverage::Counts& counts = result.game->coverage.compared;
  for (std::size_t index = 0; index < counts.size(); ++index) {
    if (counts[index] > 0) record.compared.emplace_back(all_words<Report>[index], counts[index]);
  }
  return record;
}

std::string fault_report(const GameFault& fault) {
  constexpr std::size_t most_lines = 20;
  std::vector<std::string> lines(1);
  for (const char letter : fault.cause + '\n' + fault.output) {
    if (letter == '\n' && !lines.back().empty()) lines.emplace_back();
    // Its control codes must not reach our terminal.
    if (static_cast<unsigned char>(letter) >= ' ' || letter == '\t') lines.back() += letter;
  }
  if (lines.back().empty()) lines.pop_back();

  std::string text = fmt::format("  at fps {}: {}\n", to_string(fault.rate), lines.front());
  if (lines.size() > 1) text += "  the end of its output:\n";
  for (std::size_t index = std::max(lines.size(), most_lines + 1) - most_lines;
       index < lines.size(); ++index) {
    text += fmt::format("    | {}\n", lines[index]);
  }
  return text;
}

}  // namespace sightline::inline cmd_test
