#include "harness/commands/test/suite_gaps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/platform/files.hpp"
#include "harness/trace/timeline.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_test {
namespace {

// For a part of a suite in which neither side had an event.
constexpr std::string_view quiet_gap = "quiet";

bool is_left_out(const std::filesystem::path& file, const Suite& suite) {
  std::error_code absent;
  if (!is_yaml(file) && file.extension() != ".jsonl") return false;
  if (!std::filesystem::is_regular_file(file, absent)) return false;
  return suite.is_part || std::ranges::none_of(suite.runs, [&](const SuiteRun& run) {
           return std::filesystem::equivalent(file, path_from_utf8(run.file), absent) ||
                  (run.golden && std::filesystem::equivalent(file, *run.golden, absent));
         });
}

// A part of a suite need not try every requirement, unless no part could.
void add_unmeasured(const Suite& suite, const std::vector<RunResult>& results,
                    const SuiteOptions& options, std::vector<Gap>& gaps) {
  const std::set<Report> reported = game_coverage(results).reported;
  const bool has_states = reported.contains(Report::state);
  if (reported.empty() || (suite.is_part && has_states)) return;
  std::map<std::string, std::int64_t> occasions = requirement_occasions(results);
  for (const Requirement& requirement : options.requirements) {
    if (occasions[requirement.name] > 0) continue;
    gaps.push_back(
        {{requirement.name},
         requirement.place,
         fmt::format("no run put requirement {} to the test", requirement.name),
         has_states
             ? "add a scenario in which that can be measured, and check the names under 'for'"
             : "have the game report its states"});
  }
}

}  // namespace

std::optional<Gap> gap_of_run(const SuiteRun& run, const RunResult& result) {
  if (!result.game || result.game->why_not_checked.empty()) return std::nullopt;
  Gap gap{{}, {run.file}, result.game->why_not_checked};
  for (const Feature feature : result.game->lacking) gap.names.emplace_back(word(feature));
  for (const std::string& key : result.game->unanswered) gap.names.push_back(key);
  if (result.game->coverage.excused > 0) gap.names.emplace_back(run_end_gap);
  gap.names.push_back(run.file);
  return gap;
}

std::vector<Gap> gaps_of_suite(const Suite& suite, const std::vector<RunResult>& results,
                               const SuiteOptions& options) {
  std::vector<Gap> gaps = suite.strays;
  std::erase_if(gaps, [&](const Gap& gap) {
    std::error_code absent;
    return options.requirements_file &&
           std::filesystem::equivalent(path_from_utf8(gap.place.file), *options.requirements_file,
                                       absent);
  });
  add_unmeasured(suite, results, options, gaps);
  for (const std::filesystem::path& orphan : suite.orphans) {
    gaps.push_back({{path_text(orphan)},
                    {path_text(orphan)},
                    "no scenario owns this golden",
                    "delete it, or bring back its scenario or case"});
  }
  for (const Report report : game_coverage(results).unreported) {
    gaps.push_back({{std::string(word(report))},
                    {},
                    fmt::format("the game does not report {}", word(report)),
                    "write those events, and list them under 'reports' in the trace's header"});
  }
  for (std::size_t index = 0; index < results.size(); ++index) {
    const std::optional<GameResult>& game = results[index].game;
    if (!game || game->coverage.excused == 0 || !game->why_not_checked.empty()) continue;
    gaps.push_back({{std::string(run_end_gap), suite.runs[index].file},
                    {suite.runs[index].file},
                    "an event has no match, but lies within the tolerance of the end",
                    "lengthen 'duration', or lower the tolerance"});
  }
  const auto is_quiet = [](const RunResult& result) { return result.outcome() == Outcome::quiet; };
  const auto is_judged = [](const RunResult& result) {
    return result.game && result.game->coverage.total() > 0 && result.outcome() != Outcome::quiet;
  };
  if (suite.is_part && std::ranges::none_of(results, is_judged) &&
      std::ranges::any_of(results, is_quiet)) {
    gaps.push_back({{std::string(quiet_gap)},
                    {},
                    "no event of the game was compared, so a silent game would pass",
                    "add a run in which something is perceived"});
  }
  return gaps;
}

bool may_match_elsewhere(const std::string& name, const Suite& suite,
                         const std::vector<RunResult>& results, const SuiteOptions& options) {
  if (is_left_out(path_from_utf8(name), suite)) return true;
  if (!options.game) return false;
  const std::optional<Feature> feature = from_word<Feature>(name);
  const std::optional<Report> report = from_word<Report>(name);
  if (name == run_end_gap) return true;  // A game's timing may differ from one day to the next.
  if (suite.is_part && std::ranges::count(options.requirements, name, &Requirement::name) > 0)
    return true;
  if (suite.is_part) return feature || report || name == quiet_gap;
  // What the game says that it lacks, though no run needs it yet.
  const Coverage coverage = game_coverage(results);
  if (coverage.reported.empty()) return feature || report;
  return (feature && coverage.unsupported.contains(*feature)) ||
         (report && !coverage.reported.contains(*report));
}

}  // namespace sightline::inline cmd_test
