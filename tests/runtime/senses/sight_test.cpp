// What a sight sees, and the first test that it fails.
#include <boost/test/unit_test.hpp>

#include "support/test_simulation.hpp"

namespace sightline {

namespace {

struct SightTest : TestSimulation {
  explicit SightTest(const std::string& guard_keys, std::vector<TestBox> boxes = {})
      : TestSimulation(guard_keys, {.boxes = std::move(boxes)}) {
    simulation().watch(the_guard, the_thief);
  }

  // Runs a tick with the thief there, and gives "sees" or why not.
  std::string_view verdict(Metres feet, double facing = 0) {
    move(the_thief, feet, facing);
    step();
    const SightVerdict sample = simulation().newest_samples(the_guard, the_thief)[0];
    BOOST_TEST(sample.sees == pair().seen);
    return sample.sees ? "sees" : word(sample.why);
  }

  void give_thief(std::vector<BodyPoint> points) {
    simulation().define_stance(the_thief, {"posed", metres(1), std::move(points)});
    simulation().set_stance(the_thief, 1);
  }
};

constexpr Micrometres eye_height{1'700'000};
const TestBox tall_wall{{2, 0, -9}, {3, 9, 9}};

}  // namespace

BOOST_AUTO_TEST_CASE(range_is_measured_from_the_eye_in_three_dimensions_to_the_millimetre) {
  SightTest world("sight: {main: {range: 10, fov: 360}}");
  BOOST_TEST(world.verdict({10.000499}) == "sees");
  BOOST_TEST(world.verdict({10.0005}) == "range");
  BOOST_TEST(world.verdict({-6, 8, 0}) == "sees");
  BOOST_TEST(world.verdict({-6, 8.001, 0}) == "range");  // 10.0008 m.
}

BOOST_AUTO_TEST_CASE(ranges_from_the_apex_follow_the_view) {
  SightTest world(sight_with("apex_behind: 2, min_range: 3, range_from: apex"));
  BOOST_TEST(world.verdict({8}) == "sees");
  BOOST_TEST(world.verdict({8.001}) == "range");
  BOOST_TEST(world.verdict({6, 0, 6}) == "sees");  // 8 m ahead of the apex and 6 m aside.
  BOOST_TEST(world.verdict({6, 0, 6.001}) == "range");
  BOOST_TEST(world.verdict({1}) == "sees");
  BOOST_TEST(world.verdict({0.999}) == "too_near");
  world.move(the_guard, {}, 0, 90);
  BOOST_TEST(world.verdict({0, 8, 0}) == "sees");
  BOOST_TEST(world.verdict({0, 8.001, 0}) == "range");
}

BOOST_AUTO_TEST_CASE(ranges_from_the_apex_can_end_farther_from_the_eye_than_they_say) {
  SightTest world(
      "sight: {main: {range: 60, lose_range: 70, fov: 360, apex_behind: 50, range_from: apex}}");
  BOOST_TEST(world.verdict({-110.001}) == "range");
  BOOST_TEST(world.verdict({-110}) == "sees");
  BOOST_TEST(world.verdict({-120}) == "sees");
  BOOST_TEST(world.verdict({-120.001}) == "range");
}

BOOST_AUTO_TEST_CASE(curves_are_read_at_the_distance_from_the_eye_wherever_ranges_start) {
  for (const std::string curve : {"gain_by_distance", "fov_by_distance"}) {
    SightTest world(sight_with("apex_behind: 2, range_from: apex, " + curve +
                               ": [{distance: 5, factor: 1}, {distance: 5.001, factor: 0}]"));
    BOOST_TEST(world.verdict({4, 0, 3}) == "sees");
    BOOST_TEST(world.verdict({4, 0, 3.002}) != "sees");
  }
}

BOOST_AUTO_TEST_CASE(the_cone_is_round_and_includes_its_edge) {
  SightTest world(sight_with());
  BOOST_TEST(world.verdict({5, 0, -5}) == "sees");
  BOOST_TEST(world.verdict({5, 0, -5.001}) == "angle");
  BOOST_TEST(world.verdict({5, 3, 4}) == "sees");
  BOOST_TEST(world.verdict({5, 4, 4}) == "angle");  // Within 45 degrees on each axis alone.
  BOOST_TEST(world.verdict({}) == "sees");
}

BOOST_AUTO_TEST_CASE(facing_90_looks_along_z_and_a_positive_pitch_looks_up) {
  SightTest world("sight: {main: {range: 10, fov: 20}}");
  world.move(the_guard, {}, 90, 45);
  BOOST_TEST(world.verdict({0, 5, 5}) == "sees");
  for (const Metres feet : {Metres{0, 0, 5}, {0, -5, 5}, {0, 5, -5}, {5, 5, 0}}) {
    BOOST_TEST(world.verdict(feet) == "angle");
  }
}

BOOST_AUTO_TEST_CASE(the_first_test_that_fails_is_the_reason) {
  SightTest world(sight_with("min_range: 1"), {tall_wall});
  const Metres room_min{3.5, 0, -9};
  const std::vector<Volume> volumes{
      {VolumeKind::hiding, room_min.point(), Metres{6, 3, 9}.point(), "hiding"},
      {VolumeKind::smoke, room_min.point(), Metres{9, 3, 9}.point(), "smoke"}};
  world.simulation().set_volumes(volumes);
  BOOST_TEST(world.verdict({5, 0, 9}) == "range");
  BOOST_TEST(world.verdict({-0.5}) == "too_near");
  BOOST_TEST(world.verdict({5, 0, 6}) == "angle");
  BOOST_TEST(world.verdict({5}) == "occluded");
  world.simulation().set_present(0, false);
  BOOST_TEST(world.verdict({5}) == "hidden");
  BOOST_TEST(world.verdict({7}) == "smoke");
  world.simulation().set_presence(the_thief, Presence::absent);
  BOOST_TEST(world.verdict({50}) == "absent");
}

BOOST_AUTO_TEST_CASE(an_edge_blocks_and_a_surface_does_not_hide_a_point_on_it) {
  SightTest level_with_the_eye(sight_with(), {{{2, 0, -1}, {3, 1.7, 1}}});
  BOOST_TEST(level_with_the_eye.verdict({5, 0, 0}) == "occluded");
  BOOST_TEST(level_with_the_eye.verdict({5, 0.000001, 0}) == "sees");
  SightTest walled(sight_with(), {tall_wall});
  BOOST_TEST(walled.verdict({2}) == "sees");
  BOOST_TEST(walled.verdict({2.000001}) == "occluded");
}

BOOST_AUTO_TEST_CASE(a_sight_may_ignore_a_layer_or_all_collision) {
  for (const auto& [keys, wanted] : {std::pair("ignores: [glass]", "sees"),
                                     {"ignores: [default]", "occluded"},
                                     {"los: none", "sees"}}) {
    SightTest world(sight_with(keys), {{tall_wall.min, tall_wall.max, "glass"}});
    BOOST_TEST(world.verdict(in_view) == wanted, keys);
  }
}

BOOST_AUTO_TEST_CASE(a_door_that_shuts_is_noticed_though_nobody_moves) {
  SightTest world(sight_with(), {tall_wall});
  world.on(0).move(the_thief, in_view);
  world.on(3).simulation().set_present(0, false);
  world.on(6).simulation().set_present(0, true);
  BOOST_TEST(world.after(9).states() == "3 detected, 6 lost");
}

BOOST_AUTO_TEST_CASE(enough_body_points_must_pass_or_all_if_there_are_fewer) {
  // Just before the thief, it covers the rays to 0 m and 1 m.
  const TestBox low_wall{{4.5, 0, -1}, {4.6, 1.2, 1}};
  for (const auto& [keys, behind_it] : {std::pair("min_points: 1", "sees"),
                                        {"min_points: 2", "occluded"},
                                        {"min_points: 9", "occluded"},
                                        {"point: 2", "occluded"},
                                        {"point: 9", "sees"}}) {
    SightTest world(sight_with(keys), {low_wall});
    world.give_thief({{.up = metres(0)}, {.up = metres(1)}, {.up = eye_height}});
    BOOST_TEST(world.verdict({4}) == "sees", keys);
    BOOST_TEST(world.verdict({5}) == behind_it, keys);
  }
}

BOOST_AUTO_TEST_CASE(body_points_turn_with_the_facing) {
  SightTest world(sight_with());
  world.give_thief({{.up = eye_height, .right = metres(1)}});
  BOOST_TEST(world.verdict({5, 0, 4.5}, 0) == "angle");   // The point is at z = 5.5,
  BOOST_TEST(world.verdict({5, 0, 4.5}, 180) == "sees");  // and then at 3.5.
}

BOOST_AUTO_TEST_CASE(a_detected_target_is_kept_in_the_wider_cone) {
  SightTest world(sight_with("lose_range: 12, lose_fov: 180"));
  BOOST_TEST(world.verdict({11}) == "range");
  BOOST_TEST(world.verdict({10}) == "sees");
  BOOST_TEST(world.verdict({0, 0, 12}) == "sees");
  BOOST_TEST(world.verdict({0, 0, 12.001}) == "range");
  BOOST_TEST(world.verdict({0, 0, 5}) == "angle");
}

BOOST_AUTO_TEST_CASE(lose_while_seen_widens_the_cone_before_the_detection) {
  for (const auto& [when, wanted] :
       {std::pair("lose_while: detected", "range"), {"lose_while: seen", "sees"}}) {
    SightTest world(sight_with(std::string("lose_range: 12, ") + when) + "acquire: {delay: 9s}");
    BOOST_TEST(world.verdict({10}) == "sees");
    BOOST_TEST(world.verdict({11}) == wanted, when);
  }
}

BOOST_AUTO_TEST_CASE(a_verdict_is_held_between_samples) {
  SightTest world(sight_with("interval: 0.21s"));  // Three ticks.
  world.on(1).move(the_thief, in_view);
  world.on(4).move(the_thief, far_behind);
  world.on(7).move(the_thief, in_view);  // Wholly between two samples.
  world.on(9).move(the_thief, far_behind);
  BOOST_TEST(world.after(20).states() == "3 detected, 6 lost");
}

BOOST_AUTO_TEST_CASE(the_speed_gate_opens_at_one_speed_and_shuts_below_another) {
  SightTest world(sight_with("min_speed: 2, lose_speed: 1"));
  double x = 5;
  for (const auto& [speed, wanted] : {std::pair(0.0, "still"),
                                      {1.999, "still"},
                                      {2.0, "sees"},
                                      {1.0, "sees"},
                                      {0.999, "still"},
                                      {1.5, "still"}}) {
    x += speed / 10;
    BOOST_TEST(world.verdict({x}) == wanted, speed);
  }
}

BOOST_AUTO_TEST_CASE(alertness_is_that_of_the_start_of_the_tick) {
  SightTest world(sight_with("when: [suspicious, detected]") + "hearing: {range: 9}");
  const ActorId rival = world.add("rival", {-3});
  BOOST_TEST(world.verdict(in_view) == "inactive");
  world.noise({}, rival);
  BOOST_TEST(world.verdict(in_view) == "inactive");
  BOOST_TEST(world.verdict(in_view) == "sees");
}

BOOST_AUTO_TEST_CASE(the_gain_is_rounded_to_a_thousandth_after_each_factor) {
  SightTest world(sight_with(R"(gain: 1, gain_by_distance: [{distance: 0, factor: 0.0005}],
                                gain_by_light: [{light: 0, factor: 1000}])") +
                  "meter: {decay: 1}");
  world.on(0).move(the_thief, in_view);
  BOOST_TEST(world.after(9).meter() == 1);  // Rounded once, it would be 0.5.
}

BOOST_AUTO_TEST_CASE(smoke_conceals_only_from_beyond_its_reveal) {
  SightTest world(sight_with("los: none"));
  const Volume smoke{.kind = VolumeKind::smoke,
                     .min = Metres{1, 0, -1}.point(),
                     .max = Metres{2, 3, 1}.point(),
                     .layer = "smoke",
                     .reveal = metres(4)};
  world.simulation().set_volumes({&smoke, 1});
  BOOST_TEST(world.verdict({4}) == "sees");
  BOOST_TEST(world.verdict({4.001}) == "smoke");
}

}  // namespace sightline
