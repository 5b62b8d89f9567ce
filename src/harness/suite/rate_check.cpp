#include "harness/suite/rate_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "harness/scenario/play/judge.hpp"
#include "harness/scenario/reachable_behavior.hpp"
#include "harness/suite/unmet_failures.hpp"
#include "harness/trace/invariants.hpp"
#include "harness/trace/npc_invariants.hpp"
#include "harness/trace/phrases.hpp"
#include "harness/trace/trace_recorder.hpp"
#include "harness/trace/trace_writer.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline suite {
namespace {

constexpr std::size_t most_drifts_shown = 5;

// One replay, and what is kept of it. They all go tick by tick together, so no trace is stored.
struct Run {
  Run(const Scenario& scenario, const ReplayOptions& options, bool is_judged)
      : rate(options.rate),
        replay(scenario, options),
        recorder(scenario, scope_of(Detail::full)),
        states{scenario.tick_rate(), Detail::states} {
    if (is_judged) judge.emplace(scenario, replay);
    if (is_judged) npcs.emplace(scenario);
    states.end = states.rate.time(scenario.last_tick());
  }

  std::optional<FrameRate> rate;
  Replay replay;
  BehaviorRecorder recorder;
  std::vector<TraceEvent> behavior;  // Of the last tick.
  std::optional<Judge> judge;
  std::optional<NpcInvariants> npcs;
  Trace states;  // Kept only when poses are read by frame.
  std::optional<Failure> departure;
};

bool advance(Run& run, const Scenario& scenario) {
  if (run.departure || !run.replay.next_tick()) return false;
  run.behavior = run.recorder.take(run.replay);
  if (run.judge) run.judge->observe(run.replay.tick());
  if (run.npcs) run.npcs->observe(run.replay);
  if (scenario.loop.poses == PoseMode::tick) return true;
  for (const Event& event : run.replay.simulation().events()) {
    if (kind_of(event) == EventKind::state)
      run.states.events.push_back(to_trace_event(event, scenario));
  }
  return true;
}

Trace last_tick_of(Run& run, const Scenario& scenario) {
  Trace trace{.rate = scenario.tick_rate(), .behavior = run.behavior};
  for (const Event& event : run.replay.simulation().events()) {
    trace.events.push_back(to_trace_event(event, scenario));
  }
  return trace;
}

Failure departure_of(Run& run, Run& reference, const Scenario& scenario) {
  const Trace wanted = last_tick_of(reference, scenario);
  const Trace got = last_tick_of(run, scenario);
  return {
      {scenario.file},
      "the trace first differs from the reference at " + tick_text(run.replay.tick(), wanted.rate),
      describe_first(exact_differences(wanted, got), most_drifts_shown)};
}

Failure failure_of(const ClockFault& fault, const Scenario& scenario) {
  return {{scenario.file},
          fmt::format("the clock is wrong after frame {}, at {} s", fault.frame,
                      decimal_text(fault.time.count, 9)),
          {fmt::format("wanted {} run", counted(fault.wanted.count, "tick")),
           fmt::format("but {} had", fault.ran.count)}};
}

Trace states_of(const Scenario& scenario, const std::optional<FrameRate>& rate) {
  Run run(scenario, {rate}, false);
  for (bool ticked = true; ticked;) ticked = advance(run, scenario);
  return std::move(run.states);
}

std::optional<Failure> check_drift(const Run& run, const Run& reference, const Scenario& scenario) {
  const auto allowance = [&](const TraceEvent& event) {
    const auto& stated = scenario.loop.tolerances[static_cast<std::size_t>(event.to)];
    return stated ? *stated : auto_tolerance(scenario, event.observer, run.replay.longest_frame());
  };
  std::vector<Difference> drift = drift_beyond(reference.states, run.states, allowance);
  // A change may have moved past the end, or be missing. Only playing on tells which.
  Nanoseconds further;
  for (const Difference& lone : unmatched_near_end(reference.states, run.states, allowance))
    further = std::max(further, allowance(lone.event()));
  Trace wanted;
  Trace got;
  if (drift.empty() && further.count > 0) {
    Scenario longer = scenario;
    longer.duration += further + scenario.tick_rate().time_up(Ticks{1});
    wanted = states_of(longer, std::nullopt);
    got = states_of(longer, run.rate);
    drift = drift_beyond(wanted, got, allowance);
    std::erase_if(drift, [&](const Difference& one) { return one.first().time > run.states.end; });
  }
  if (drift.empty()) return std::nullopt;
  return Failure{{scenario.file},
                 fmt::format("states drift from the reference by more than {}, first at {}",
                             time_text(allowance(drift.front().event())),
                             tick_text(drift.front().first().tick, scenario.tick_rate())),
                 describe_first(drift, most_drifts_shown)};
}

std::vector<Failure> failures_of(const Run& run, const Run& reference, const Scenario& scenario) {
  if (run.replay.clock_fault()) return {failure_of(*run.replay.clock_fault(), scenario)};
  if (run.departure) return {*run.departure};
  if (!run.judge) return {};
  std::vector<Failure> failures = unmet_failures(run.judge->unmet(), scenario);
  for (const NpcFault& fault : run.npcs->faults()) failures.push_back(failure_of(fault, scenario));
  if (auto drift = check_drift(run, reference, scenario)) failures.push_back(std::move(*drift));
  return failures;
}

// What fails alike at several rates is told once, and what the reference fails is not told again.
void add_failure(std::vector<Failure>& failures, Failure failure,
                 const std::optional<FrameRate>& rate) {
  if (rate) failure.rates = {*rate};
  for (Failure& known : failures) {
    if (!rate || known.place.line != failure.place.line ||
        known.place.column != failure.place.column)
      continue;
    if (known.rates.empty()) return;
    if (known.summary != failure.summary || known.details != failure.details) continue;
    known.rates.push_back(*rate);
    return;
  }
  failures.push_back(std::move(failure));
}

}  // namespace

