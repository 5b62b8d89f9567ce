#include <boost/test/unit_test.hpp>
#include <set>

#include "harness/platform/files.hpp"
#include "runtime/behavior/body/footwork.hpp"
#include "runtime/behavior/body/position_query.hpp"
#include "support/mset_writer.hpp"
#include "support/navmesh_checks.hpp"
#include "support/navmesh_points.hpp"

namespace sightline {
namespace {

Point ground(double x, double z) {
  return spot(x, 0, z);
}

// From 0 to 20 m each way, without the block from (8, 4) to (12, 16). It floats, as baked ones do.
Navmesh yard() {
  return NavProbe(mset_of({{rectangle(0, 0, 8, 20, 0.25)},
                           {rectangle(12, 0, 20, 20, 0.25)},
                           {rectangle(8, 0, 12, 4, 0.25)},
                           {rectangle(8, 16, 12, 20, 0.25)},
                           {rectangle(30, 0, 34, 4, 0.25)}}))
      .navmesh;
}

// At 3 m/s and 20 ticks a second, a stride is 0.15 m and a tick's turn 18 degrees.
struct Mover {
  TickRate rate;
  MovementSettings movement;
  FootworkPresets presets;
  MoveState move;
  FootworkState footwork;
  Terrain terrain;
  Random random{1};
  Pose pose;
  Ticks tick;

