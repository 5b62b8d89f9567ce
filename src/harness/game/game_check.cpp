#include "harness/game/game_check.hpp"

#include <fmt/format.h>

#include "harness/game/game_comparison.hpp"
#include "harness/game/game_expectations.hpp"
#include "harness/game/tie_search.hpp"
#include "harness/suite/rate_check.hpp"
#include "harness/trace/invariants.hpp"
#include "harness/trace/phrases.hpp"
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

class GameJudge {
 public:
  GameJudge(const Scenario& scenario, const GameOptions& options)
      : scenario_(scenario),
        tolerance_(options.tolerance),
        ties_fail_(options.ties_fail),
        keeps_traces_(options.keeps_traces),
        reference_(record(scenario, {}).trace) {}

  // Every check of a single trace belongs here.
  void judge(FrameRate rate, GameTrace game) {
    sort_noises(game.trace);
    auto [comparison, unmet, ties] = against_model(rate, game);
    comparison.coverage.reported = game.reports;
    comparison.coverage.unreported = unreported_by(game, reference_);
    comparison.coverage.unsupported = game.unsupported;
    result_.coverage.add(comparison.coverage);
    result_.rates.push_back({rate, comparison.departures});
    result_.rates.back().ties = ties;
    if (keeps_traces_) result_.rates.back().kept = {game, comparison.details, comparison.departing};
    if (!comparison.departures.empty()) {
      add_failure(rate,
                  {{scenario_.file},
                   "the game departs from the reference: " + join_words(comparison.departures),
                   std::move(comparison.details)});
    }
    if (ties_fail_ && !ties.empty()) add_failure(rate, tie_failure(scenario_.file, ties));
    for (const UnmetExpectation& expectation : unmet) {
      Failure failure = failure_of(expectation, scenario_);
      failure.summary.insert(0, "in the game, ");
      add_failure(rate, std::move(failure));
      result_.rates.back().breaks_an_expectation = true;
    }
    for (Failure& broken : against_invariants(rate, game)) {
      add_failure(rate,
                  {{scenario_.file}, "the game's " + broken.summary, std::move(broken.details)});
      result_.rates.back().breaks_an_invariant = true;
    }
    // Poses read by frame differ between rates, and so may the traces.
    if (scenario_.loop.poses == PoseMode::tick) against_other_rates(game.trace);
    traces_.push_back(std::move(game.trace));
  }

  GameResult finish(std::vector<Failure>& failures) {
    for (const RateVerdict& verdict : result_.rates) {
      result_.depends_on_frame_rate |= verdict.differs_from_another_rate ||
                                       verdict.departures != result_.rates.front().departures;
    }
    if (rate_failure_) failures_.push_back(*rate_failure_);
    if (failures_.empty() && result_.coverage.total() == 0 && result_.coverage.excused > 0) {
      result_.why_not_checked = "all that happens lies within the tolerance of the end";
    }
    failures.insert(failures.end(), failures_.begin(), failures_.end());
    return result_;
  }

 private:
  Allowance within_tolerance() const {
    return [this](const TraceEvent& /*event*/) { return tolerance_; };
  }

  Comparison against(const Trace& ours, const GameTrace& game, const Allowance& allowance) const {
    return compare_traces(as_reported_by(game, ours, scenario_), game.trace, scenario_, allowance,
                          Particulars::compared);
  }

  struct Findings {
    Comparison comparison;
    std::vector<UnmetExpectation> unmet;
    std::vector<std::string> ties;
  };

  Findings against_model(FrameRate rate, const GameTrace& game) {
    const bool by_frame = scenario_.loop.poses == PoseMode::frame;
    // The scenario's tolerance is for states: a long frame may step over a whole glimpse. So a game
    // that does just what our runtime does on these frames is judged as that is, by check_rates.
    const Recording on_frames = by_frame ? record(scenario_, rate) : Recording{};
    const Trace* wanted = by_frame ? &on_frames.trace : &reference_;
    const auto compare = [&](const Trace& ours) { return against(ours, game, within_tolerance()); };
    Findings findings{compare(*wanted)};
    if (!findings.comparison.departures.empty()) {
      if (by_frame || !ties_) {
        ties_.emplace(scenario_, by_frame ? std::optional(rate) : std::nullopt, tolerance_);
      }
      ties_->fit(compare);
      findings.ties = ties_->broken_ties();
      if (!findings.ties.empty()) findings.comparison = compare(*(wanted = &ties_->trace()));
    }
    if (by_frame && !findings.comparison.departures.empty()) {
      wanted = &reference_;
      findings = {against(reference_, game, within_drift(on_frames.longest_frame))};
    }
    if (findings.comparison.departures.empty()) findings.unmet = unmet_by(game, *wanted);
    return findings;
  }

  Allowance within_drift(Nanoseconds longest_frame) const {
    return [this, longest_frame](const TraceEvent& event) {
      const auto stated = event.kind == EventKind::state
                              ? scenario_.loop.tolerances[static_cast<std::size_t>(event.to)]
                              : std::nullopt;
      return std::max(tolerance_,
                      stated ? *stated : auto_tolerance(scenario_, event.observer, longest_frame));
    };
  }

  // No tolerance excuses these. What `wanted` breaks too is the scenario's fault, or a tie.
  std::vector<UnmetExpectation> unmet_by(const GameTrace& game, const Trace& wanted) const {
    std::vector<UnmetExpectation> unmet = unmet_by_trace(game.trace, game.reports, scenario_);
    if (unmet.empty()) return unmet;
    for (const UnmetExpectation& ours : unmet_by_trace(wanted, game.reports, scenario_)) {
      std::erase_if(unmet, [&](const auto& one) { return one.expectation == ours.expectation; });
    }
    return unmet;
  }

