#include "harness/commands/report/survey.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "harness/commands/report/game_playbacks.hpp"
#include "harness/commands/report/recording/playbacks.hpp"
#include "harness/scenario/play/judge.hpp"
#include "harness/suite/rate_check.hpp"
#include "harness/trace/phrases.hpp"
#include "harness/trace/trace_reader.hpp"
#include "harness/trace/trace_recorder.hpp"

namespace sightline::inline cmd_report {
namespace {

constexpr std::size_t most_listed_differences = 50;
constexpr std::size_t most_busy_pairs = 100;

struct WholeRun {
  Trace trace;
  std::vector<PairMoment> unmet;
  std::vector<ActorPair> busy;  // In the order of their first events.
};

// A crowd's trace is large, so it is kept only to be compared.
WholeRun replay_whole(const Scenario& scenario, const ReplayOptions& options, bool keeps_trace) {
  Replay replay(scenario, options);
  Judge judge(scenario, replay);
  BehaviorRecorder behavior(scenario, keeps_trace ? scope_of(Detail::full) : std::nullopt);
  const TickRate rate = scenario.tick_rate();
  WholeRun run{{.rate = rate, .end = rate.time(scenario.last_tick())}};
  std::set<ActorPair> busy;
  while (replay.next_tick()) {
    judge.observe(replay.tick());
    for (TraceEvent& event : behavior.take(replay)) run.trace.behavior.push_back(std::move(event));
    for (const Event& event : replay.simulation().events()) {
      if (keeps_trace) run.trace.events.push_back(to_trace_event(event, scenario));
      if (busy.size() < most_busy_pairs && busy.emplace(event.observer, event.target).second) {
        run.busy.emplace_back(event.observer, event.target);
      }
    }
  }
  for (const UnmetExpectation& unmet : judge.unmet()) {
    const Expectation& wanted = *unmet.expectation;
    run.unmet.push_back(
        {TickRate::instant(unmet.tick.value_or(wanted.last)), {wanted.observer, wanted.target}});
  }
  return run;
}

std::vector<PlaybackDifference> differences_between(const Trace& before, const Trace& after,
                                                    const Scenario& scenario) {
  const std::vector<Difference> all = exact_differences(before, after);
  std::vector<PlaybackDifference> listed;
  for (std::string& text : describe_first(all, most_listed_differences, scenario.space)) {
    std::optional<PairMoment> moment;
    if (listed.size() < most_listed_differences) {
      const Difference& difference = all[listed.size()];
      const TraceEvent& event = difference.first();
      moment = {instant_in(scenario, event.time), actors_of(event, scenario)};
    }
    listed.push_back({moment, std::move(text)});
  }
  return listed;
}

std::optional<PlaybackPlan> plan_golden(const SuiteRun& run) {
  if (!run.golden) return std::nullopt;
  try {
    Trace trace = parse_trace(read_trace_text(*run.golden), "");
    const bool tells_sight = trace.detail != Detail::states;
    return PlaybackPlan{.kind = PlaybackKind::golden,
                        .name = "golden",
                        .trace = std::move(trace),
                        .tells_sight = tells_sight};
  } catch (const InputError&) {
    return std::nullopt;  // The run has failed for this, and says why.
  }
}

// Those with events nearest to a moment, and of these first the ones that share an actor with it.
std::vector<ActorPair> pairs_round(PairMoment moment, const Trace& trace,
                                   const Scenario& scenario) {
  std::map<ActorPair, std::int64_t> gaps;
  for (const TraceEvent& event : trace.events) {
    const std::int64_t gap = std::abs((TickRate::instant(event.tick) - moment.at).count);
    std::int64_t& least = gaps.try_emplace(actors_of(event, scenario), gap).first->second;
    least = std::min(least, gap);
  }
  std::vector<ActorPair> pairs;
  pairs.reserve(gaps.size());
  for (const auto& [pair, gap] : gaps) pairs.push_back(pair);
  std::ranges::stable_sort(pairs, {}, [&](ActorPair pair) {
    const bool is_apart = pair.first != moment.pair.first && pair.second != moment.pair.second;
    return std::pair(is_apart, gaps.at(pair));
  });
  return pairs;
}

bool fails_at(const std::vector<Failure>& failures, FrameRate rate) {
  return std::ranges::any_of(failures, [&](const Failure& failure) {
    return std::ranges::count(failure.rates, rate) > 0;
  });
}

// The reference's golden and frame rates. Returns its own run.
WholeRun survey_reference(const Scenario& scenario, const SuiteRun& run, const RunResult& result,
                          const std::vector<FrameRate>& rates, RunSurvey& survey) {
  const bool fails_itself = result.game ? result.fails_without_game : !result.failures.empty();
  const bool drifts = scenario.loop.poses == PoseMode::frame;
  WholeRun reference = replay_whole(scenario, {}, fails_itself || drifts);
  if (std::optional<PlaybackPlan> golden = plan_golden(run)) {
    if (fails_itself) {
      golden->differences = differences_between(*golden->trace, reference.trace, scenario);
    }
    golden->fails = !golden->differences.empty();
    survey.playbacks.push_back(std::move(*golden));
  }
  // A game's failures name rates too, and the result does not tell the two apart.
  const std::vector<Failure> own_failures = result.game && fails_itself
                                                ? check_rates(scenario, {.rates = rates}).failures
                                                : result.failures;
  for (const FrameRate rate : rates) {
    PlaybackPlan plan{PlaybackKind::rate, "fps " + to_string(rate),
                      fails_itself && fails_at(own_failures, rate)};
    plan.rate = rate;
    // Otherwise the test has just shown it to give the reference's trace.
    plan.is_replayed = drifts || plan.fails;
    if (plan.is_replayed) {
      const WholeRun at_rate = replay_whole(scenario, {rate}, true);
      plan.differences = differences_between(reference.trace, at_rate.trace, scenario);
    }
    survey.playbacks.push_back(std::move(plan));
  }
  return reference;
}

// The page shows one golden: the reference's, unless only the game's fails.
void add_games(std::vector<PlaybackPlan> games, std::vector<PlaybackPlan>& playbacks) {
  for (PlaybackPlan& game : games) {
    const auto golden = std::ranges::find(playbacks, PlaybackKind::golden, &PlaybackPlan::kind);
    if (game.kind != PlaybackKind::golden) {
      playbacks.push_back(std::move(game));
    } else if (golden == playbacks.end()) {
      playbacks.insert(playbacks.begin() + 1, std::move(game));
    } else if (game.fails && !golden->fails) {
      *golden = std::move(game);
    }
  }
}

// The page opens with the golden, if that fails, and the first other playback that does.
void add_opening_failures(const Scenario& scenario, const std::vector<PlaybackPlan>& playbacks,
                          std::vector<PairMoment>& failures) {
  for (const PlaybackPlan& playback : playbacks) {
    if (!playback.fails) continue;
    for (const PlaybackDifference& difference : playback.differences) {
      if (difference.moment) failures.push_back(*difference.moment);
    }
    for (const auto& [index, at] : playback.unmet) {
      const Expectation& wanted = scenario.expectations[index];
      failures.push_back({at, {wanted.observer, wanted.target}});
    }
    if (playback.kind != PlaybackKind::golden) break;
  }
}

}  // namespace

RunSurvey survey_run(const Scenario& scenario, const SuiteRun& run, const RunResult& result,
                     const SuiteOptions& options) {
  RunSurvey survey{{{.name = result.game ? "reference" : "actual", .is_replayed = true}}};
  survey.shows_reference =
      scenario.has_policy && (!result.game || result.fails_without_game ||
                              options.game->verdicts.contains(GameVerdict::model));
  WholeRun reference;
  if (survey.shows_reference) {
    reference = survey_reference(
        scenario, run, result, options.rates.empty() ? scenario.loop.rates : options.rates, survey);
  }
  if (result.game)
    add_games(plan_games(scenario, run, *result.game, options.game->conventions), survey.playbacks);
  if (!survey.shows_reference && survey.playbacks.size() > 1) {
    std::set<ActorPair> busy;
    for (const TraceEvent& event : survey.playbacks.back().trace->events) {
      const ActorPair pair = actors_of(event, scenario);
      if (busy.size() < most_busy_pairs && busy.insert(pair).second) reference.busy.push_back(pair);
    }
  }

  std::vector<PairMoment> failures = reference.unmet;
  for (const Failure& failure : result.failures) {
    // An NPC that is stuck, say, breaks no expectation.
    if (result.game || !failure.moment || failure.moment->target != nobody ||
        !failure.rates.empty())
      continue;
    failures.push_back(
        {TickRate::instant(failure.moment->tick), {failure.moment->observer, nobody}});
  }
  add_opening_failures(scenario, survey.playbacks, failures);
  std::ranges::stable_sort(failures, {}, &PairMoment::at);
  for (const PairMoment& failure : failures) survey.notable.push_back(failure.pair);
  for (const Expectation& wanted : scenario.expectations) {
    survey.notable.emplace_back(wanted.observer, wanted.target);
  }
  if (!failures.empty()) {
    survey.opening.at = failures.front().at;
    const std::vector<ActorPair> nearby = pairs_round(failures.front(), reference.trace, scenario);
    survey.notable.insert(survey.notable.end(), nearby.begin(), nearby.end());
  }
  survey.notable.insert(survey.notable.end(), reference.busy.begin(), reference.busy.end());
  if (!survey.notable.empty()) survey.opening.pair = survey.notable.front();
  return survey;
}

}  // namespace sightline::inline cmd_report
