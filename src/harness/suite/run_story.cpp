#include "harness/suite/run_story.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/suite/unmet_failures.hpp"

namespace sightline::inline suite {
namespace {

constexpr std::size_t most_checks_told = 2;

struct ProblemHeadline {
  Headline headline;
  const Failure* problem;
};

// For a problem that has none of its own. What stops a run comes before all that happens in one.
Headline plain_headline(const CiResult& result, const Failure& problem) {
  const bool is_stop = result.outcome > Outcome::failed;
  Headline headline{is_stop ? Nanoseconds{-1} : never, problem.summary,
                    problem.summary.substr(0, problem.summary.find(" (in case '"))};
  std::erase_if(headline.kind, [](char letter) { return letter >= '0' && letter <= '9'; });
  const std::string place = to_string(problem.place);
  if (result.outcome == Outcome::bad_input && !problem.place.file.empty() && place != result.name)
    headline.text.insert(0, place + ": ");
  if (!is_stop && !problem.details.empty()) headline.text += ": " + problem.details.front();
  return headline;
}

std::string line_of_headline(const ProblemHeadline& one) {
  const Failure& problem = *one.problem;
  std::string text = one.headline.text;
  if (!problem.verdict.empty() && !problem.headlines.empty()) text.insert(0, "in the game, ");
  if (problem.rates.empty() || one.headline.is_difference) return text;
  const std::size_t more = problem.rates.size() - 1;
  return fmt::format("{} (at fps {}{})", text, to_string(problem.rates.front()),
                     more > 0 ? fmt::format(" and {} more", more) : "");
}

// The earliest difference need not be what broke a check, so the failed moment's answer is told
// too, without the words that it shares with the headline.
std::string cause_text(const ProblemHeadline& one) {
  const std::string& answer = one.problem->explanation.front();
  const std::size_t colon = answer.find(": ");
  const bool repeats =
      colon != std::string::npos && one.headline.text.starts_with(answer.substr(0, colon));
  return repeats ? answer.substr(colon + 2) : answer;
}

// The first failed check of each kind, in the order of time; a plain expectation gives way.
std::vector<ProblemHeadline> checks_to_tell(std::vector<ProblemHeadline> checks) {
  const auto by_time = [](const ProblemHeadline& one) { return one.headline.time; };
  std::ranges::stable_sort(checks, {}, by_time);
  std::set<std::string> kinds;
  std::vector<ProblemHeadline> told;
  for (ProblemHeadline& one : checks) {
    if (kinds.insert(one.headline.kind).second) told.push_back(std::move(one));
  }
  if (told.size() > most_checks_told) {
    std::erase_if(told, [](const auto& one) { return one.headline.kind == unmet_kind; });
    told.resize(most_checks_told);
  }
  return told;
}

}  // namespace

RunStory story_of(const CiResult& result) {
  std::vector<ProblemHeadline> told;
  std::vector<ProblemHeadline> checks;
  for (const Failure& problem : result.problems) {
    // After the first difference between traces, only a game's verdicts tell anything new.
    const bool has_differences = !told.empty();
    if (problem.headlines.empty() && (!has_differences || !problem.verdict.empty()) &&
        (checks.empty() || !problem.summary.starts_with(lone_gap_opening)))
      checks.push_back({plain_headline(result, problem), &problem});
    for (const Headline& headline : problem.headlines) {
      if (!headline.is_difference) checks.push_back({headline, &problem});
      if (headline.is_difference && !has_differences) told.push_back({headline, &problem});
    }
  }
  checks = checks_to_tell(std::move(checks));

  RunStory story{.name = result.name,
                 .fails_a_check = std::ranges::any_of(checks, [](const ProblemHeadline& one) {
                   return one.headline.kind != mended_kind;
                 })};
  if (!told.empty()) story.difference_kind = told.front().headline.kind;
  story.kind = story.difference_kind;
  for (const ProblemHeadline& check : checks) {
    if (check.headline.kind == unmet_kind) continue;
    story.kind += '\n' + check.headline.kind;
    story.is_own_kind = true;
  }
  // A check that fails as the states part says the same, and more.
  if (told.size() > 1 && !checks.empty() && checks[0].headline.time == told[1].headline.time)
    told.pop_back();
  told.insert(told.end(), checks.begin(), checks.end());
  story.time = told.front().headline.time;
  for (const ProblemHeadline& one : told) {
    const bool follows = !story.lines.empty() && !story.difference_kind.empty();
    const std::string_view link = !follows || one.headline.kind == mended_kind ? ""
                                  : one.headline.is_difference                 ? "then "
                                                                               : "fails: ";
    story.lines.push_back(std::string(link) + line_of_headline(one));
    // Without a target, the answer only says where the actor is.
    const std::optional<FailedMoment>& moment = one.problem->moment;
    if (moment && moment->target != nobody && !one.problem->explanation.empty())
      story.lines.push_back("why: " + cause_text(one));
  }
  return story;
}

}  // namespace sightline::inline suite
