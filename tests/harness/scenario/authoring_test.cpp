// Positions on the floor, keyframes that loop, and the stances of waypoints.
#include <boost/test/unit_test.hpp>

#include "harness/scenario/file/scenario_file.hpp"
#include "harness/scenario/file/scenario_writer.hpp"
#include "loader/yaml/yaml_parser.hpp"
#include "support/refusal.hpp"
#include "support/scenario_text.hpp"

namespace sightline {
namespace {

std::string with_thief(const std::string& thief, const std::string& more = "") {
  return "policy: {archetypes: {guard: {behavior: {}}}}\nduration: 10s\n" + more +
         "actors:\n  thief: " + thief + '\n';
}

std::string storeyed_level(const std::string& floor) {
  return "level:\n  floor: " + floor + R"(
  boxes:
    ground: {min: [-9, -3, -9], max: [9, -2, 9]}
    deck: {min: [0, 1.8, -9], max: [9, 2, 9]}
    block: {min: [-8, -2.5, -1], max: [-6, 0, 1]}
    hatch: {min: [-5, -2, 4], max: [-3, -1, 6], present: [[0, 1]]}
)";
}

std::int64_t millimetres_up(const std::string& floor, const std::string& at) {
  const Scenario scenario =
      scenario_from_text(with_thief("{at: " + at + "}", storeyed_level(floor)));
  return scenario.actors[0].motion.position[0].value.y / thousand;
}

Pose pose_after(const Scenario& scenario, std::int64_t time_in_milliseconds) {
  const TickRate rate = scenario.tick_rate();
  return MotionPlayer(scenario.actors[0].motion, rate)
      .pose_at(rate.instant(milliseconds(time_in_milliseconds)));
}

}  // namespace

BOOST_AUTO_TEST_CASE(two_numbers_stand_on_the_chosen_floor) {
  BOOST_TEST(millimetres_up("only", "[-2, 0]") == -2000);
  BOOST_TEST(millimetres_up("lowest", "[5, 0]") == -2000);
  BOOST_TEST(millimetres_up("highest", "[5, 0]") == 2000);
  BOOST_TEST(millimetres_up("lowest", "[-7, 0]") == 0);    // On the block, and not inside it.
  BOOST_TEST(millimetres_up("only", "[-4, 5]") == -2000);  // A door is no floor.
  BOOST_TEST(millimetres_up("only", "[5, 7, 0]") == 7000);
  const std::string plain = edited(storeyed_level("only"), "  floor: only\n", "");
  BOOST_TEST(pose_after(scenario_from_text(with_thief("{at: [-2, 0]}", plain)), 0).feet.y == 0);
  check_refusal(scenario_from_text, with_thief("{at: [5, 0]}", storeyed_level("only")), "[5, 0]",
                "2 floors lie here");
  check_refusal(scenario_from_text, with_thief("{at: [50, 0]}", storeyed_level("lowest")),
                "[50, 0]", "no floor here");
}

BOOST_AUTO_TEST_CASE(a_written_scenario_keeps_the_heights_that_the_floor_gave) {
  const std::string text = with_thief(
      "{archetype: guard, at: [7, 0], behavior: {patrol: [[4, 1]]}}", storeyed_level("highest"));
  const ScenarioFile file(parse_yaml(text, "a.yaml"));
  const std::string written = scenario_yaml(scenario_from_text(text), file.root(0), ".");
  BOOST_TEST(written.find("patrol: [[4, 2, 1]]") != std::string::npos, written);
  BOOST_TEST(written.find("floor") == std::string::npos, written);
}

BOOST_AUTO_TEST_CASE(keyframes_loop_until_the_end) {
  const Scenario scenario = scenario_from_text(with_thief(R"({at: [0, 0], path: {loop: true,
    keyframes: [{t: 1s, at: [4, 0]}, {t: 2s, at: [0, 0]}, {t: 3s, facing: 360}]}})"));
  BOOST_TEST(pose_after(scenario, 2500).feet.x == 0);  // It rests until the round is over.
  BOOST_TEST(pose_after(scenario, 3500).feet.x == metres(2).count);
  BOOST_TEST(pose_after(scenario, 10'000).feet.x == metres(4).count);
  BOOST_TEST(pose_after(scenario, 10'000).facing.count == 1'200'000);

  check_refusal(scenario_from_text,
                with_thief("{at: [0, 0], path: {keyframes: [{t: 1, facing: 90}], loop: true}}"),
                "true", "'facing' does not end as it starts");
  check_refusal(scenario_from_text, with_thief("{at: [0, 0], path: {keyframes: [], loop: true}}"),
                "true", "takes no time");
}

BOOST_AUTO_TEST_CASE(a_waypoints_stance_is_taken_on_setting_out_in_every_round) {
  const Scenario scenario = scenario_from_text(with_thief(R"({body: {stances: {crouch: {eye: 1}}},
    path: {speed: 1, loop: true, walk: [{at: [0, 0], stance: stand, wait: 1s},
                                        {at: [2, 0], stance: crouch}]}})"));
  std::string cues;
  for (const Cue& cue : scenario.cues)
    cues += yaml_time(cue.time) + (std::get<SetStance>(cue.change).stance == 0 ? " up " : " down ");
  BOOST_TEST(cues == "0s up 1s down 3s up 6s down 8s up ");
}

}  // namespace sightline
