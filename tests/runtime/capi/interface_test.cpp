#include <boost/test/unit_test.hpp>
#include <cmath>
#include <cstring>
#include <stdexcept>

#include "runtime/capi/test_world.hpp"

using namespace sightline;

namespace {

constexpr const char* plain_guard = R"(
archetypes:
  guard:
    sight: {main: {range: 10, lose_range: 20, fov: 90, ignores: [glass]}}
    hearing: {range: 5, amount: 30}
    meter: {decay: 20}
  lookout:
    sight: {main: {range: 10, fov: 90}}
    alerts: {range: 50, expiry: 1s, delay: 0.2s}
  frog:
    sight: {main: {range: 10, fov: 90, min_speed: 1}}
  walker:
    hearing: {range: 5, propagation: navmesh}
)";

// A guard at the origin, who looks along +X at a thief 5 m off. There are 20 ticks a second.
struct Scene {
  explicit Scene(const sightline_level* level = nullptr) : world(plain_guard, level) {}

  TestWorld world;
  sightline_actor guard = world.add("guard", "guard", at(0));
  sightline_actor thief = world.add("thief", nullptr, at(5));
};

constexpr const char* spotted_at_once =
    "0 guard>thief sight;0 guard>thief state 0>4;0 guard>thief primary;";

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_pair_tells_what_is_known_and_how_old_it_is, Scene) {
  BOOST_TEST(world.run(3) == spotted_at_once);
  BOOST_TEST(world.pair(guard, thief).visible);
  world.move(thief, at(-5));
  BOOST_TEST(world.run(4) == "3 guard>thief sight off;3 guard>thief state 4>3;");

  const sightline_pair pair = world.pair(guard, thief);
  BOOST_TEST(pair.state == SIGHTLINE_STATE_LOST);
  BOOST_TEST(!pair.visible);
  BOOST_TEST(pair.meter == 96);  // Four ticks at 20 a second.
  BOOST_TEST(pair.last_known.at.x == 5);
  BOOST_TEST(pair.last_known.tick == 2);
  BOOST_TEST(pair.last_known.sense == SIGHTLINE_SENSE_SIGHT);
  BOOST_TEST(pair.age_ns == 200 * millisecond);
  BOOST_TEST(world.primary(guard) == thief);

  world.ok(sightline_report_noise(world, 0, thief, 1, nullptr));  // Late, so on the next tick.
  BOOST_TEST(world.run(16) == "7 guard>thief heard;");
  BOOST_TEST(world.pair(guard, thief).current_senses ==
             (SIGHTLINE_SENSE_SIGHT | SIGHTLINE_SENSE_HEARING));
  world.run();  // Tick 23 is more than the hold of 1 s after the last sighting.
  BOOST_TEST(world.pair(guard, thief).current_senses == SIGHTLINE_SENSE_HEARING);
}

