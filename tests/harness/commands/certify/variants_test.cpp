#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "harness/commands/certify/generator/history.hpp"
#include "harness/commands/certify/generator/scene_builder.hpp"
#include "harness/commands/certify/generator/scene_level.hpp"
#include "harness/commands/certify/variants/combining.hpp"
#include "harness/commands/certify/variants/selection.hpp"
#include "harness/commands/certify/variants/space_changes.hpp"
#include "harness/commands/certify/variants/time_changes.hpp"
#include "harness/commands/certify/variants/tolerance.hpp"
#include "harness/reference/reference.hpp"
#include "support/scenario_text.hpp"

namespace sightline {
namespace {

struct Guard {
  // It sees 10 m, detects after 10 ticks, and forgets 20 ticks after losing a target.
  std::shared_ptr<const Policy> policy = scenario_from_text(R"(
policy:
  archetypes:
    guard: {sight: {main: {range: 10, fov: 90}}, acquire: {delay: 0.5s}, memory: {lost: 1s}}
duration: 1s
actors: {guard: {archetype: guard, at: [0, 0]}})")
                                             .policy;
  LevelCache levels;

  SceneBuilder empty_scene() const {
    SceneBuilder scene(*policy, "scene", "");
    scene.add_observer("npc", policy->archetypes.front(), {});
    scene.last_tick = {15};
    return scene;
  }