RateCheck check_rates(const Scenario& scenario, const RateCheckOptions& options) {
  const bool must_be_equal = scenario.loop.poses == PoseMode::tick;
  std::deque<Run> runs;
  Run& reference = runs.emplace_back(scenario, ReplayOptions{.workers = options.workers}, true);
  for (const FrameRate rate : options.rates) {
    const GameClock clock = options.make_clock ? options.make_clock() : GameClock();
    runs.emplace_back(scenario, ReplayOptions{rate, clock, options.workers}, !must_be_equal);
  }

  const TraceWriter in_full(scenario, Detail::full);
  const TraceWriter as_golden(scenario, scenario.golden.value_or(Detail::states));
  const auto lines_of = [&](Run& run) {
    std::string text;
    in_full.write_events(run.replay.simulation().events(), text);
    in_full.write_behavior(run.behavior, text);
    return text;
  };
  BehaviorRecorder for_golden(scenario, as_golden.scope());
  InvariantChecker invariants(scenario, reported_at(Detail::full));
  RateCheck result;
  if (scenario.golden) as_golden.write_header(result.golden_text);
  // One round past the last tick lets each replay check its last frame.
  for (bool ticked = true; ticked;) {
    ticked = advance(reference, scenario);
    if (ticked && scenario.golden) {
      as_golden.write_events(reference.replay.simulation().events(), result.golden_text);
      as_golden.write_behavior(for_golden.take(reference.replay), result.golden_text);
    }
    if (ticked) {
      for (const TraceEvent& event : reference.behavior) invariants.add(event);
      for (TraceEvent& event : last_tick_of(reference, scenario).events) {
        invariants.add(std::move(event));
      }
    }
    const std::string wanted = lines_of(reference);
    for (auto run = runs.begin() + 1; run != runs.end(); ++run) {
      if (advance(*run, scenario) && must_be_equal && lines_of(*run) != wanted) {
        run->departure = departure_of(*run, reference, scenario);
      }
    }
    if (options.on_tick) options.on_tick(reference.replay.tick());
  }
  if (scenario.golden) as_golden.write_end(result.golden_text);

  for (const Run& run : runs) {
    for (Failure& failure : failures_of(run, reference, scenario)) {
      add_failure(result.failures, std::move(failure), run.rate);
    }
  }
  for (const Violation& violation : invariants.finish(reference.states.end)) {
    result.failures.push_back(failure_of(violation, {scenario.file}));
  }
  return result;
}

Nanoseconds auto_tolerance(const Scenario& scenario, const std::string& observer,
                           Nanoseconds longest_frame) {
  // The other senses work on every tick.
  Ticks interval{1};
  const ReachableBehavior reachable = reachable_of(scenario, *scenario.find_actor(observer));
  for (const std::uint32_t archetype : reachable.archetypes) {
    for (const SightPolicy& sight : scenario.policy->archetypes[archetype].sights) {
      interval = std::max(interval, sight.interval_ticks(scenario.tick_rate()));
    }
  }
  return longest_frame + scenario.tick_rate().time_up(interval);
}

}  // namespace sightline::inline suite
