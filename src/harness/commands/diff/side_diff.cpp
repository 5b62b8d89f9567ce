#include "harness/commands/diff/side_diff.hpp"

#include <algorithm>

#include "harness/commands/explain/explain_failures.hpp"
#include "harness/suite/rate_check.hpp"
#include "harness/suite/route_check.hpp"
#include "harness/suite/run_story.hpp"
#include "harness/trace/trace_reader.hpp"

namespace sightline::inline cmd_diff {
namespace {

struct Played {
  TraceText trace;
  std::vector<Failure> failures;  // Of a scenario's own checks.
  std::optional<Scenario> scenario;
};

bool only_a_game_plays(const SideEntry& entry) {
  return entry.run && !entry.run->error && !entry.run->source->has_policy(entry.run->case_index);
}

Played play_entry(const SideEntry& entry, LevelCache& levels) {
  if (!entry.run) return {{entry.title, read_trace_text(entry.trace)}};
  const SuiteRun& run = *entry.run;
  if (run.error) throw InputError(*run.error);
  Workers this_thread;
  Scenario scenario = run.source->read(run.case_index, levels, this_thread);
  scenario.golden = Detail::full;
  RateCheck check = check_rates(scenario, {});
  for (Failure& failure : check_routes(scenario)) check.failures.push_back(std::move(failure));
  return {{run.file, std::move(check.golden_text)}, std::move(check.failures), std::move(scenario)};
}

bool want_the_same(const Failure& a, const Failure& b) {
  if (a.details.empty() || b.details.empty()) return a.summary == b.summary;
  return a.details.front() == b.details.front();
}

// A check that fails on both sides is no news. Lines move as a file is edited, so in doubt a
// failure is told as new, and none as mended.
void add_changed_checks(const Played& before, const Played& after, CiResult& result) {
  std::vector<Failure> broken = after.failures;
  std::erase_if(broken, [&](const Failure& failure) {
    return std::ranges::any_of(before.failures, [&](const Failure& old) {
      return want_the_same(old, failure) &&
             (old.summary == failure.summary || old.place.line == failure.place.line);
    });
  });
  if (!broken.empty()) explain_failures(*after.scenario, broken);
  for (Failure& failure : broken) {
    if (!failure.explanation.empty()) failure.explanation.resize(1);
    result.problems.push_back(std::move(failure));
  }
  for (const Failure& failure : before.failures) {
    const auto fails_still = [&](const Failure& now) { return want_the_same(now, failure); };
    if (std::ranges::any_of(after.failures, fails_still)) continue;
    const Headline was =
        failure.headlines.empty() ? Headline{never, failure.summary} : failure.headlines.front();
    const std::string text = "no longer fails: " + was.text;
    result.problems.push_back({.place = {result.file},
                               .summary = text,
                               .headlines = {{was.time, text, std::string(mended_kind)}}});
  }
}

// Whoever closes a route may mend or drop its expectation too, and then no check fails.
void add_changed_routes(const Played& before, const Played& after, CiResult& result) {
  const auto holds = [](const Played& side, const RouteExpectation& route) {
    return std::ranges::none_of(side.failures, [&](const Failure& failure) {
      return to_string(failure.place) == to_string(route.place);
    });
  };
  const std::vector<RouteExpectation>& routes = after.scenario->routes;
  for (const RouteExpectation& old : before.scenario->routes) {
    const auto now = std::ranges::find(routes, old.name, &RouteExpectation::name);
    std::string kind = "route is no longer checked";
    if (now != routes.end()) {
      if (now->exists == old.exists || !holds(before, old) || !holds(after, *now)) continue;
      kind = now->exists ? "route opened, as is now expected" : "route closed, as is now expected";
    }
    const std::string text = old.name + ' ' + kind;
    result.problems.push_back(
        {.place = {result.file}, .summary = text, .headlines = {{never, text, kind}}});
  }
}

void compare_entries(const SideEntry& old_entry, const SideEntry& new_entry, DiffOptions options,
                     LevelCache& levels, EntryDiff& diff) {
  if (only_a_game_plays(old_entry) || only_a_game_plays(new_entry)) {
    diff.gaps.push_back({{std::string(unplayed_gap), diff.result.file},
                         {diff.result.file},
                         "it has no policy, and no golden of the game's to compare",
                         "record the game with 'sightline test --update'"});
    return;
  }
  const Played after = play_entry(new_entry, levels);
  const Played before = play_entry(old_entry, levels);
  if (after.scenario) options.space = after.scenario->space;
  // A stored trace is read even so, since two equal files may be equally damaged.
  if (!new_entry.run || before.trace.text != after.trace.text) {
    TraceComparison comparison = compare_texts(before.trace, after.trace, options);
    diff.gaps = std::move(comparison.gaps);
    // One quiet run among many hides nothing.
    std::erase_if(diff.gaps, [](const Gap& gap) { return gap.names.front() == quiet_gap; });
    if (!comparison.lines.empty()) {
      diff.result.problems.push_back(
          {.place = {diff.result.file},
           .summary = "the traces differ" +
                      (comparison.movement.empty() ? "" : ": " + comparison.movement),
           .details = std::move(comparison.lines),
           .headlines = std::move(comparison.headlines)});
    }
  }
  if (!before.scenario || !after.scenario) return;
  add_changed_checks(before, after, diff.result);
  add_changed_routes(before, after, diff.result);
}

EntryDiff diff_entry(const SideEntry* before, const SideEntry* after, const DiffOptions& options,
                     LevelCache& levels) {
  const SideEntry& named = after != nullptr ? *after : *before;
  EntryDiff diff{{.name = named.title,
                  .file = named.run ? named.run->file : named.title,
                  .case_name = named.run ? named.run->case_name : ""}};
  CiResult& result = diff.result;
  try {
    if (before != nullptr && after != nullptr) {
      compare_entries(*before, *after, options, levels, diff);
    } else if (named.run && named.run->error) {
      throw InputError(*named.run->error);
    } else {
      const std::string text = after != nullptr ? "it is new" : "it is gone";
      const std::string kind =
          after != nullptr ? "the old side is missing" : "the new side is missing";
      result.problems.push_back(
          {.place = {result.file}, .summary = text, .headlines = {{never, text, kind, true}}});
    }
    if (!result.problems.empty()) result.outcome = Outcome::failed;
  } catch (const InputError& error) {
    result.outcome = Outcome::bad_input;
    result.problems = {{error.place(), error.cause()}};
  }
  return diff;
}

}  // namespace

std::vector<EntryDiff> diff_sides(const DiffSide& before, const DiffSide& after,
                                  const DiffOptions& options, Workers& jobs) {
  std::map<DiffSide::key_type, std::pair<const SideEntry*, const SideEntry*>> by_key;
  for (const auto& [key, entry] : before) by_key[key].first = &entry;
  for (const auto& [key, entry] : after) by_key[key].second = &entry;
  // A file that cannot be read has no cases, and those of the other side are neither new nor gone.
  const auto is_unread_in = [](const DiffSide& side, const std::string& file) {
    const auto found = side.find({file, ""});
    return found != side.end() && found->second.run && !found->second.run->source;
  };
  std::vector<std::pair<const SideEntry*, const SideEntry*>> pairs;
  for (const auto& [key, pair] : by_key) {
    if (key.second.empty() || !(is_unread_in(before, key.first) || is_unread_in(after, key.first)))
      pairs.push_back(pair);
  }
  LevelCache levels;
  std::vector<EntryDiff> diffs(pairs.size());
  jobs.run(pairs.size(), [&](std::size_t index) {
    diffs[index] = diff_entry(pairs[index].first, pairs[index].second, options, levels);
  });
  return diffs;
}

}  // namespace sightline::inline cmd_diff