BOOST_FIXTURE_TEST_CASE(positions_are_exact_to_the_micrometre_at_the_edge_of_the_world, Scene) {
  world.move(guard, at(99'980.000001));
  world.move(thief, at(99'990.000501));  // 10.0005 m is measured as 10.001.
  BOOST_TEST(world.run().empty());
  world.move(thief, at(99'990.0005));
  world.run();
  BOOST_TEST(world.pair(guard, thief).last_known.at.x == 99'990.0005);
}

BOOST_FIXTURE_TEST_CASE(a_stall_is_worked_off_in_bounded_calls, Scene) {
  BOOST_TEST(sightline_ticks_due(world) == 0);
  BOOST_TEST(sightline_run_tick(world) == SIGHTLINE_WRONG_TIME);
  world.ok(sightline_report_damage(world, 120 * millisecond, thief, guard));
  world.ok(sightline_set_clock(world, SIGHTLINE_SECOND - 1));
  BOOST_TEST(sightline_ticks_due(world) == 20);
  world.ok(sightline_run_frame(world, 8));
  BOOST_TEST(sightline_ticks_due(world) == 12);
  BOOST_TEST(sightline_next_tick_time(world) == 400 * millisecond);
  BOOST_TEST_REQUIRE(sightline_event_count(world) == 4U);
  BOOST_TEST(world.event(3).kind == SIGHTLINE_EVENT_DAMAGE);
  BOOST_TEST(world.event(3).tick == 3);
  world.ok(sightline_run_frame(world, INT64_MAX));
  BOOST_TEST(sightline_next_tick(world) == 20);
  BOOST_TEST(sightline_event_count(world) == 0U);
}

BOOST_FIXTURE_TEST_CASE(a_frame_measures_speed_between_its_clocks, Scene) {
  const sightline_actor frog = world.add("frog", "frog", at(0));
  const auto sees_after = [&](std::int64_t clock, double x) {
    world.move(thief, at(x));
    world.ok(sightline_set_clock(world, clock));
    world.ok(sightline_run_frame(world, 1));
    return world.pair(frog, thief).visible;
  };
  BOOST_TEST(!sees_after(0, 5));
  BOOST_TEST(!sees_after(90 * millisecond, 5.06));  // 1.2 m/s by the ticks' times, but truly 0.67.
  BOOST_TEST(sees_after(100 * millisecond, 5.07));
}

BOOST_AUTO_TEST_CASE(layers_and_doors_decide_what_blocks) {
  const Scene scene(walls({"glass", nullptr}).get());
  BOOST_TEST(scene.world.run().empty());
  scene.world.ok(sightline_set_object_present(scene.world, 1, false));
  BOOST_TEST(scene.world.run().starts_with("1 guard>thief sight;"));
  scene.world.ok(sightline_set_object_present(scene.world, 1, true));
  scene.world.run();
  BOOST_TEST(scene.world.event(0).why == SIGHTLINE_WHY_OCCLUDED);
}

BOOST_AUTO_TEST_CASE(an_object_blocks_where_it_was_last_put_and_a_snapshot_keeps_that) {
  const auto level = walls({nullptr});
  const Scene scene(level.get());
  const TestWorld& world = scene.world;
  const sightline_vec3 hinge{1, 0, 10};
  const auto sees_with = [&](const sightline_vec3& offset, double turn) {
    world.ok(sightline_set_object_pose(world, 0, &offset, turn, &hinge));
    world.run();
    const TestWorld restored(plain_guard, level.get());
    restored.ok(restored.restore(world.save()));
    BOOST_TEST(restored.run().empty());
    return world.pair(scene.guard, scene.thief).last_known.tick == sightline_next_tick(world) - 1;
  };
  BOOST_TEST(sees_with({0, 1.700001, 0}, 0));
  BOOST_TEST(!sees_with({0, 1.7, 0}, 0));
  BOOST_TEST(sees_with({0, -1.300001, 0}, 0));
  BOOST_TEST(!sees_with({}, 0));
  // The wall crosses the line at x = 1 + 10 tan(turn), which is the thief's 5 at 21.801 degrees.
  BOOST_TEST(sees_with({}, 21.802));
  BOOST_TEST(!sees_with({}, 21.801));
  BOOST_TEST(sees_with({}, -21.801));

  const std::string before = world.save();
  const sightline_vec3 far{1e6, 0, 0};
  BOOST_TEST(sightline_set_object_pose(world, 1, &hinge, 0, &hinge) == SIGHTLINE_BAD_ARGUMENT);
  BOOST_TEST(sightline_set_object_pose(world, 0, &far, 0, &hinge) == SIGHTLINE_BAD_ARGUMENT);
  BOOST_TEST(sightline_set_object_pose(world, 0, &hinge, 1e99, &hinge) == SIGHTLINE_BAD_ARGUMENT);
  BOOST_TEST(sightline_set_object_pose(world, 0, &hinge, 0, nullptr) == SIGHTLINE_BAD_ARGUMENT);
  BOOST_TEST((world.save() == before));
}

BOOST_FIXTURE_TEST_CASE(the_games_ray_is_asked_even_when_nobody_moves, Scene) {
  struct Game {
    sightline_world* world;
    bool blocked = true;
  } game{world};
  const auto ray = [](void* data, const sightline_vec3* from, const sightline_vec3* to,
                      const char* const* layers, std::size_t count) {
    const Game& asked = *static_cast<Game*>(data);
    BOOST_TEST((from->x == 0 && from->y == 1.7 && to->x == 5));
    BOOST_TEST((count == 1 && std::strcmp(layers[0], "glass") == 0));
    BOOST_TEST(sightline_run_frame(asked.world, 1) == SIGHTLINE_WRONG_TIME);
    return asked.blocked;
  };
  world.run(2);
  world.ok(sightline_set_ray_callback(world, ray, &game));
  BOOST_TEST(world.run(2).starts_with("2 guard>thief sight off;"));
  game.blocked = false;
  BOOST_TEST(world.run().starts_with("4 guard>thief sight;"));
  game.blocked = true;
  BOOST_TEST(world.restore(world.save()) == SIGHTLINE_OK);
  BOOST_TEST(world.run().starts_with("5 guard>thief sight off;"));
  world.ok(sightline_set_ray_callback(world, nullptr, nullptr));
  BOOST_TEST(world.run().starts_with("6 guard>thief sight;"));
}

BOOST_FIXTURE_TEST_CASE(a_ray_that_throws_breaks_the_world_until_it_is_restored, Scene) {
  const std::string saved = world.save();
  const auto ray = [](void*, const sightline_vec3*, const sightline_vec3*, const char* const*,
                      std::size_t) -> bool { throw std::logic_error("no physics"); };
  world.ok(sightline_set_ray_callback(world, ray, nullptr));
  world.advance_to_next_tick();
  BOOST_TEST(sightline_run_tick(world) == SIGHTLINE_BROKEN);
  BOOST_TEST(sightline_last_error(world) == "no physics");
  BOOST_TEST(sightline_remove_actor(world, thief) == SIGHTLINE_BROKEN);
  BOOST_TEST(sightline_ticks_due(world) == 0);
  world.ok(world.restore(saved));
  world.ok(sightline_set_ray_callback(world, nullptr, nullptr));
  BOOST_TEST(world.run() == spotted_at_once);
}

BOOST_FIXTURE_TEST_CASE(a_removed_actor_leaves_nothing_but_a_change_of_primary, Scene) {
  world.ok(sightline_report_noise(world, 100 * millisecond, thief, 1, nullptr));
  world.ok(sightline_report_damage(world, 100 * millisecond, thief, guard));
  world.run();
  world.ok(sightline_remove_actor(world, thief));
  BOOST_TEST(world.event(0).target == thief);
  BOOST_TEST(world.primary(guard) == SIGHTLINE_NOBODY);
  BOOST_TEST(sightline_find_actor(world, "thief") == SIGHTLINE_NOBODY);
  BOOST_TEST(world.run() == "1 guard>- primary;");

  const sightline_actor successor = world.add("thief", nullptr, at(4));
  BOOST_TEST(sightline_find_actor(world, "thief") == successor);
  BOOST_TEST(sightline_actor_name(world, thief) == nullptr);
  BOOST_TEST(sightline_remove_actor(world, thief) == SIGHTLINE_UNKNOWN_ACTOR);
  BOOST_TEST(world.run(3) == "2 guard>thief sight;2 guard>thief state 0>4;2 guard>thief primary;");
}

BOOST_FIXTURE_TEST_CASE(an_alert_outlives_its_sender_but_not_its_target, Scene) {
  world.move(guard, at(0, 0, 180));
  const sightline_actor lookout = world.add("lookout", "lookout", at(0));
  world.run();
  const std::string on_its_way = world.save();
  world.ok(sightline_remove_actor(world, lookout));
  world.run();
  world.add("newcomer", nullptr, at(500));
  BOOST_TEST(world.run(3) == "4 guard>thief alert;4 guard>thief state 0>2;4 guard>thief primary;");
  BOOST_TEST(world.event(0).origin == lookout);
  BOOST_TEST(world.run(16).starts_with("20 guard>thief expired;"));
  BOOST_TEST(world.event(0).origin == lookout);

  world.ok(world.restore(on_its_way));
  world.ok(sightline_remove_actor(world, thief));
  BOOST_TEST(world.run(10) == "1 lookout>- primary;");
}

BOOST_FIXTURE_TEST_CASE(forgetting_is_at_once_and_the_next_tick_reports_it, Scene) {
  const sightline_actor rogue = world.add("rogue", nullptr, at(6));
  world.run();
  world.move(thief, at(15));  // Seen only while detected.
  BOOST_TEST(world.run(2) == "1 guard>rogue primary;");
  world.ok(sightline_forget(world, guard, SIGHTLINE_NOBODY));
  const sightline_pair pair = world.pair(guard, rogue);
  BOOST_TEST(pair.state == SIGHTLINE_STATE_FORGOTTEN);
  BOOST_TEST((pair.meter == 0 && pair.current_senses == 0 && pair.last_known.sense == 0));
  BOOST_TEST(world.primary(guard) == SIGHTLINE_NOBODY);
  BOOST_TEST(world.run(2) ==
             "3 guard>rogue state 4>1;3 guard>rogue state 1>4;"
             "3 guard>thief sight off;3 guard>thief state 4>1;");

  world.move(rogue, at(-6));
  world.run();
  world.ok(sightline_forget(world, guard, rogue));
  world.ok(sightline_forget(world, guard, rogue));
  BOOST_TEST(world.run(2) == "6 guard>rogue state 3>1;6 guard>- primary;");
}

BOOST_FIXTURE_TEST_CASE(bad_arguments_are_refused_and_change_nothing, Scene) {
  world.run();
  world.ok(sightline_set_clock(world, 60 * millisecond));
  const std::string before = world.save();
  const auto refused = [&](sightline_status status, const std::string& cause,
                           sightline_status wanted = SIGHTLINE_BAD_ARGUMENT) {
    const std::string message = sightline_last_error(world);
    BOOST_TEST((status == wanted && message.find(cause) != std::string::npos), message);
    BOOST_TEST((world.save() == before), cause);
  };
  const auto add = [&](const char* name, const char* archetype, const char* team = nullptr,
                       sightline_body body = {}, sightline_pose pose = {}) {
    sightline_actor id = SIGHTLINE_NOBODY;
    return sightline_add_actor(world, name, archetype, team, &body, &pose, &id);
  };
  refused(add(nullptr, nullptr), "name is NULL");
  refused(add("", nullptr), "name is empty");
  refused(add("thief", nullptr), "already named 'thief'");
  refused(add("a", "gaurd"), "no archetype 'gaurd'; it has: frog, guard, lookout, walker");
  refused(add("a", "walker"), "needs a navmesh");
  refused(add("a", nullptr, ""), "team is empty");
  refused(add("a", nullptr, nullptr, {1, -1}), "radius must lie between 0 and 1000");
  refused(add("a", nullptr, nullptr, {1, 1, nullptr, 1}), "points is NULL");
  refused(add("a", nullptr, nullptr, {1, 1, nullptr, SIZE_MAX}), "point_count");
  for (const double bad : {double{NAN}, HUGE_VAL, -HUGE_VAL, 1e300, -1.1e8}) {
    const sightline_pose far = at(0, bad);
    const sightline_pose dizzy = at(1, 0, bad);
    refused(add("a", nullptr, nullptr, {}, far), "between -100000 and 100000");
    refused(add("a", nullptr, nullptr, {bad}), "eye");
    refused(sightline_set_pose(world, thief, &dizzy), "facing");
    refused(sightline_report_noise(world, 0, thief, bad, nullptr), "loudness");
    refused(sightline_report_noise(world, 0, thief, 1, &far.feet), "coordinate of a noise");
  }
  refused(sightline_set_pose(world, thief, nullptr), "pose is NULL");
  refused(sightline_report_noise(world, -1, thief, 1, nullptr), "time_ns");
  refused(sightline_report_damage(world, INT64_MAX, thief, guard), "time_ns");
  refused(sightline_set_clock(world, 59 * millisecond), "must not go back");
  refused(sightline_set_clock(world, INT64_MAX), "clock_ns");
  refused(sightline_run_frame(world, -1), "max_ticks");
  refused(sightline_set_object_present(world, 0, true), "no object 0");
  refused(sightline_forget(world, thief, guard), "'thief' has no archetype");
  for (const sightline_actor id : {SIGHTLINE_NOBODY, thief + 1, guard + 1, UINT64_MAX}) {
    refused(sightline_report_damage(world, 0, thief, id), "victim", SIGHTLINE_UNKNOWN_ACTOR);
    refused(sightline_remove_actor(world, id), "no living actor", SIGHTLINE_UNKNOWN_ACTOR);
  }
  sightline_event event;
  refused(sightline_get_event(world, 3, &event, sizeof event), "no event 3");
  refused(sightline_get_event(world, 0, &event, sizeof(void*)), "size");
  refused(sightline_get_pair(world, guard, thief, nullptr, sizeof(sightline_pair)), "NULL");
  refused(sightline_get_primary(world, guard, nullptr), "NULL");
  refused(sightline_save(world, nullptr, nullptr), "NULL");
  refused(sightline_restore(world, nullptr, 1), "NULL");
  BOOST_TEST(sightline_run_tick(nullptr) == SIGHTLINE_BAD_ARGUMENT);
  BOOST_TEST(sightline_ticks_due(nullptr) == 0);
}

BOOST_FIXTURE_TEST_CASE(a_struct_of_a_later_release_is_filled_up_with_zeros, Scene) {
  world.run();
  struct {
    sightline_pair pair;
    std::int64_t added_later = -1;
  } grown;
  world.ok(sightline_get_pair(world, guard, thief, &grown.pair, sizeof grown));
  BOOST_TEST((grown.pair.meter == 100 && grown.added_later == 0));
}

BOOST_AUTO_TEST_CASE(faulty_resources_give_a_message_and_no_handle) {
  sightline_error error;
  sightline_policy* loaded = nullptr;
  const std::string typo = "archetypes:\n  guard: {tuch: true}";
  BOOST_TEST(sightline_load_policy(typo.data(), typo.size(), "a.yaml", &loaded, &error) ==
             SIGHTLINE_BAD_DATA);
  BOOST_TEST(std::string(error.message).starts_with("a.yaml:2:11: "), error.message);
  BOOST_TEST(sightline_load_policy(nullptr, 0, nullptr, &loaded, nullptr) == SIGHTLINE_BAD_DATA);
  BOOST_TEST(sightline_load_policy("", 0, nullptr, nullptr, nullptr) == SIGHTLINE_BAD_ARGUMENT);

  std::string long_name;
  while (long_name.size() < sizeof error.message) long_name += "é";
  sightline_navmesh* navmesh = nullptr;
  BOOST_TEST(sightline_load_navmesh("junk", 4, long_name.c_str(), &navmesh, &error) ==
             SIGHTLINE_BAD_DATA);
  BOOST_TEST(std::strlen(error.message) == sizeof error.message - 2);  // No half letter.

  const sightline_vec3 vertex{};
  const std::uint32_t indices[] = {0, 0, 1};
  const sightline_object objects[] = {{}, {nullptr, &vertex, 1, indices, 1}};
  sightline_level* level = nullptr;
  BOOST_TEST(sightline_create_level(objects, 2, &level, &error) == SIGHTLINE_BAD_ARGUMENT);
  BOOST_TEST(error.message == "object 1: indices[2] is not below vertex_count");

  sightline_world* world = nullptr;
  BOOST_TEST(sightline_create_world(nullptr, level, navmesh, &world, &error) ==
             SIGHTLINE_BAD_ARGUMENT);
  BOOST_TEST((!loaded && !navmesh && !level && !world));
}

BOOST_AUTO_TEST_CASE(worlds_that_share_a_level_have_their_own_doors) {
  const Owned<sightline_level> level = walls({nullptr});
  const Scene open(level.get());
  const Scene shut(level.get());
  open.world.ok(sightline_set_object_present(open.world, 0, false));
  BOOST_TEST(open.world.run() == spotted_at_once);
  BOOST_TEST(shut.world.run().empty());
}
