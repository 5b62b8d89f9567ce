// No invariant may fire on a right trace. tests/cli/test_invariants.py makes each one fire.
#include "harness/trace/invariants.hpp"

#include <boost/test/unit_test.hpp>

#include "harness/reference/traces.hpp"

namespace sightline::generated {
namespace {

Trace play(const Scenario& scenario, std::optional<FrameRate> rate) {
  Trace trace{.rate = scenario.tick_rate(), .end = scenario.tick_rate().time(scenario.last_tick())};
  for (Replay replay(scenario, {.rate = rate}); replay.next_tick();) {
    for (const Event& event : replay.simulation().events()) {
      trace.events.push_back(to_trace_event(event, scenario));
    }
  }
  return trace;
}

// As a game might write it: some kinds only, and without the optional values.
Trace thinned(Trace trace, Reported reported, bool is_terse) {
  const std::array kept{reported.sight,  reported.heard,  reported.touch, reported.damage,
                        reported.alerts, reported.alerts, true,           true};
  std::erase_if(trace.events, [&](const TraceEvent& event) {
    return !kept[static_cast<std::size_t>(event.kind)];
  });
  for (TraceEvent& event : trace.events) {
    if (event.kind == EventKind::state && !reported.last_known) event.at.reset();
    if (!is_terse) continue;
    if (event.kind == EventKind::alert) event.at.reset();
    event.sender.clear();
    event.sense.reset();
    event.observed.reset();
    event.hops.reset();
  }
  return trace;
}

void require_clean(const Trace& trace, Reported reported, const Scenario& scenario) {
  const TimeTolerance a_frame = [](const std::string& /*observer*/) { return milliseconds(17); };
  for (const TimeTolerance& tolerance : {TimeTolerance(), a_frame}) {
    for (const Failure& failure : check_invariants(trace, reported, scenario, {}, tolerance)) {
      BOOST_FAIL(failure.summary << ": " << failure.details.front());
    }
  }
}

}  // namespace

BOOST_AUTO_TEST_CASE(right_traces_break_no_invariant) {
  std::size_t events = 0;
  for (const std::uint64_t seed : seeds(20)) {
    for (const Kind kind : {Kind::lattice, Kind::creep, Kind::keep, Kind::relay, Kind::stroll}) {
      BOOST_TEST_CONTEXT("seed " << seed << " of kind " << static_cast<int>(kind)) {
        Scenario scenario = load(kind, seed);
        const Trace trace = play(scenario, std::nullopt);
        events += trace.events.size();
        require_clean(trace, reported_at(Detail::full), scenario);
        require_clean(thinned(trace, {}, true), {}, scenario);
        Random random(seed);
        for (int round = 0; round < 4; ++round) {
          const auto toss = [&] { return !random.one_in(4); };
          const Reported some{toss(), toss(), toss(), toss(), toss(), toss()};
          require_clean(thinned(trace, some, round % 2 == 0), some, scenario);
        }
        scenario.loop.poses = PoseMode::frame;
        require_clean(play(scenario, FrameRate{FrameRate::Kind::hitch}), reported_at(Detail::full),
                      scenario);
      }
    }
  }
  BOOST_TEST(events > 50 * seeds(20).size());
}

}  // namespace sightline::generated
