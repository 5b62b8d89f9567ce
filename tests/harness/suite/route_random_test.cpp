// The search against random tries, on random yards.
#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <string>

#include "harness/route/path_replay.hpp"
#include "harness/route/route_search.hpp"
#include "harness/route/stepper.hpp"
#include "runtime/core/random.hpp"
#include "support/scenario_text.hpp"
#include "support/seeds.hpp"

namespace sightline {
namespace {

// 12 m by 5, walled in, with two pillars and three guards who pace and turn.
Scenario random_yard(Random& dice) {
  const auto tenths = [&](std::int64_t low, std::int64_t high) {
    return decimal_text(dice.between(low, high), 1);
  };
  std::string text = "policy: {archetypes: {guard: {touch: true, sight: {";
  text += "main: {fov: 100, interval: 0.1s, by_stance: {crouch: {factor: 0.7}}, range: " +
          tenths(30, 60);
  text +=
      ", gain: " + tenths(600, 4000) + "}, corner: {range: 2, fov: 220, min_speed: 1, gain: 50}},";
  text += "hearing: {range: 2, amount: 15}, meter: {suspicious: 40, decay: 30, decay_delay: 0.5s},";
  text += "acquire: {delay: " + tenths(0, 2) + "}}}}\nstagger: true\nduration: 12s\n";
  text +=
      "noises: [{t: 0s, source: thief, every: 0.6s}]\nlevel:\n  boxes:\n"
      "    north: {min: [-1, 0, 5], max: [13, 3, 6]}\n    south: {min: [-1, 0, -1], max: [13, 3, "
      "0]}\n"
      "    west: {min: [-1, 0, -1], max: [0, 3, 6]}\n    east: {min: [12, 0, -1], max: [13, 3, "
      "6]}\n";
  for (const int x : {3, 8}) {
    const std::int64_t z = dice.between(1, 3);
    text += fmt::format("    pillar{0}: {{min: [{0}, 0, {1}], max: [{2}, {3}, {4}]}}\n", x, z,
                        x + 1, tenths(12, 25), z + 1);
  }
  text += "actors:\n  thief: {at: [0.5, 2.5], body: {stances: {crouch: {eye: 1}}}}\n";
  for (int guard = 0; guard < 3; ++guard) {
    text += fmt::format("  guard{}:\n    archetype: guard\n    path:\n", guard);
    for (int time = 0; time <= 12; time += 4) {
      text += fmt::format("      - {{t: {}, at: [{}", time, tenths(45, 110));
      text += ", " + tenths(3, 47);
      text += "], facing: " + tenths(-1800, 1800) + "}\n";
    }
  }
  return scenario_from_text(text + "expect: [{route: ghost, to: [11.5, 2.5], speed: 2, never: " +
                            (dice.one_in(2) ? "noticed" : "detected") + "}]");
}

// Three waypoints anywhere, each after a wait. Absent if it meets a wall or is late.
std::optional<TimedPath> random_try(Random& dice, const Walkable& ground,
                                    const RouteQuestion& question) {
  TimedPath path{ground.start().feet};
  for (std::int64_t leg = 0; leg < 4; ++leg) {
    const Point from = path.start_of(path.steps.size());
    const Point to = leg == 3 ? question.to
                              : Point{dice.between(1'000'000, 4'500'000) + leg * 3'200'000, 0,
                                      dice.between(300'000, 4'700'000)};
    if (!ground.is_straight_walk({from}, {to})) return std::nullopt;
    const auto stance = static_cast<StanceId>(dice.between(0, 1));
    if (dice.one_in(2)) path.steps.push_back({from, {dice.between(1, 3 * billion)}, stance});
    path.steps.push_back({to, walk_time(walk_length(from, to), question.gaits[0].speed), stance});
  }
  return path.arrival() <= question.by ? std::optional(path) : std::nullopt;
}

std::optional<Stop> stepped(Stepper& stepper, const TimedPath& path, Forbidden forbidden) {
  Progress progress = stepper.start();
  for (const PathStep& step : path.steps) {
    if (auto stop = stepper.take(step, forbidden, progress).stop) return stop;
  }
  return stepper.finish(path.steps.back().stance, forbidden, progress).stop;
}

BOOST_AUTO_TEST_CASE(no_random_try_beats_the_search_and_the_stepper_agrees_with_replays) {
  std::int64_t closed = 0;
  std::int64_t open_to_tries = 0;
  for (const std::uint64_t seed : seeds(8)) {
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    Random dice(seed);
    const Scenario scenario = random_yard(dice);
    const RouteQuestion& question = scenario.routes.front().question;
    const RouteAnswer answer = search_route(scenario, question);
    const CastRecording cast(scenario, question.actor);
    Stepper stepper(scenario, question, cast);
    std::optional<Nanoseconds> earliest;
    for (int tried = 0, replayed = 0; tried < 6000; ++tried) {
      const std::optional<TimedPath> path = random_try(dice, *answer.walkable, question);
      if (!path) continue;
      const std::optional<Stop> stop = stepped(stepper, *path, forbidden_by(question));
      if (!stop) earliest = std::min(earliest.value_or(never), path->arrival());
      if (++replayed > 20) continue;
      const auto real = replay_path(scenario, question.actor, *path, forbidden_by(question)).stop;
      BOOST_TEST((stop ? stop->tick.count : -1) == (real ? real->tick.count : -1));
    }
    BOOST_TEST((answer.path || !earliest));
    closed += answer.path ? 0 : 1;
    open_to_tries += earliest ? 1 : 0;
    if (!earliest || !answer.path) continue;
    // A deadline that a try meets with a quarter of a second to spare, the search meets too.
    RouteQuestion sooner = question;
    sooner.by = std::min(question.by, *earliest + milliseconds(250));
    BOOST_TEST(search_route(scenario, sooner).path.has_value());
  }
  BOOST_TEST_MESSAGE("closed: " << closed << ", open to random tries: " << open_to_tries);
  BOOST_TEST((!has_usual_seeds() || (closed > 0 && open_to_tries > 0)));
}

}  // namespace
}  // namespace sightline
