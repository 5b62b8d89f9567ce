#include <boost/test/unit_test.hpp>

#include "harness/suite/rate_check.hpp"
#include "support/scenario_text.hpp"

namespace sightline {
namespace {

// Nothing happens here, so only the clock can give a faulty loop away.
Scenario quiet_scenario() {
  return scenario_from_text("{policy: {archetypes: {}}, duration: 3s, actors: {a: {at: [0, 0]}}}");
}

std::vector<Failure> failures(const std::function<GameClock()>& make_clock, FrameRate rate) {
  return check_rates(quiet_scenario(), {.rates = {rate}, .make_clock = make_clock}).failures;
}

GameClock summing_floats() {
  return [sum = 0.0F, last = Nanoseconds{}](Nanoseconds now) mutable {
    sum += static_cast<float>((now - last).count) * 1e-9F;
    last = now;
    return Nanoseconds{static_cast<std::int64_t>(static_cast<double>(sum) * 1e9)};
  };
}

GameClock dropping_stalls() {
  return [sum = Nanoseconds{}, last = Nanoseconds{}](Nanoseconds now) mutable {
    sum += std::min(now - last, milliseconds(100));
    last = now;
    return sum;
  };
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_true_clock_passes_at_every_rate) {
  for (const FrameRate rate : default_frame_rates()) BOOST_TEST(failures({}, rate).empty());
}

BOOST_AUTO_TEST_CASE(a_clock_that_sums_floats_fails) {
  for (const int fps : {60, 144, 240}) {
    const std::vector<Failure> found = failures(summing_floats, {.fps = fps});
    BOOST_REQUIRE_EQUAL(found.size(), 1U);
    BOOST_TEST(found[0].summary.starts_with("the clock is wrong"));
  }
}

BOOST_AUTO_TEST_CASE(a_clock_that_drops_ticks_fails_only_in_a_stall) {
  BOOST_TEST(failures(dropping_stalls, {FrameRate::Kind::jitter}).empty());
  BOOST_TEST(failures(dropping_stalls, {FrameRate::Kind::hitch}).size() == 1U);
}

BOOST_AUTO_TEST_CASE(a_clock_that_runs_ahead_fails) {
  const auto ahead = [] { return [](Nanoseconds now) { return now + milliseconds(50); }; };
  const std::vector<Failure> found = failures(ahead, {.fps = 60});
  BOOST_REQUIRE_EQUAL(found.size(), 1U);
  BOOST_TEST(found[0].details.at(0) == "wanted 1 tick run");
  BOOST_TEST(found[0].details.at(1) == "but 2 had");
}

BOOST_AUTO_TEST_CASE(steady_frames_round_up_to_the_nanosecond) {
  FrameSchedule schedule({.fps = 3});
  for (const std::int64_t time : {0, 333'333'334, 666'666'667, 1'000'000'000}) {
    BOOST_TEST(schedule.next().count == time);
  }
}

BOOST_AUTO_TEST_CASE(a_stall_runs_no_tick_past_the_last) {
  const Scenario scenario =
      scenario_from_text("{policy: {archetypes: {}}, duration: 0.12s, actors: {a: {at: [0, 0]}}}");
  Replay replay(scenario, {.rate = FrameRate{.fps = 1}});
  int ticks = 0;
  while (replay.next_tick()) ++ticks;
  BOOST_TEST(ticks == 3);
  BOOST_TEST(!replay.clock_fault());
}

BOOST_AUTO_TEST_CASE(poses_are_exact_at_a_ticks_own_time) {
  const Motion motion{
      {{seconds(1), {}}, {seconds(2), {3 * billion, 3, -3}}, {seconds(3), {}, true}},
      {{{}, {}}, {seconds(2), {720'000}}},
      {{{}, {}}}};
  MotionPlayer player(motion, {6});
  const auto at_tick = [&](std::int64_t tick) {
    return player.pose_at(TickRate::instant(Ticks{tick}));
  };
  BOOST_CHECK((at_tick(3) == Pose{{}, {180'000}, {}}));
  BOOST_CHECK((at_tick(7).feet == Point{500 * million, 1, 0}));  // Both halves round up.
  BOOST_CHECK((at_tick(17) == Pose{{3 * billion, 3, -3}, {720'000}, {}}));
  BOOST_CHECK((at_tick(18).feet == Point{}));
}

}  // namespace sightline
