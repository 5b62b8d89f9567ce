// Where a route's body fits: through doorways, past doors, sheets and moving walls, and over steps.
#include <boost/test/unit_test.hpp>
#include <string>

#include "harness/route/route_search.hpp"
#include "harness/route/route_wording.hpp"
#include "harness/route/slack.hpp"
#include "support/scenario_text.hpp"

namespace sightline {
namespace {

// 8 m by 4, and nobody sees him. He is 0.6 m wide.
struct Hall {
  std::string boxes;
  std::string level;
  std::string thief_keys;
  std::string floor = "min: [0, -1, 0], max: [8, 0, 4]";
  std::string to = "[7, 0, 2]";

  Scenario scenario() const {
    return scenario_from_text(
        "policy: {archetypes: {guard: {sight: {main: {range: 0.1, fov: 10}}}}}\nduration: 6s\n"
        "level: {" +
        level + "boxes: {" + boxes + "floor: {" + floor + "}}}\n" +
        "actors: {guard: {archetype: guard, at: [0, 0]}, thief: {" + thief_keys + "at: [1, 2]}}\n" +
        "expect: [{route: ghost, to: " + to + ", speed: 2, cell: 0.5}]\n");
  }

  RouteAnswer answer() const {
    const Scenario hall = scenario();
    return search_route(hall, hall.routes.front().question);
  }
  bool is_open() const { return answer().path.has_value(); }
};

// Across the hall, with a gap from z = 2 to there.
std::string wall_with_gap(const std::string& gap_end, const std::string& keys = "") {
  return "a: {" + keys + "min: [4, 0, -50], max: [4.2, 3, 2]}, b: {" + keys + "min: [4, 0, " +
         gap_end + "], max: [4.2, 3, 50]}, ";
}

BOOST_AUTO_TEST_SUITE(route_ground)

BOOST_AUTO_TEST_CASE(a_level_without_a_navmesh_is_baked_for_the_actor) {
  BOOST_TEST(Hall{wall_with_gap("2.7")}.is_open());
  BOOST_TEST(!Hall{wall_with_gap("2.5")}.is_open());
  BOOST_TEST((Hall{wall_with_gap("2.5"), "", "body: {radius: 0.2}, "}.is_open()));
  BOOST_TEST((!Hall{wall_with_gap("3"), "", "body: {radius: 0.6}, "}.is_open()));
  BOOST_TEST(Hall{wall_with_gap("3") + "lintel: {min: [4, 2, 2], max: [4.2, 3, 3]}, "}.is_open());
  const Hall vast{.boxes = wall_with_gap("2.7"),
                  .floor = "min: [-2000, -1, -2000], max: [2000, 0, 2000]"};
  BOOST_TEST(vast.is_open());
}

BOOST_AUTO_TEST_CASE(a_stated_navmesh_that_leads_nowhere_is_named_with_its_radius) {
  const Hall hall{wall_with_gap("3"), "navmesh: {region_min_size: 1}, "};
  BOOST_TEST(stop_text(hall.answer().stops.at(0), hall.scenario()) ==
             "no walk leads there on the navmesh, whose agent radius is 0.600 m");
}

BOOST_AUTO_TEST_CASE(he_keeps_his_radius_from_shut_doors_but_may_start_or_end_beside_one) {
  const std::string shut = "present: [[0s, never]], ";
  BOOST_TEST(!Hall{wall_with_gap("2.02", shut)}.is_open());
  BOOST_TEST(!Hall{wall_with_gap("2.55", shut)}.is_open());
  BOOST_TEST(Hall{wall_with_gap("2.65", shut)}.is_open());
  BOOST_TEST((Hall{.boxes = wall_with_gap("2.02", shut), .to = "[3.9, 0, 2]"}.is_open()));
  BOOST_TEST((!Hall{.boxes = wall_with_gap("2.02", shut), .to = "[4.3, 0, 2.01]"}.is_open()));
  BOOST_TEST(Hall{"a: {" + shut + "min: [0, 0, 0], max: [0.9, 3, 4]}, "}.is_open());
}

BOOST_AUTO_TEST_CASE(no_moving_wall_passes_him_between_two_ticks) {
  const std::string wall = "a: {min: [6, 0, -1], max: [6.01, 3, 9], ";
  BOOST_TEST(!Hall{wall + "path: [{t: 0.3s, at: [-8, 0, 0]}]}, "}.is_open());
  BOOST_TEST(!Hall{wall + "hinge: [6, 0, -1], path: {keyframes: [{t: 0.2s, turn: 20}, "
                          "{t: 0.4s, turn: 0}], loop: true}}, "}
                  .is_open());
  BOOST_TEST(Hall{wall + "path: [{t: 0.3s, at: [0, 0, 8]}]}, "}.is_open());
}

BOOST_AUTO_TEST_CASE(a_sheet_stops_him_though_no_navmesh_knows_it) {
  const auto sheet_to = [](const std::string& z) {
    return Hall{.level = "navmesh: {}, sheets: {s: {corners: [[4, 0, -1], [4, 0, " + z +
                         "], [4, 3, " + z + "], [4, 3, -1]]}}, "};
  };
  BOOST_TEST(!sheet_to("5").is_open());
  BOOST_TEST(sheet_to("2.5").is_open());
}

BOOST_AUTO_TEST_CASE(he_walks_over_a_dais_and_not_through_it) {
  for (const std::string height : {"0.4", "0.6", "0.8"}) {
    const Hall hall{"dais: {min: [3, 0, 0], max: [5, " + height + ", 4]}, ", "navmesh: {}, "};
    const RouteAnswer answer = hall.answer();
    BOOST_TEST(answer.path.has_value());
    BOOST_TEST(
        !answer.walkable->is_straight_walk(answer.walkable->start(), answer.walkable->goal()));
  }
}

// His first step may end on the tick at 2 s, so he may leave at 1.95 s.
BOOST_AUTO_TEST_CASE(slack_ends_where_he_would_move_while_absent) {
  const Scenario scenario = Hall{.thief_keys = "present: [[2s, never]], "}.scenario();
  const Point start{million, 0, 2 * million};
  const TimedPath path{start,
                       {{start, milliseconds(2500)}, {{7 * million, 0, start.z}, seconds(3)}}};
  PathJudge judge(scenario, scenario.routes.front().question, path);
  const WaitSlack wait = slack_of_waits(path, scenario.tick_rate(), judge).at(0);
  BOOST_TEST(wait.shorter.ticks.count == 11);
  BOOST_TEST(stop_text(wait.shorter.limit.value(), scenario) == "the actor is absent at 1.95 s");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace sightline