  // Three targets: a millimetre inside the range, a millimetre outside, and behind a wall.
  Scenario edges() const {
    SceneBuilder scene = empty_scene();
    scene.add_actor("inside", "player", {{9'999'000}});
    scene.add_actor("outside", "player", {{10'001'000}});
    scene.add_actor("walled", "player", {metres(6), {30'000}});
    scene.walls.push_back({.name = "wall",
                           .min = {3'000'000, -million, million},
                           .max = {3'100'000, 4 * million, 3 * million}});
    return scene.build();
  }

  // In view for so many ticks from tick 1.
  Scenario glimpse(std::int64_t ticks) const {
    SceneBuilder scene = empty_scene();
    const ActorId target = scene.add_actor("target", "player", {metres(20)});
    scene.jump(target, {1}, {metres(5)});
    scene.jump(target, {1 + ticks}, {metres(20)});
    return scene.build();
  }

  Scenario loaded(const Scenario& scenario) {
    Scenario whole = completed(scenario).value();
    load_level(whole, levels);
    return whole;
  }

  // "inside@10 ", for each detection.
  std::string detections(const Scenario& scenario) {
    std::string text;
    const Scenario whole = loaded(scenario);
    for (const TraceEvent& event : Reference(whole).play().events) {
      if (event.kind == EventKind::state && event.to == State::detected)
        text += event.target + '@' + std::to_string(event.tick.count) + ' ';
    }
    return text;
  }
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(no_change_of_place_alters_who_is_detected, Guard) {
  const Scenario sheets = with_sheets_for_walls(edges(), Side::back);
  BOOST_TEST(sheets.recipe->boxes.empty());
  for (const Scenario& same : {edges(), moved(edges(), {-900 * million, 31 * million, 7}),
                               turned(edges(), {251'000}), sheets, turned(sheets, {137'300}),
                               indoors(edges()), sloped(edges(), {-25'000}, Body{}.eye)}) {
    BOOST_TEST(detections(same) == "inside@10 ");
  }
}

BOOST_FIXTURE_TEST_CASE(a_slope_puts_height_into_the_distance, Guard) {
  const Scenario slope = sloped(edges(), {30'000}, Body{}.eye);
  BOOST_TEST(slope.actors[*slope.find_actor("outside")].motion.position[0].value.y == 5'000'500);
  BOOST_TEST(detections(with_floor_at(slope, metres(2))) == "");
}

BOOST_FIXTURE_TEST_CASE(a_sheet_shows_the_origin_the_side_that_was_asked_for, Guard) {
  for (const Side side : {Side::front, Side::back}) {
    const std::vector<Point> at = with_sheets_for_walls(edges(), side).recipe->sheets.at(0).corners;
    const Point one = at[1] - at[0];
    const Point two = at[2] - at[0];
    BOOST_TEST((one.y * two.z - one.z * two.y < 0) == (side == Side::front));
  }
}

BOOST_FIXTURE_TEST_CASE(what_comes_before_only_puts_the_scene_off, Guard) {
  BOOST_TEST(detections(delayed(edges(), {1000})) == "inside@1010 ");
  // The scene's last tick is 15, so the second starts 100 ticks after tick 16.
  BOOST_TEST(detections(in_sequence(edges(), edges(), {100})) == "inside@10 inside@126 ");
  // It ends on tick 55. The observer looks back 40 ticks after tick 56, and the wall opens on that.
  BOOST_TEST(detections(after_walking(edges(), {40})) == "inside@50 inside@106 ");
  BOOST_TEST(detections(behind_doors(edges(), {40})) == "inside@50 walled@66 ");
}

BOOST_FIXTURE_TEST_CASE(a_wall_that_moves_uncovers_its_target_wherever_the_scene_stands, Guard) {
  SceneBuilder scene = empty_scene();
  scene.add_actor("walled", "player", {metres(6)});
  scene.walls.push_back({.name = "wall",
                         .min = {3 * million, 0, -million},
                         .max = {3 * million, 4 * million, million}});
  // Each move takes 9 ticks. The swing from tick 16 passes 60 of its 97 degrees on tick 22, and
  // the rise from tick 114 passes 1.7 of its 4 m on tick 118.
  const Scenario moving = with_moving_wall(scene.build(), {40});
  for (const Scenario& same :
       {moving, moved(turned(moving, {90'000}), {-900 * million, million, 7})})
    BOOST_TEST(detections(same) == "walled@32 walled@128 ");
  // The observer's first step towards the wall ends on tick 17.
  BOOST_TEST(detections(with_npc_door(scene.build(), {40})) == "walled@27 ");
}

BOOST_FIXTURE_TEST_CASE(scenes_side_by_side_and_copies_do_as_they_do_alone, Guard) {
  BOOST_TEST(detections(side_by_side(std::vector{edges(), edges(), glimpse(11)})) ==
             "scene-1/inside@10 scene/inside@10 scene-2/target@11 ");
  BOOST_TEST(detections(crowded(glimpse(11), Copied::targets, 2)) == "target@11 target-001@11 ");
  BOOST_TEST(detections(crowded(glimpse(11), Copied::observers, 2)) == "target@11 target@11 ");
}

BOOST_FIXTURE_TEST_CASE(a_batch_never_mixes_features, Guard) {
  const auto batches = in_batches(std::vector{edges(), behind_doors(edges(), {5}), glimpse(3)});
  BOOST_REQUIRE(batches.size() == 2U);
  BOOST_TEST(batches[0].size() == 2U);
  BOOST_TEST(!batches[1].at(0).doors.empty());
}

BOOST_FIXTURE_TEST_CASE(each_pose_outlasts_the_tolerance_four_times, Guard) {
  const std::vector<Scenario> paced = paced_for(glimpse(1), {1}, levels);
  BOOST_REQUIRE(paced.size() == 1U);
  const auto& path = paced[0].actors[*paced[0].find_actor("target")].motion.position;
  BOOST_TEST(path.at(1).time.count == milliseconds(200).count);
  BOOST_TEST(path.at(2).time.count == milliseconds(400).count);
}

BOOST_FIXTURE_TEST_CASE(a_glimpse_that_only_just_detects_is_tried_on_both_sides, Guard) {
  const std::vector<Scenario> paced = paced_for(glimpse(11), {1}, levels);
  BOOST_REQUIRE(paced.size() == 2U);
  BOOST_TEST(detections(paced[0]) != "");
  BOOST_TEST(detections(paced[1]) == "");
}

BOOST_FIXTURE_TEST_CASE(no_event_and_no_expectation_lies_within_the_tolerance_of_a_change, Guard) {
  Scenario scenario = loaded(glimpse(14));  // It is lost on the last tick, 15.
  end_quietly(scenario, {3});
  BOOST_TEST(scenario.last_tick().count == 19);
  // Of its spans only the suspicion, from 1 to 10, is longer than two margins.
  const std::vector<Expectation> wanted = expectations_of(scenario, history_of(scenario), {3});
  BOOST_REQUIRE(wanted.size() == 1U);
  BOOST_TEST(wanted[0].first.count == 4);
  BOOST_TEST(wanted[0].last.count == 7);
}

}  // namespace sightline
