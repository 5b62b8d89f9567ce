// Each invariant fires on a right trace that is spoilt in one place.
#include "harness/trace/invariants.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <tuple>

#include "runtime/core/text.hpp"
#include "support/recorded_trace.hpp"
#include "support/scenario_text.hpp"
#include "support/test_folder.hpp"

namespace sightline {
namespace {

// At 10 ticks a second the lookout sees the thief from tick 10 to 29, detects on 15, loses on 35
// and forgets on 55. Its alert reaches the post on 17 and the rear on 19, and expires on 35.
// The post hears a noise on tick 60, and forgets it on 70.
constexpr const char* watch = R"(policy:
  tick_rate: 10
  archetypes:
    guard:
      sight: {main: {range: 6, fov: 90}}
      hearing: {range: 2}
      acquire: {delay: 0.5s}
      release: {delay: 0.5s}
      memory: {suspicious: 1s, lost: 2s}
      alerts: {range: 10, delay: 0.2s, expiry: 2s, hops: 2}
duration: 8s
actors:
  lookout: {archetype: guard, at: [0, 0]}
  post: {archetype: guard, at: [-8, 0]}
  rear: {archetype: guard, at: [-16, 0]}
  thief:
    at: [50, 0]
    path: [{t: 1s, at: [5, 0], jump: true}, {t: 3s, at: [50, 9], jump: true}]
noises: [{t: 6s, source: thief, at: [-8, 1]}]
)";

constexpr Point hideout{50 * million, 0, 9 * million};

struct Spoilt {
  void record(Detail detail = Detail::full) { trace = recorded_trace(scenario, detail); }

  TraceEvent& event(const std::string& observer, std::int64_t tick,
                    EventKind kind = EventKind::state) {
    const auto found = std::ranges::find_if(trace.events, [&](const TraceEvent& one) {
      return one.observer == observer && one.tick.count == tick && one.kind == kind;
    });
    BOOST_TEST_REQUIRE((found != trace.events.end()));
    return *found;
  }
  void remove(const TraceEvent& one) {
    trace.events.erase(trace.events.begin() + (&one - trace.events.data()));
  }
  void move(TraceEvent& one, std::int64_t tick) const {
    one.tick = {tick};
    one.time = trace.rate.time(one.tick);
  }

  // The observer and tick at which the invariant is first broken, or "".
  std::string breach(Invariant invariant) {
    for (const Violation& one : violations()) {
      if (one.invariant == invariant)
        return one.observer + ' ' + std::to_string(trace.rate.ticks_down(one.time).count);
    }
    return "";
  }

  std::vector<Violation> violations() {
    std::stable_sort(trace.events.begin(), trace.events.end(),
                     [](const TraceEvent& a, const TraceEvent& b) { return a.time < b.time; });
    InvariantChecker checker(scenario, reported_at(trace.detail), tolerance);
    for (const TraceEvent& one : trace.events) checker.add(one);
    return checker.finish(trace.end);
  }

