#include <boost/test/unit_test.hpp>

#include "harness/commands/certify/random/play_generator.hpp"
#include "harness/commands/certify/random/play_judge.hpp"
#include "harness/commands/certify/random/play_level.hpp"
#include "harness/reference/reference.hpp"
#include "support/scenario_text.hpp"

namespace sightline {
namespace {

// A guard at the origin, who sees 10 m along +X, and a thief.
Scenario guard_and(const std::string& thief) {
  return scenario_from_text(R"(
policy:
  archetypes:
    guard: {sight: {main: {range: 10, fov: 90}}, memory: {lost: 1s}}
duration: 12s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: )" + thief);
}

// Comes to `first` metres from 1 s to 2 s, and to `second` from 6 s to 7 s.
Scenario two_visits(const std::string& first, const std::string& second) {
  return guard_and("{at: [20, 0], path: [{t: 1, at: [" + first +
                   ", 0], jump: true}, {t: 2, at: [20, 0], jump: true}, {t: 6, at: [" + second +
                   ", 0], jump: true}, {t: 7, at: [20, 0], jump: true}]}");
}

// Of a game that does in `asked` what is right in `played`.
std::set<Departure> departures(const Scenario& asked, const Scenario& played,
                               Nanoseconds tolerance = {}) {
  GameTrace game{.reports = {Report::sight, Report::state, Report::primary}};
  game.trace = Reference(played).play();
  return judge_play(asked, game, tolerance).departures;
}

std::vector<Scenario> random_runs() {
  LevelCache levels;
  const auto policy = levels.policy(SIGHTLINE_SOURCE_DIR "/tests/faulty_games/sentry.yaml");
  std::vector<Scenario> runs;
  for (const PlayPlan& plan : plan_random_play(*policy, 1)) {
    runs.push_back(PlayGenerator(policy, plan).generate());
  }
  return runs;
}

}  // namespace

BOOST_AUTO_TEST_CASE(an_encounter_on_an_edge_may_go_either_way) {
  BOOST_TEST(departures(two_visits("10", "5"), two_visits("11", "5")).empty());
  BOOST_TEST(departures(two_visits("10.001", "5"), two_visits("10", "5")).empty());
}

BOOST_AUTO_TEST_CASE(a_centimetre_from_the_edge_is_judged) {
  for (const Nanoseconds tolerance : {Nanoseconds{}, milliseconds(84)}) {
    BOOST_TEST(!departures(two_visits("9.99", "5"), two_visits("11", "5"), tolerance).empty());
    BOOST_TEST(!departures(two_visits("10.01", "5"), two_visits("10", "5"), tolerance).empty());
  }
}

BOOST_AUTO_TEST_CASE(doubt_ends_once_the_target_is_forgotten) {
  const auto found = departures(two_visits("10", "5"), two_visits("11", "11"));
  BOOST_CHECK(found == std::set{Departure::missed});
}

BOOST_AUTO_TEST_CASE(only_under_a_tolerance_may_a_game_see_what_passes_between_two_ticks) {
  const auto glimpse = [](const std::string& from, const std::string& to) {
    return guard_and("{at: [20, 0], path: [{t: " + from + ", at: [5, 0], jump: true}, {t: " + to +
                     ", at: [20, 0], jump: true}]}");
  };
  BOOST_TEST(departures(glimpse("1.01", "1.03"), glimpse("1", "1.03"), milliseconds(84)).empty());
  BOOST_TEST(!departures(glimpse("1.01", "1.03"), glimpse("1", "1.03")).empty());
}

BOOST_AUTO_TEST_CASE(play_has_each_feature_of_a_scenario_and_can_do_without_it) {
  using enum Feature;
  const std::vector<Scenario> runs = random_runs();
  for (const Feature feature :
       {doors, pitch, body_points, hearing, damage, head, volumes, muffling_doors, clues,
        hidden_damage, presence, forgetting, sides}) {
    BOOST_TEST_CONTEXT(word(feature)) {
      int users = 0;
      for (Scenario run : runs) {
        users += uses(run, feature) ? 1 : 0;
        leave_out(run, feature);
        BOOST_TEST(!uses(run, feature));
      }
      BOOST_TEST(users > 0);
    }
  }
}

}  // namespace sightline
