// Holds the closed-form worst cases against the runtime, from both sides.
#include "harness/trace/requirements/worst_case.hpp"

#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "harness/commands/certify/promises/promises.hpp"
#include "harness/suite/rate_check.hpp"
#include "harness/trace/requirements/breaches.hpp"
#include "loader/yaml/yaml_parser.hpp"
#include "runtime/core/random.hpp"

namespace sightline {
namespace {

constexpr int seeds = 150;

// Ten ticks a second and short spans, so that a brief random run meets the corners.
Policy random_policy(Random& random) {
  const auto ticks = [&](std::int64_t low, std::int64_t high) {
    return milliseconds(100 * random.between(low, high));
  };
  const auto threshold = [&] { return points(random.one_in(2) ? 100 : random.between(0, 100)); };
  Archetype guard{.name = "guard"};
  for (const char* name : {"a", "b"}) {
    const Micrometres range = metres(random.between(3, 9));
    const Nanodegrees fov = degrees(random.between(30, 120));
    guard.sights.push_back({.name = name,
                            .range = range,
                            .fov = fov,
                            .lose_range = range,
                            .lose_fov = fov,
                            .interval = ticks(1, 3),
                            .gain = points(random.between(100, 600))});
  }
  if (random.one_in(2)) {
    guard.hearing = {{{metres(random.between(3, 9)), points(30)}}, points(random.between(0, 100))};
  }
  guard.meter = {points(random.between(0, 40)), points(random.between(50, 400)), ticks(0, 3)};
  guard.acquire = {threshold(), ticks(0, 3), random.between(1, 2)};
  guard.reacquire = {threshold(), ticks(0, 2), random.between(1, 2)};
  guard.release = {threshold(), ticks(0, 4)};
  guard.memory = {ticks(1, 20), ticks(1, 10)};
  guard.alerts = {metres(random.between(2, 6)), ticks(3, 20), ticks(0, 3), ticks(1, 9),
                  random.between(1, 3)};
  return {{10}, {}, {guard}};
}

// The same with keys of the richer senses, each of which could move a worst case.
Policy richer_policy(Random& random) {
  Policy policy = random_policy(random);
  Archetype& guard = policy.archetypes[0];
  const auto factor = [&] { return Billionths{random.between(0, 12) * billion / 4}; };
  for (SightPolicy& sight : guard.sights) {
    sight.gain_by_distance = {{metres(random.between(1, 4)), factor()}, {metres(7), factor()}};
    if (random.one_in(2)) sight.gain_by_angle = {{{}, factor()}, {degrees(30), factor()}};
    if (random.one_in(3)) sight.gain_by_speed = {{{}, factor()}, {{million}, factor()}};
    if (random.one_in(3)) sight.by_stance = {{"stand", factor()}};
    if (random.one_in(3)) sight.when.erase(sight.when.begin() + random.between(0, 4));
    if (random.one_in(3)) sight.min_range = metres(3);
  }
  guard.alerts->windup = milliseconds(100 * random.between(0, 5));
  if (random.one_in(2)) guard.alerts->from = AlertFrom::suspicious;
  return policy;
}

Scenario random_run(Random& random, const Policy& policy) {
  Scenario scenario{.policy = std::make_shared<Policy>(policy), .duration = seconds(100)};
  const auto add = [&](const ActorSpec& spec, Point at) -> Motion& {
    scenario.actors.push_back({spec, {{{{}, at}}, {{}}, {{}}}});
    return scenario.actors.back().motion;
  };
  for (std::int64_t index = 0; index < 5; ++index) {
    add({fmt::format("guard{}", index), 0, "npc"},
        {-policy.archetypes[0].alerts->range.count * index});
  }
  Motion& thief = add({"thief"}, {metres(50).count});
  for (Nanoseconds time = milliseconds(100); time < scenario.duration;
       time += milliseconds(100 * random.between(1, random.one_in(6) ? 30 : 4))) {
    const Point near{metres(random.between(2, 8)).count, 0, metres(random.between(0, 2)).count};
    thief.position.push_back({time, random.one_in(2) ? near : Point{metres(50).count}, true});
    for (std::int64_t noises = random.between(-9, 4); noises > 0; --noises) {
      scenario.noises.push_back({{time, 5}});
    }
  }
  return scenario;
}

// One of each kind, which the worst cases just keep, or with `excess` of 1 just break.
std::vector<Requirement> at_the_limits(const Policy& policy, std::int64_t excess) {
  const Archetype& guard = policy.archetypes[0];
  const Timing timing(guard, policy.tick_rate);
  std::vector<Requirement> all;
  const auto add = [&](Promise promise, Ticks span, const DetectionScope& scope = {}) {
    if (span.count <= 0 || span >= never_ticks) return;
    all.push_back({"it", {}, {"guard"}, promise, policy.tick_rate.time(span), {}, scope});
  };
  for (const DetectionScope& scope :
       {DetectionScope{}, {metres(5), false, true}, {metres(2), true, false}}) {
    add(Promise::never_detects_under, timing.fastest_detection(scope) + Ticks{excess}, scope);
  }
  add(Promise::survives_cover, timing.cover_survived() + Ticks{excess});
  add(Promise::calm_within, slowest_calm(policy, guard) - Ticks{excess});
  add(Promise::alerts_stay_within, {1});
  all.back().reach = longest_alert_route(policy, guard).length - Micrometres{excess * thousand};
  if (all.back().reach.count < 0) all.pop_back();
  return all;
}

}  // namespace

BOOST_AUTO_TEST_CASE(no_run_breaks_a_requirement_that_is_kept) {
  std::array<int, all_words<Promise>.size()> reached{};
  for (int seed = 0; seed < 2 * seeds; ++seed) {
    Random random(seed);
    const Policy policy = seed < seeds ? random_policy(random) : richer_policy(random);
    const Scenario run = random_run(random, policy);
    const std::vector<Requirement> kept = at_the_limits(policy, 0);
    for (const PromiseVerdict& verdict : judge_requirements(policy, kept, ""))
      BOOST_TEST(verdict.is_kept);
    for (const Breach& breach : find_breaches(run, kept)) {
      BOOST_ERROR("seed " << seed << ", " << describe(*breach.requirement) << ": " << breach.what);
    }
    const std::vector<Requirement> broken = at_the_limits(policy, 1);
    for (const Breach& breach : find_breaches(run, broken)) {
      ++reached[static_cast<std::size_t>(breach.requirement->promise)];
    }
  }
  // The runs do come to the very limits, or the above would prove little.
  for (const int count : reached) BOOST_TEST(count > seeds / 4);
}

BOOST_AUTO_TEST_CASE(the_scenario_of_a_broken_requirement_breaks_it) {
  int broken = 0;
  int shown = 0;
  for (int seed = 0; seed < 2 * seeds; ++seed) {
    Random random(seed);
    const auto policy = std::make_shared<const Policy>(seed < seeds ? random_policy(random)
                                                                    : richer_policy(random));
    const std::vector<Requirement> requirements = at_the_limits(*policy, 1);
    for (const PromiseVerdict& verdict : judge_requirements(*policy, requirements, "unread")) {
      BOOST_TEST(!verdict.is_kept);
      ++broken;
      if (!verdict.counterexample) continue;
      ++shown;
      LevelCache levels;
      Workers alone;
      const Scenario run = ScenarioFile(parse_yaml(verdict.counterexample->text, "witness.yaml"))
                               .read(0, levels, alone, policy);
      BOOST_TEST(!check_rates(run, {}).failures.empty(), "seed " << seed);
      // A run's events do not tell when cover ends for a sight that is off, or faint at that speed.
      if (seed >= seeds && verdict.requirement->promise == Promise::survives_cover) continue;
      BOOST_TEST(find_breaches(run, {verdict.requirement, 1}).size() == 1U,
                 "seed " << seed << '\n'
                         << verdict.counterexample->text);
    }
  }
  // A single tick past a bound is the hardest to show, since a bound may err towards the worse.
  BOOST_TEST_MESSAGE(shown << " of " << broken << " shown");
  BOOST_TEST(shown * 10 >= broken * 8);
}

}  // namespace sightline