  Scenario scenario = scenario_from_text(watch);
  Trace trace = recorded_trace(scenario);
  TimeTolerance tolerance;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(spoilt_traces, Spoilt)

BOOST_AUTO_TEST_CASE(the_right_trace_is_clean) {
  BOOST_TEST(violations().empty());
  BOOST_TEST(unchecked_invariants(reported_at(Detail::events), scenario).empty());
}

BOOST_AUTO_TEST_CASE(detection_and_suspicion_need_evidence) {
  event("post", 60).to = State::detected;
  BOOST_TEST(breach(Invariant::evidence) == "post 60");
  record();
  remove(event("post", 60, EventKind::heard));
  BOOST_TEST(breach(Invariant::evidence) == "post 60");
}

BOOST_AUTO_TEST_CASE(the_last_known_position_does_not_follow_the_target) {
  event("lookout", 35).at = hideout;
  BOOST_TEST(breach(Invariant::last_known) == "lookout 35");
  event("lookout", 35).observed = seconds(3);
  BOOST_TEST(breach(Invariant::last_known) == "lookout 35");
}

BOOST_AUTO_TEST_CASE(a_noise_or_an_alert_does_not_give_the_target_away) {
  event("post", 60).at = hideout;
  BOOST_TEST(breach(Invariant::last_known) == "post 60");
  record();
  event("rear", 19, EventKind::alert).at = Point{6 * million, 0, 0};
  BOOST_TEST(breach(Invariant::last_known) == "rear 19");
}

BOOST_AUTO_TEST_CASE(an_alert_ends_with_its_origins) {
  event("rear", 19, EventKind::alert).expires = milliseconds(3600);
  BOOST_TEST(breach(Invariant::alert_life) == "rear 19");
  record();
  move(event("rear", 35, EventKind::alert_expired), 36);
  BOOST_TEST(breach(Invariant::alert_life) == "rear 35");
  std::erase_if(trace.events, [](const TraceEvent& one) {
    return one.observer == "rear" && one.tick.count >= 35;
  });
  BOOST_TEST(breach(Invariant::alert_life) == "rear 35");
}

BOOST_AUTO_TEST_CASE(each_relay_adds_one_hop) {
  for (const std::int64_t hops : {1, 3}) {
    event("rear", 19, EventKind::alert).hops = hops;
    BOOST_TEST(breach(Invariant::alert_life) == "rear 19");
  }
}

BOOST_AUTO_TEST_CASE(no_delay_may_be_one_tick_short) {
  // acquire, release, both memories and alerts.
  for (const auto& [observer, tick, kind] :
       {std::tuple<std::string, int, EventKind>("lookout", 15, EventKind::state),
        {"lookout", 35, EventKind::state},
        {"lookout", 55, EventKind::state},
        {"post", 70, EventKind::state},
        {"post", 17, EventKind::alert}}) {
    record();
    move(event(observer, tick, kind), tick - 1);
    BOOST_TEST(breach(Invariant::delay) == observer + ' ' + std::to_string(tick - 1));
  }
}

BOOST_AUTO_TEST_CASE(six_samples_lead_to_the_detection) {
  scenario = scenario_from_text(edited(watch, {{"acquire: {", "acquire: {samples: 7, "}}));
  BOOST_TEST(breach(Invariant::delay) == "lookout 15");
  scenario = scenario_from_text(edited(watch, {{"acquire: {", "acquire: {samples: 6, "}}));
  BOOST_TEST(violations().empty());
}

BOOST_AUTO_TEST_CASE(nobody_is_lost_in_plain_sight) {
  remove(event("lookout", 30, EventKind::sight));
  BOOST_TEST(breach(Invariant::delay) == "lookout 35");
}

BOOST_AUTO_TEST_CASE(a_tolerance_forgives_that_much_and_no_more) {
  tolerance = [](const std::string&) { return milliseconds(200); };
  move(event("lookout", 55), 53);
  BOOST_TEST(violations().empty());
  move(event("lookout", 53), 50);
  BOOST_TEST(breach(Invariant::delay) == "lookout 50");
}

BOOST_AUTO_TEST_CASE(each_change_is_in_the_state_table) {
  event("lookout", 35).to = State::suspicious;
  BOOST_TEST(breach(Invariant::legal_change) == "lookout 35");
  record();
  event("lookout", 35).from = State::suspicious;
  BOOST_TEST(breach(Invariant::legal_change) == "lookout 35");
  record();
  event("lookout", 35).target = "post";
  BOOST_TEST(breach(Invariant::legal_change) == "lookout 35");
  record();
  event("lookout", 15).meter = Millipoints{99'990};
  BOOST_TEST(breach(Invariant::legal_change) == "lookout 15");
}

BOOST_AUTO_TEST_CASE(states_alone_show_less) {
  record(Detail::states);
  BOOST_TEST(join_words(unchecked_invariants(reported_at(Detail::states), scenario)) ==
             "sight, heard, alert, last_known");
  BOOST_TEST(violations().empty());
  move(event("lookout", 15), 14);
  BOOST_TEST(breach(Invariant::delay) == "lookout 14");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
