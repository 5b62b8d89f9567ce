// Scripted walks at doors, and what is refused of doors and links.
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cstdlib>
#include <string>

#include "harness/scenario/features.hpp"
#include "harness/scenario/play/played_doors.hpp"
#include "support/refusal.hpp"
#include "support/scenario_text.hpp"

namespace sightline {
namespace {

// The store's two doorways are shut. The thief is in the first from 1.95 s to 2.05 s.
const std::string shut_store = R"(
policy: {archetypes: {guard: {hearing: {range: 9, propagation: navmesh}}}}
duration: 9s
level:
  mesh: levels/keep.obj
  navmesh: levels/keep.navmesh
  boxes:
    inner: {min: [22, 0, 7.9], max: [25, 2.8, 8.1], present: [[0s, never]]}
    outer: {min: [11.9, 0, 3.5], max: [12.1, 2.8, 6.5], present: [[0ms, never]]}
actors:
  guard: {archetype: guard, at: [1, 14]}
  thief: {path: {walk: [[8, 5], [15, 5]], speed: 2}}
)";

std::string with_outer_door(const std::string& keys) {
  return edited(edited(shut_store, "present: [[0ms, never]]", keys), "9s", "20s");
}

void refuses_walk(const std::string& text, std::string_view cause) {
  check_refusal(scenario_from_text, text, "[15, 5]", cause);
}

Nanoseconds walk_ends(const std::string& text) {
  return scenario_from_text(text).actors[1].motion.position.back().time;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(doors)

BOOST_AUTO_TEST_CASE(a_walk_that_cannot_be_made_names_each_door_and_when) {
  const std::string long_run = with_outer_door("present: [[0ms, never]]");
  refuses_walk(long_run, ": 'outer' is in the way at 1.95");
  refuses_walk(long_run, ", and then 'inner' is in the way at");
  refuses_walk(long_run, "; it is always there, so move it");
  refuses_walk(with_outer_door("present: [[0s, 9s]]"), "; 'wait' until it is open");
  refuses_walk(with_outer_door("npcs_open: true"), "the door 'outer'");
}

BOOST_AUTO_TEST_CASE(a_door_that_the_run_ends_before_is_not_judged) {
  BOOST_TEST((walk_ends(shut_store) > seconds(12)));
  BOOST_TEST((walk_ends(edited(shut_store, "9s", "1.9s")) == milliseconds(3500)));
}

BOOST_AUTO_TEST_CASE(every_round_of_a_loop_is_judged_at_its_own_time) {
  // The rounds take 7 s, so the third passes inwards at 15.95 s.
  const std::string looping = edited(with_outer_door("present: [[15s, 17s]]"), "20s", "60s");
  refuses_walk(edited(looping, "speed: 2", "speed: 2, loop: true"),
               "'outer' is in the way at 15.95");
}

BOOST_AUTO_TEST_CASE(a_door_that_moves_is_judged_where_it_is) {
  const std::string swing = "hinge: [12, 3.5], path: [{t: 1s, turn: 0}, {t: END, turn: 90}]";
  BOOST_TEST((walk_ends(with_outer_door(edited(swing, "END", "1.2s"))) == milliseconds(3500)));
  refuses_walk(with_outer_door(edited(swing, "END", "600s")), "the door 'outer'");
}

BOOST_AUTO_TEST_CASE(an_npc_walks_through_the_door_that_it_opens) {
  const Scenario scenario = scenario_from_text(
      edited(with_outer_door("npcs_open: {within: 2}"), "thief: {", "thief: {archetype: guard, "));
  BOOST_TEST(uses(scenario, Feature::npc_doors));
  // It is 2 m off at 0.95 s, and its step at 2.1 s is the last that touches the door.
  BOOST_TEST((doors_as_played(scenario).at(1).present ==
              TimeSpans{{{}, milliseconds(950)}, {milliseconds(4150), never}}));
}

BOOST_AUTO_TEST_CASE(a_patrol_stop_behind_a_door_that_never_opens_is_refused) {
  const std::string patrol = edited(
      shut_store,
      {{"propagation: navmesh}}}}",
        "propagation: navmesh}, behavior: {graph: g}}},\n"
        "  behavior: {graphs: {g: {start: calm, modes: {calm: {tasks: patrol}}}}}}\nbehavior: {}"},
       {"[1, 14]}", "[1, 14], behavior: {patrol: [[18, 4]]}}"}});
  check_refusal(scenario_from_text, patrol, "[18, 4]", ": 'inner' is always in the way; move it");
  BOOST_CHECK_NO_THROW(
      scenario_from_text(edited(patrol, "8.1], present: [[0s, never]]", "8.1], npcs_open: true")));
}

BOOST_AUTO_TEST_CASE(a_walk_goes_over_whatever_the_navmesh_climbs) {
  struct Counter {
    std::string bake;
    std::string box;
    std::int64_t top;
  };
  for (const Counter& counter :
       {Counter{"", "[-1.5, 0, -4], max: [1.5, 0.85", 850'000},
        {"", "[-1.5, 0, -4], max: [1.5, 0.9", 900'000},
        {"", "[-1.5, 0, -4], max: [1.5, 0.99", 990'000},
        {"", "[-1.5, 0.92, -4], max: [1.5, 0.98", 980'000},
        {"agent_max_climb: 1.6", "[-1.5, 0, -4], max: [1.5, 1.5", 1'500'000},
        {"", "[0.1, 0, -4], max: [0.15, 0.95", 950'000}}) {
    const Scenario scenario = scenario_from_text(
        "policy: {archetypes: {guard: {}}}\nduration: 9s\nlevel: {navmesh: {" + counter.bake +
        "}, boxes: {floor: {min: [-8, -0.2, -4], max: [8, 0, 4]}, counter: {min: " + counter.box +
        ", 4]}}}\nactors: {thief: {path: {walk: [[-6, 0], [6, 0]], speed: 2}}}");
    std::int64_t highest = 0;
    for (const Keyframe<Point>& key : scenario.actors[0].motion.position) {
      highest = std::max(highest, key.value.y);
      if (std::abs(key.value.x) > 2 * million) BOOST_TEST(key.value.y == 0, counter.box);
    }
    BOOST_TEST(highest == counter.top, counter.box << ": " << highest);
  }
}

BOOST_AUTO_TEST_CASE(a_link_needs_a_navmesh_under_both_ends) {
  const std::string linked =
      edited(shut_store, "  boxes:", "  links: {hop: {from: [8, 6], to: [8, 2, 9]}}\n  boxes:");
  check_refusal(scenario_from_text, linked, "{from", "hop: its end at [8.000, 2.000, 9.000] is");
  check_refusal(scenario_from_text, edited(linked, "[8, 2, 9]", "[8, 0, 6]"), "[8, 0, 6]",
                "ends must differ");
  check_refusal(scenario_from_text, edited(linked, "  navmesh: levels/keep.navmesh\n", ""), "hop",
                "add 'navmesh: {}'");
}

BOOST_AUTO_TEST_CASE(a_mesh_that_is_no_door_cannot_muffle) {
  check_refusal(scenario_from_text,
                edited(shut_store, "levels/keep.obj", "{file: levels/keep.obj, muffle: 0.5}"),
                "0.5}", "only a door muffles");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
