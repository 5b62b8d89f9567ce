#include <boost/test/unit_test.hpp>

#include "harness/game/game_expectations.hpp"
#include "harness/game/tie_search.hpp"
#include "support/scenario_text.hpp"

namespace sightline {
namespace {

// A guard at the origin, who sees 10 m and 45 degrees to each side of +X, and hears 5 m.
Scenario guard_with(const std::string& rest, const std::string& gain = "instant") {
  return scenario_from_text(R"(
policy:
  archetypes:
    guard:
      sight: {main: {range: 10, fov: 90, gain: )" +
                            gain + R"(}}
      hearing: {range: 5, amount: 100}
      meter: {decay: instant}
duration: 4s
actors:
  guard: {archetype: guard, at: [0, 0]}
)" + rest);
}

Scenario thief_at(const std::string& place, const std::string& rest = "") {
  return guard_with("  thief: {at: " + place + "}\n" + rest);
}

// How many ties explain a game that does in `asked` what is right in `played`; -1 if none do.
int ties_between(const Scenario& asked, const Scenario& played) {
  const Trace game = Reference(played).play();
  const auto compare = [&](const Trace& wanted) {
    return compare_traces(
        wanted, game, asked, [](const TraceEvent&) { return Nanoseconds{}; }, Particulars::ignored);
  };
  TieSearch search(asked, std::nullopt, {});
  search.fit(compare);
  return compare(search.trace()).departures.empty() ? static_cast<int>(search.broken_ties().size())
                                                    : -1;
}

// Of a game in which the thief is in view from 1.1 s to 2 s.
bool late_game_meets(const std::string& expectation, const std::set<Report>& reports) {
  const Scenario scenario = guard_with(
      "  thief: {at: [20, 0], path: [{t: 1.1, at: [5, 0], jump: true}, {t: 2, at: [20, 0], jump: "
      "true}]}\nexpect: [" +
      expectation + "]\n");
  return unmet_by_trace(Reference(scenario).play(), reports, scenario).empty();
}

}  // namespace

BOOST_AUTO_TEST_CASE(only_the_edge_itself_is_a_tie) {
  const Scenario unseen = thief_at("[20, 0]");
  BOOST_TEST(ties_between(thief_at("[10, 0]"), unseen) == 1);
  BOOST_TEST(ties_between(thief_at("[9.999, 0]"), unseen) == -1);
  BOOST_TEST(ties_between(thief_at("[10.001, 0]"), thief_at("[5, 0]")) == -1);
  BOOST_TEST(ties_between(thief_at("[5, 5]"), unseen) == 1);
  BOOST_TEST(ties_between(thief_at("{from: guard, bearing: 44.999, distance: 9}"), unseen) == -1);
}

BOOST_AUTO_TEST_CASE(a_line_along_the_top_of_a_wall_is_a_tie) {
  const auto behind_wall = [](const std::string& top) {
    return thief_at("[8, 0]",
                    "level: {boxes: {wall: {min: [4, 0, -1], max: [5, " + top + ", 1]}}}");
  };
  BOOST_TEST(ties_between(behind_wall("1.7"), thief_at("[8, 0]")) == 1);
  BOOST_TEST(ties_between(behind_wall("1.701"), thief_at("[8, 0]")) == -1);
}

BOOST_AUTO_TEST_CASE(each_tie_goes_its_own_way_and_hides_no_other_departure) {
  const auto noises_at = [](const std::string& first, const std::string& second) {
    return thief_at("[20, 0]", "noises: [{t: 1, source: thief, at: " + first +
                                   "}, {t: 2, source: thief, at: " + second + "}]");
  };
  BOOST_TEST(ties_between(noises_at("[5, 0]", "[0, 5]"), noises_at("[5, 0]", "[0, 6]")) == 1);
  BOOST_TEST(ties_between(noises_at("[5, 0]", "[0, 5]"), noises_at("[6, 0]", "[0, 6]")) == 2);
  BOOST_TEST(ties_between(noises_at("[5, 0]", "[0, 4]"), noises_at("[6, 0]", "[0, 6]")) == -1);
}

BOOST_AUTO_TEST_CASE(a_full_meter_is_a_tie_only_where_floats_cannot_add_its_steps) {
  const auto gaining = [](const std::string& gain) {
    return guard_with("  thief: {at: [5, 0]}", gain);
  };
  // 62.5 is 3.125 a tick, a binary fraction, and fills the meter in exactly 32 ticks.
  BOOST_TEST(ties_between(gaining("62.5"), gaining("62.499")) == -1);
  // A hundred steps of 0.1 reach the threshold of 10.
  const auto slowly = [](const std::string& gain) {
    return scenario_from_text(
        "policy: {archetypes: {guard: {sight: {main: {range: 9, fov: 9, gain: " + gain +
        R"(}}, meter: {decay: 5}, acquire: {threshold: 10}}}}
duration: 6s
actors: {guard: {archetype: guard, at: [0, 0]}, thief: {at: [5, 0]}})");
  };
  BOOST_TEST(ties_between(slowly("2"), slowly("1.999")) == 1);
}

BOOST_AUTO_TEST_CASE(a_trace_is_held_to_each_expectation_that_it_can_answer) {
  const std::set all{Report::sight, Report::state, Report::primary, Report::heard};
  for (const char* broken :
       {"{t: 1, state: detected}", "{during: [1, 1.5], visible: true}", "{t: 1, primary: thief}",
        "{during: [0, 1], becomes: detected}", "{during: [1.5, 2], never: lost}", "{heard: 1}"}) {
    BOOST_TEST(!late_game_meets(broken, all), broken);
    BOOST_TEST(late_game_meets(broken, {Report::touch}), broken);
  }
  BOOST_TEST(late_game_meets("{during: [1.1, 1.95], state: detected, primary: thief}", all));
  BOOST_TEST(late_game_meets("{sequence: [detected, lost], heard: 0}", all));
}

}  // namespace sightline