  WalkStatus step_to(Point goal, Micrometres stop_within = {}) {
    return walk(movement, move, pose, {goal, movement.speed, stop_within, {}}, terrain, rate);
  }
  int ticks_to(Point goal, Micrometres stop_within = {}) {
    int ticks = 1;
    while (ticks < 10'000 && step_to(goal, stop_within) == WalkStatus::walking) ++ticks;
    return ticks;
  }
  void fight(const FootworkSettings& settings, FightOrder order, int ticks) {
    order.speed = movement.speed;
    for (; ticks > 0; --ticks, tick += Ticks{1}) {
      const Point before = pose.feet;
      step_in_fight(settings, movement, footwork, move, pose, order, terrain, random, {rate, tick});
      BOOST_REQUIRE(within(before, pose.feet, stride(movement.speed, rate)));
    }
  }
  bool stands_at(double x, double z) const { return within(pose.feet, ground(x, z), {}); }
  std::int64_t millimetres_from(Point point) const { return distance(pose.feet, point).count; }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(walking, Mover)

BOOST_AUTO_TEST_CASE(a_walk_takes_its_length_over_its_speed_at_any_tick_rate) {
  for (const std::int64_t per_second : {7, 20, 144}) {
    rate = {per_second};
    pose = {};
    BOOST_TEST(ticks_to(ground(9, 12)) == 5 * per_second);
    BOOST_TEST((pose == Pose{ground(9, 12), {53'130}, {}}));
  }
}

BOOST_AUTO_TEST_CASE(it_turns_the_shorter_way_while_it_walks) {
  step_to(ground(0, -9));
  BOOST_TEST((pose == Pose{ground(0, -0.15), {342'000}, {}}));
  BOOST_TEST(!turn_to(movement, pose, {162'000}, rate));
  BOOST_TEST(pose.facing.count == 0);
  BOOST_TEST(turn_towards(movement, pose, pose.feet, rate));
}

BOOST_AUTO_TEST_CASE(it_rounds_a_block_and_keeps_its_feet_on_the_floor) {
  const Navmesh navmesh = yard();
  terrain.navmesh = &navmesh;
  pose.feet = ground(5, 8);
  BOOST_TEST(ticks_to(ground(15, 8), metres(5)) == 60);  // 5 + 4 m.
  BOOST_TEST(stands_at(12, 4));
  BOOST_TEST(ticks_to(ground(15, 8)) == 34);
  BOOST_TEST((pose.feet == ground(15, 8)));
  for (const Point nowhere : {ground(32, 2), ground(10, 10)}) {
    BOOST_TEST((step_to(nowhere) == WalkStatus::blocked));
    BOOST_TEST(stands_at(15, 8));
  }
}

BOOST_AUTO_TEST_CASE(in_a_baked_level_every_step_is_on_the_surface) {
  const Navmesh navmesh =
      NavProbe(read_file(SIGHTLINE_SOURCE_DIR "/scenarios/levels/keep.navmesh", mebibyte)).navmesh;
  terrain.navmesh = &navmesh;
  const auto require_on_surface = [&] {
    const Point floor = navmesh.locate(pose.feet).value().at;
    BOOST_REQUIRE(within(floor, pose.feet, {20'000}));
  };
  int climbs = 0;
  for (int trip = 0; trip < 100; ++trip) {
    const NavLocation from = navmesh.locate(awkward_point_on(navmesh, random)).value();
    const NavLocation to = navmesh.locate(awkward_point_on(navmesh, random)).value();
    const auto length = navmesh.path_length(from, to, metres(1000), terrain.scratch);
    if (!length) continue;
    pose.feet = from.at;
    std::int64_t strides = 1;
    for (; step_to(to.at) == WalkStatus::walking; ++strides) require_on_surface();
    BOOST_TEST(strides == std::max<std::int64_t>(1, divide_up<std::int64_t>(length->count, 150)));
    BOOST_TEST((pose.feet == to.at));
    climbs += to.at.y > from.at.y + million ? 1 : 0;
    const Point way = offset_along({random.between(0, 359'999)}, {150'000});
    for (int step = 0; step < 40 && steer(move, pose, way, terrain); ++step) require_on_surface();
  }
  BOOST_TEST(climbs > 5);
}

BOOST_AUTO_TEST_CASE(a_goal_that_shifts_a_little_is_still_reached_and_a_push_is_noticed) {
  step_to(ground(3, 0));
  step_to(ground(3, 0.4));
  BOOST_TEST(stands_at(0.3, 0));
  ticks_to(ground(3, 0.4));
  BOOST_TEST(stands_at(3, 0.4));
  pose.feet = ground(3, 3.4);
  BOOST_TEST(ticks_to(ground(3, 0.4)) == 20);
}

BOOST_AUTO_TEST_CASE(steering_slides_along_walls_and_stays_in_the_world) {
  pose.feet = {max_coordinate.count, 0, 0};
  BOOST_TEST(!steer(move, pose, ground(1, 0), terrain));
  const Navmesh navmesh = yard();
  terrain.navmesh = &navmesh;
  pose.feet = ground(8, 8);
  BOOST_TEST(steer(move, pose, ground(0.1, 0.1), terrain));
  BOOST_TEST(!steer(move, pose, ground(0.1, 0), terrain));
  BOOST_TEST((pose.feet == ground(8, 8.1)));
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_FIXTURE_TEST_SUITE(fighting, Mover)

BOOST_AUTO_TEST_CASE(an_attacker_closes_in_strafes_and_rests) {
  pose.feet = ground(10, 0);
  fight(presets.attacker, {}, 40);
  BOOST_TEST(stands_at(4, 0));
  fight(presets.attacker, {}, 59);
  const Point last_but_one = pose.feet;
  fight(presets.attacker, {}, 1);
  BOOST_TEST(millimetres_from(last_but_one) == 75);
  BOOST_TEST(millimetres_from({}) == 3000);
  const Pose resting = pose;
  BOOST_TEST((resting.facing == bearing_to(pose.feet, {})));
  fight(presets.attacker, {}, 40);
  BOOST_TEST((pose == resting));
  fight(presets.attacker, {}, 1);
  BOOST_TEST(millimetres_from(resting.feet) == 75);
}

BOOST_AUTO_TEST_CASE(threat_flips_the_strafe_once) {
  pose.feet = ground(3, 0);
  fight(presets.attacker, {}, 10);
  BOOST_TEST(millimetres_from(ground(3, 0)) > 700);
  fight(presets.attacker, {.threatened = true}, 10);
  BOOST_TEST(stands_at(3, 0));
}

BOOST_AUTO_TEST_CASE(each_preset_keeps_its_distance) {
  fight(presets[FootworkPreset::coward], {}, 100);
  BOOST_TEST(stands_at(-8, 0));
  fight(presets[FootworkPreset::coward], {.target = ground(50, 0)}, 10);
  BOOST_TEST(stands_at(-8, 0));
  fight(presets[FootworkPreset::waiter], {}, 60);
  BOOST_TEST(millimetres_from({}) == 6000);
}

BOOST_AUTO_TEST_CASE(a_flanker_takes_the_nearer_side_of_a_facing_that_it_knows) {
  pose.feet = ground(2.4, -1.8);
  fight(presets.flanker, {}, 20);
  BOOST_TEST(stands_at(2.4, -1.8));
  fight(presets.flanker, {.target_facing = Millidegrees{}}, 40);
  BOOST_TEST(stands_at(0, -3));
}

BOOST_AUTO_TEST_CASE(it_makes_half_the_room_that_it_lacks) {
  pose.feet = ground(3, 0);
  const std::array friends{ground(3, 0.8), ground(3, -1), spot(3, 3, -0.5)};
  fight(presets.flanker, {.friends = friends}, 1);
  BOOST_TEST(stands_at(3, -0.1));
}

BOOST_AUTO_TEST_CASE(a_near_target_behind_a_block_is_walked_to) {
  const Navmesh navmesh = yard();
  terrain.navmesh = &navmesh;
  pose.feet = ground(8, 7);
  fight(presets.flanker, {.target = ground(12, 7)}, 100);
  BOOST_TEST(pose.feet.x == 12 * million);
  BOOST_TEST(millimetres_from(ground(12, 7)) == 2950);  // 47 strides: 3 + 4 + 0.05 m.
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_FIXTURE_TEST_SUITE(position_queries, Mover)

BOOST_AUTO_TEST_CASE(cover_is_the_shortest_walk_out_of_sight) {
  const Navmesh navmesh = yard();
  terrain.navmesh = &navmesh;
  const QueryOrder order{ground(7, 5), ground(1, 5), {}, metres(2)};
  const auto cover = [&] {
    return find_position(preset_query(QueryPreset::cover), order, terrain, random);
  };
  BOOST_TEST(!cover());
  // (12, 5) is nearest in a straight line, but a longer walk.
  terrain.blocks = [](Point, Point to) { return to.x >= 12 * million && to.y == 2 * million; };
  BOOST_TEST((cover() == ground(12, 4)));
}

BOOST_AUTO_TEST_CASE(a_flank_is_abeam_and_a_retreat_straight_back) {
  const QueryOrder order{ground(4, 1), {}, Millidegrees{}, metres(2)};
  BOOST_TEST(
      (find_position(preset_query(QueryPreset::flank), order, terrain, random) == ground(0, 3)));
  BOOST_TEST((find_position(preset_query(QueryPreset::retreat), {ground(0, 4), {}, {}, {}}, terrain,
                            random) == ground(0, 14)));
}

BOOST_AUTO_TEST_CASE(a_search_spreads_over_reachable_floor) {
  const Navmesh navmesh = yard();
  terrain.navmesh = &navmesh;
  std::set<Point> found;
  for (int i = 0; i < 40; ++i) {
    const Point at = find_position(preset_query(QueryPreset::search),
                                   {ground(20, 2), ground(24, 2), {}, {}}, terrain, random)
                         .value();
    BOOST_TEST(
        (at.x <= 20 * million && at != ground(20, 2) && within(at, ground(24, 2), metres(8))));
    found.insert(at);
  }
  BOOST_TEST(found.size() > 4U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
