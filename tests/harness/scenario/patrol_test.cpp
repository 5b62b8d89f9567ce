#include <boost/test/unit_test.hpp>
#include <string>

#include "runtime/behavior/script.hpp"
#include "support/refusal.hpp"
#include "support/scenario_text.hpp"

namespace sightline {
namespace {

std::string patrol_text(const std::string& level, const std::string& guard) {
  return "policy: {archetypes: {guard: {behavior: {}}}}\nduration: 1s\nlevel: {" + level +
         "}\nactors:\n  guard: {archetype: guard, " + guard + "}\n";
}

void refuses_patrol(const std::string& level, const std::string& guard, const char* marker,
                    const char* cause) {
  check_refusal([](const std::string& text) { scenario_from_text(text); },
                patrol_text(level, guard), marker, cause);
}

constexpr const char* pit_level = "mesh: levels/pit.obj, navmesh: levels/pit.navmesh";
constexpr const char* walled_level =
    "boxes: {floor: {min: [-9, -1, -9], max: [9, 0, 9]}, wall: {min: [2, 0, -1], max: [3, 3, 1]}}";

}  // namespace

BOOST_AUTO_TEST_SUITE(patrols)

BOOST_AUTO_TEST_CASE(a_stop_has_a_wait_and_a_facing_in_the_files_space) {
  const Scenario scenario =
      scenario_from_text("space: unreal\n" +
                         patrol_text("",
                                     "pivot: 90, at: [0, 0, 90], behavior: {patrol: [[100, 0, 90], "
                                     "{at: [0, 200, 90], wait: 1500ms, facing: 90}]}"));
  const std::vector<PatrolStop>& stops = scenario.behavior->agents[0].patrol;
  BOOST_TEST((stops.at(0).at == Point{million, 0, 0} && !stops[0].wait && !stops[0].facing));
  BOOST_TEST((stops.at(1).at == Point{0, 0, 2 * million}));
  BOOST_TEST((stops[1].wait == milliseconds(1500) && stops[1].facing == Millidegrees{90'000}));
  refuses_patrol("", "at: [0, 0], behavior: {patrol: [{at: [1, 1], pause: 1s}]}", "pause", "wait");
}

BOOST_AUTO_TEST_CASE(a_stop_or_a_start_off_the_navmesh_is_refused_with_the_nearest_floor) {
  refuses_patrol(pit_level, "at: [0, -1], behavior: {patrol: [[10, 3, -1]]}", "[10, 3",
                 "the nearest floor that it can reach is at [10.000, 0.000, -1.000], 3.000 m away");
  refuses_patrol(pit_level, "at: [0, 2, -1], behavior: {patrol: [[10, -1]]}", "[0, 2",
                 "the nearest floor is at [0.000, 0.000, -1.000], 2.000 m away");
}

BOOST_AUTO_TEST_CASE(without_a_navmesh_each_straight_leg_must_be_open) {
  const std::string round = "at: [0, 0], behavior: {patrol: [[0, 0], [0, 4], [6, 4], [6, 0]]}";
  refuses_patrol(walled_level, round, "[0, 0]", "'wall' is in the way at [3.000, 0.500, 0.000]");
  BOOST_CHECK_NO_THROW(scenario_from_text(
      patrol_text(edited(walled_level, "3, 1]", "3, 1], present: [[0s, 9s]]"), round)));
  refuses_patrol(walled_level, "at: [0, 0], behavior: {patrol: [[-12, 0]]}", "[-12",
                 "the floor ends at [-9.100, 0.000, 0.000]");
  refuses_patrol(walled_level, "at: [0, 0], behavior: {patrol: [[0, 4, 4]]}", "[0, 4",
                 "the nearest floor that it reaches is at [0.000, 0.000, 4.000]");
}

BOOST_AUTO_TEST_CASE(a_floor_that_is_there_at_any_time_counts) {
  const std::string banks =
      "boxes: {a: {min: [-8, -1, -4], max: [-2, 0, 4]}, b: {min: [2, -1, -4], max: [8, 0, 4]}, "
      "gate: {min: [4, 0, -4], max: [4.1, 2, 4], present: [[0s, 1s]]}, "
      "bridge: {min: [-2, -0.2, -1], max: [2, 0, 1], present: [[5s, 9s]]}}";
  const std::string across = "at: [-5, 0], behavior: {patrol: [[5, 0]]}";
  BOOST_CHECK_NO_THROW(scenario_from_text(patrol_text(banks, across)));
  const std::string half = edited(banks, "[2, 0, 1]", "[0, 0, 1]");
  refuses_patrol(half, across, "[5, 0]", "the floor ends at [0.100, 0.000, 0.000]");
  const std::string ferry =
      edited(half, "present: [[5s, 9s]]", "path: [{t: 1s, at: [0, 0, 0]}, {t: 2s, at: [2, 0, 0]}]");
  BOOST_CHECK_NO_THROW(scenario_from_text(patrol_text(ferry, across)));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