  std::vector<Failure> against_invariants(FrameRate rate, const GameTrace& game) const {
    TimeTolerance tolerance;
    if (scenario_.loop.poses == PoseMode::frame) {
      tolerance = [this, frame = record(scenario_, rate).longest_frame](const std::string& name) {
        return std::max(tolerance_, auto_tolerance(scenario_, name, frame));
      };
    } else if (tolerance_.count > 0) {
      tolerance = [this](const std::string& /*observer*/) { return tolerance_; };
    }
    return check_invariants(game.trace, reported_by(game), scenario_, {}, tolerance);
  }

  void against_other_rates(const Trace& trace) {
    RateVerdict& newest = result_.rates.back();
    for (std::size_t index = 0; index < traces_.size(); ++index) {
      RateVerdict& other = result_.rates[index];
      Comparison comparison = compare_traces(traces_[index], trace, scenario_, within_tolerance(),
                                             Particulars::ignored);
      if (comparison.departures.empty()) continue;
      other.differs_from_another_rate = newest.differs_from_another_rate = true;
      if (rate_failure_) continue;
      rate_failure_ = {
          {scenario_.file},
          fmt::format("the game depends on frame rate; at fps {}, against itself at {}:",
                      to_string(newest.rate), to_string(other.rate)),
          std::move(comparison.details),
          {other.rate, newest.rate}};
    }
  }

  // Rates that depart in the same ways are told together, with the details of the first.
  void add_failure(FrameRate rate, Failure failure) {
    const auto known = std::ranges::find_if(failures_, [&](const Failure& other) {
      return other.summary == failure.summary && to_string(other.place) == to_string(failure.place);
    });
    if (known == failures_.end()) {
      failure.rates = {rate};
      failures_.push_back(std::move(failure));
      return;
    }
    known->rates.push_back(rate);
    const std::string note =
        fmt::format("(as at fps {}; the others differ)", to_string(known->rates.front()));
    if (known->details != failure.details && known->details.back() != note)
      known->details.push_back(note);
  }

  const Scenario& scenario_;
  Nanoseconds tolerance_;
  bool ties_fail_;
  bool keeps_traces_;
  Trace reference_;
  std::optional<TieSearch> ties_;
  std::vector<Trace> traces_;  // In step with the result's rates.
  GameResult result_;
  std::vector<Failure> failures_;
  std::optional<Failure> rate_failure_;
};

}  // namespace

std::optional<GameResult> not_checked(const GameTrace& game, const Scenario& scenario) {
  GameResult result;
  for (const Feature feature : game.unsupported) {
    if (uses(scenario, feature)) result.lacking.push_back(feature);
  }
  if (result.lacking.empty() && !game.reports.empty()) return std::nullopt;
  result.why_not_checked = result.lacking.empty()
                               ? "the game reports nothing"
                               : "the game does not support " + join_words(result.lacking);
  return result;
}

Failure tie_failure(const std::string& file, std::vector<std::string> ties) {
  constexpr std::size_t most_details = 5;
  if (ties.size() > most_details + 1) {
    ties[most_details] = fmt::format("and {} more", ties.size() - most_details);
    ties.resize(most_details + 1);
  }
  return {{file}, "the game decides an exact tie the other way", std::move(ties)};
}

std::vector<QueuedJob> queue_game(GameQueue& queue, const std::shared_ptr<const Scenario>& scenario,
                                  const std::vector<FrameRate>& rates) {
  std::vector<QueuedJob> jobs;
  if (uses(*scenario, Feature::behavior)) return jobs;
  const bool are_defaults = rates == default_frame_rates();
  for (const FrameRate rate : rates) {
    if (!are_defaults || queue.command().can_play(rate)) jobs.push_back(queue.add(scenario, rate));
  }
  return jobs;
}

GameResult check_game(GameQueue& queue, const Scenario& scenario,
                      const std::vector<QueuedJob>& jobs, std::vector<Failure>& failures) {
  const GameOptions& game = queue.options();
  if (uses(scenario, Feature::behavior)) {
    return {.why_not_checked = "a job cannot carry behaviour", .lacking = {Feature::behavior}};
  }
  if (jobs.empty()) return {.why_not_checked = "the scenario lists no frame rate"};
  const Nanoseconds end = scenario.tick_rate().time(scenario.last_tick());
  if (game.tolerance.count > 0 && game.tolerance >= end) {
    throw InputError({scenario.file},
                     fmt::format("--tolerance: {} would excuse all of this run, which lasts {}; "
                                 "lower it, or lengthen 'duration' to several times as much",
                                 time_text(game.tolerance), time_text(end)));
  }
  GameJudge judge(scenario, game);
  const auto broken = [&](const GameFault& fault) {
    GameResult result = judge.finish(failures);
    if (fault.was_started) result.fault = fault;
    if (!fault.was_started) result.why_not_checked = fault.cause;
    return result;
  };
  std::optional<std::set<Report>> reports;
  for (const QueuedJob& job : jobs) {
    const FrameRate rate = job->rate;
    GameOutcome outcome = queue.take(job);
    if (const auto* fault = std::get_if<GameFault>(&outcome)) return broken(*fault);
    auto& trace = std::get<GameTrace>(outcome);
    const std::optional<GameResult> unchecked = not_checked(trace, scenario);
    if (reports && (unchecked || *reports != trace.reports)) {
      return broken(
          {rate, "the game declares other things than at fps " + to_string(jobs.front()->rate)});
    }
    if (unchecked) return *unchecked;
    reports = trace.reports;
    judge.judge(rate, std::move(trace));
  }
  return judge.finish(failures);
}

}  // namespace sightline::inline game
