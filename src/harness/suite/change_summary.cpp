#include "harness/suite/change_summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "harness/suite/run_story.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline suite {
namespace {

constexpr std::size_t most_groups = 5;

// The first stands for all.
using LikeStories = std::vector<RunStory>;

std::string others_text(const LikeStories& stories) {
  if (stories.size() == 1) return "";
  const std::string runs = counted(std::ssize(stories) - 1, "more run");
  const RunStory& first = stories.front();
  if (first.difference_kind.empty()) return "and likewise " + runs;
  std::string text = fmt::format("and {} in which {}", runs, first.difference_kind);
  const auto failing = std::count_if(stories.begin() + 1, stories.end(),
                                     [](const RunStory& story) { return story.fails_a_check; });
  if (failing > 0) text += fmt::format(", {} of them with a broken check", failing);
  return text;
}

std::vector<LikeStories> group_stories(const CiReport& report) {
  std::map<std::string, LikeStories> by_kind;
  for (const CiResult& result : report.results) {
    if (result.outcome < Outcome::failed || result.problems.empty()) continue;
    RunStory story = story_of(result);
    by_kind[story.kind].push_back(std::move(story));
  }
  std::vector<LikeStories> groups;
  groups.reserve(by_kind.size());
  for (auto& [kind, stories] : by_kind) {
    std::ranges::stable_sort(stories, {}, [](const RunStory& story) {
      return std::pair(!story.fails_a_check, story.time);
    });
    groups.push_back(std::move(stories));
  }
  return groups;
}

// A broken check must not lose its place to many small shifts, nor a rare one to a common one.
std::string cut_to_most_telling(std::vector<LikeStories>& groups) {
  if (groups.size() <= most_groups) return "";
  std::ranges::stable_sort(groups, {}, [](const LikeStories& stories) {
    const RunStory& first = stories.front();
    return std::tuple(!first.is_own_kind, !first.fails_a_check, -std::ssize(stories));
  });
  std::int64_t runs = 0;
  for (std::size_t index = most_groups; index < groups.size(); ++index)
    runs += std::ssize(groups[index]);
  groups.resize(most_groups);
  return fmt::format("and {} with other causes", counted(runs, "more run"));
}

}  // namespace

ChangeSummary summarise_changes(const CiReport& report) {
  std::vector<LikeStories> groups = group_stories(report);
  if (groups.empty()) return {};
  std::size_t changed = 0;
  for (const LikeStories& stories : groups) changed += stories.size();
  // What was not checked may be a result that is no run.
  const auto runs = std::ranges::count_if(report.results, [](const CiResult& result) {
    return !result.name.starts_with(lone_gap_opening);
  });
  ChangeSummary summary{runs == 1 ? "What changed"
                                  : fmt::format("What changed in {} of {} runs", changed, runs)};
  if (groups.size() > 1) summary.heading += ", earliest cause first";
  summary.left_out = cut_to_most_telling(groups);
  std::ranges::stable_sort(groups, {},
                           [](const LikeStories& stories) { return stories.front().time; });
  for (const LikeStories& stories : groups) {
    ChangeGroup& group =
        summary.groups.emplace_back(ChangeGroup{{}, stories.front().lines, others_text(stories)});
    for (const RunStory& story : stories) group.runs.push_back(story.name);
  }
  return summary;
}

}  // namespace sightline::inline suite
