#include "harness/game/model_judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "harness/suite/rate_check.hpp"
#include "harness/trace/invariants.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline game {
namespace {

struct Recording {
  Trace trace;
  Nanoseconds longest_frame;
};

Recording record(const Scenario& scenario, const std::optional<FrameRate>& rate) {
  Replay replay(scenario, {rate});
  Trace trace{.rate = scenario.tick_rate(), .end = scenario.tick_rate().time(scenario.last_tick())};
  while (replay.next_tick()) {
    for (const Event& event : replay.simulation().events()) {
      trace.events.push_back(to_trace_event(event, scenario));
    }
  }
  return {std::move(trace), replay.longest_frame()};
}

std::set<Report> unreported_by(const GameTrace& game, const Trace& reference) {
  std::set<Report> reports;
  for (const TraceEvent& event : reference.events) {
    reports.insert(report_of(event.kind));
    if (event.kind == EventKind::state && event.at) reports.insert(Report::last_known);
  }
  std::erase_if(reports, [&](Report report) { return game.reports.contains(report); });
  return reports;
}

}  // namespace

Failure tie_failure(const std::string& file, std::vector<std::string> ties) {
  constexpr std::size_t most_ties = 5;
  if (ties.size() > most_ties + 1) {
    ties[most_ties] = fmt::format("and {} more", ties.size() - most_ties);
    ties.resize(most_ties + 1);
  }
  return {{file}, "the game decides an exact tie the other way", std::move(ties)};
}

ModelJudge::ModelJudge(const Scenario& scenario, const GameOptions& options, GameResult& result)
    : scenario_(scenario),
      options_(options),
      result_(result),
      reference_(record(scenario, {}).trace) {
  if (options.tolerance.count == 0 || options.tolerance < reference_.end) return;
  throw InputError({scenario.file},
                   fmt::format("--tolerance: {} would excuse all of this run, which lasts {}; "
                               "lower it, or lengthen 'duration' to several times as much",
                               time_text(options.tolerance), time_text(reference_.end)));
}

Trace ModelJudge::judge(GameTrace game) {
  RateVerdict& verdict = result_.rates.back();
  const FrameRate rate = verdict.rate;
  sort_noises(game.trace);
  auto [comparison, wanted, ties] = against_model(rate, game);
  comparison.coverage.unreported = unreported_by(game, reference_);
  result_.coverage.add(comparison.coverage);
  verdict.departures = comparison.departures;
  verdict.ties = ties;
  if (verdict.kept) verdict.kept = {game, comparison.details, comparison.departing};
  if (!comparison.departures.empty()) {
    failures_.add(rate,
                  {{scenario_.file},
                   "the game departs from the reference: " + join_words(comparison.departures),
                   std::move(comparison.details)});
  }
  if (options_.ties_fail && !ties.empty()) failures_.add(rate, tie_failure(scenario_.file, ties));
  for (Failure& broken : against_invariants(rate, game)) {
    failures_.add(rate,
                  {{scenario_.file}, "the game's " + broken.summary, std::move(broken.details)});
    verdict.breaks_an_invariant = true;
  }
  // Poses read by frame differ between rates, and so may the traces.
  if (scenario_.loop.poses == PoseMode::tick) against_other_rates(game.trace);
  traces_.push_back(std::move(game.trace));
  return std::move(wanted);
}

std::vector<Failure> ModelJudge::finish() {
  for (const RateVerdict& verdict : result_.rates) {
    result_.depends_on_frame_rate |=
        verdict.differs_from_another_rate || verdict.departures != result_.rates.front().departures;
  }
  std::vector<Failure> failures = failures_.take();
  if (rate_failure_) failures.push_back(*rate_failure_);
  return failures;
}

Allowance ModelJudge::within_tolerance() const {
  return [this](const TraceEvent& /*event*/) { return options_.tolerance; };
}

Allowance ModelJudge::within_drift(Nanoseconds longest_frame) const {
  return [this, longest_frame](const TraceEvent& event) {
    const auto stated = event.kind == EventKind::state
                            ? scenario_.loop.tolerances[static_cast<std::size_t>(event.to)]
                            : std::nullopt;
    return std::max(options_.tolerance,
                    stated ? *stated : auto_tolerance(scenario_, event.observer, longest_frame));
  };
}

Comparison ModelJudge::against(const Trace& ours, const GameTrace& game,
                               const Allowance& allowance) const {
  return compare_traces(as_reported_by(game, ours, scenario_), game.trace, scenario_, allowance,
                        Particulars::compared);
}

ModelJudge::Findings ModelJudge::against_model(FrameRate rate, const GameTrace& game) {
  const bool by_frame = scenario_.loop.poses == PoseMode::frame;
  // The scenario's tolerance is for states: a long frame may step over a whole glimpse. So a game
  // that does just what our runtime does on these frames is judged as that is, by check_rates.
  const Recording on_frames = by_frame ? record(scenario_, rate) : Recording{};
  const Trace* wanted = by_frame ? &on_frames.trace : &reference_;
  const auto compare = [&](const Trace& ours) { return against(ours, game, within_tolerance()); };
  Findings findings{compare(*wanted)};
  if (!findings.comparison.departures.empty()) {
    if (by_frame || !ties_) {
      ties_.emplace(scenario_, by_frame ? std::optional(rate) : std::nullopt, options_.tolerance);
    }
    ties_->fit(compare);
    findings.ties = ties_->broken_ties();
    if (!findings.ties.empty()) findings.comparison = compare(*(wanted = &ties_->trace()));
  }
  if (by_frame && !findings.comparison.departures.empty()) {
    wanted = &reference_;
    findings = {against(reference_, game, within_drift(on_frames.longest_frame))};
  }
  findings.wanted = as_reported_by(game, *wanted, scenario_);
  return findings;
}

std::vector<Failure> ModelJudge::against_invariants(FrameRate rate, const GameTrace& game) const {
  TimeTolerance tolerance;
  if (scenario_.loop.poses == PoseMode::frame) {
    tolerance = [this, frame = record(scenario_, rate).longest_frame](const std::string& name) {
      return std::max(options_.tolerance, auto_tolerance(scenario_, name, frame));
    };
  } else if (options_.tolerance.count > 0) {
    tolerance = [this](const std::string& /*observer*/) { return options_.tolerance; };
  }
  return check_invariants(game.trace, reported_by(game), scenario_, {}, tolerance);
}

void ModelJudge::against_other_rates(const Trace& trace) {
  RateVerdict& newest = result_.rates.back();
  for (std::size_t index = 0; index < traces_.size(); ++index) {
    RateVerdict& other = result_.rates[index];
    Comparison comparison =
        compare_traces(traces_[index], trace, scenario_, within_tolerance(), Particulars::ignored);
    if (comparison.departures.empty()) continue;
    other.differs_from_another_rate = newest.differs_from_another_rate = true;
    if (rate_failure_) continue;
    rate_failure_ = {
        {scenario_.file},
        fmt::format("the game depends on frame rate more than the tolerance allows; at fps {}, "
                    "against itself at {}",
                    to_string(newest.rate), to_string(other.rate)),
        std::move(comparison.details),
        {other.rate, newest.rate}};
  }
}

}  // namespace sightline::inline game
