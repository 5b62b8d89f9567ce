#include <boost/test/unit_test.hpp>
#include <cmath>
#include <set>

#include "harness/platform/files.hpp"
#include "runtime/capi/allocations.hpp"
#include "runtime/capi/test_world.hpp"
#include "runtime/core/units.hpp"

using namespace sightline;

namespace {

constexpr const char* memory_policy = R"(
archetypes:
  guard:
    sight:
      main: {range: 9, lose_range: 11, fov: 100, gain: 200, ignores: [glass]}
      motion: {range: 6, fov: 360, min_speed: 1, interval: 0.1s, los: navmesh, gain: 50}
    hearing: {range: 8, amount: 40, muffle: 0.5, propagation: navmesh}
    touch: true
    meter: {decay: 100}
    memory: {suspicious: 0.5s, lost: 0.5s}
    alerts: {range: 8, expiry: 0.5s, repeat: 0.5s, hops: 2}
)";

Owned<sightline_navmesh> navmesh_of_the_keep() {
  const std::string bytes =
      read_file(SIGHTLINE_SOURCE_DIR "/scenarios/levels/keep.navmesh", million);
  sightline_navmesh* navmesh = nullptr;
  BOOST_TEST_REQUIRE(sightline_load_navmesh(bytes.data(), bytes.size(), nullptr, &navmesh,
                                            nullptr) == SIGHTLINE_OK);
  return {navmesh, sightline_destroy_navmesh};
}

// Guards and thieves who walk circles, each at its own pace, make noises and trade blows.
struct Crowd {
  static constexpr int lap = 120;  // Ticks.
  static constexpr std::size_t size = 40;

  Crowd() {
    for (std::size_t index = 0; index < size; ++index) {
      actors.push_back(world.add(std::to_string(index), index % 4 > 0 ? "guard" : nullptr, {}));
    }
  }

  void run_tick() {
    const std::int64_t tick = sightline_next_tick(world);
    const std::int64_t now = sightline_next_tick_time(world);
    for (std::size_t index = 0; index < size; ++index) {
      const auto number = static_cast<double>(index);
      const double pace = (index % 2 > 0 ? 1 : -1) / (lap + number);
      const double turn = pace * static_cast<double>(tick) + number / 7;
      world.move(actors[index],
                 at(number / 2 + 3 * std::cos(2 * M_PI * turn),
                    std::fmod(number * 5, 14) + 3 * std::sin(2 * M_PI * turn), 360 * turn + 90));
    }
    const sightline_actor thief = actors[tick * 4 % size];
    if (tick % 3 == 0) world.ok(sightline_report_noise(world, now, thief, 1, nullptr));
    if (tick % 30 == 0) world.ok(sightline_report_damage(world, now, thief, actors[1]));
    world.ok(sightline_set_object_present(world, 1, tick % lap < lap / 2));
    world.ok(sightline_set_clock(world, now));
    world.ok(sightline_run_frame(world, 1));
    for (std::size_t index = 0; index < sightline_event_count(world); ++index) {
      kinds_seen |= 1U << world.event(index).kind;
    }
    world.pair(actors[1], thief);
    world.primary(actors[1]);
  }

  TestWorld world{policy_from(memory_policy).get(), walls({"glass", nullptr}).get(),
                  navmesh_of_the_keep().get()};
  std::vector<sightline_actor> actors;
  unsigned kinds_seen = 0;
};

}  // namespace

BOOST_AUTO_TEST_CASE(a_steady_tick_allocates_nothing) {
  const auto ray = [](void*, const sightline_vec3* from, const sightline_vec3* to,
                      const char* const*, std::size_t) { return (from->z < 5) != (to->z < 5); };
  for (const bool with_ray : {false, true}) {
    Crowd crowd;
    if (with_ray) crowd.world.ok(sightline_set_ray_callback(crowd.world, ray, nullptr));
    const std::int64_t cold = allocations.made;
    for (int tick = 0; tick < Crowd::lap; ++tick) crowd.run_tick();
    const std::int64_t warm = allocations.made;
    crowd.kinds_seen = 0;
    for (int tick = 0; tick < 4 * Crowd::lap; ++tick) crowd.run_tick();
    const std::int64_t steady = allocations.made - warm;
    BOOST_TEST(steady == 0);
    BOOST_TEST(warm > cold);
    BOOST_TEST(crowd.kinds_seen == 0b111111110U);
  }
}

BOOST_FIXTURE_TEST_CASE(memory_follows_the_living_and_not_all_who_ever_lived, Crowd) {
  std::vector<sightline_actor> visitors(4);
  const auto blocks_after = [&](int laps) {
    for (int tick = 0; tick < laps * lap; ++tick) {
      for (sightline_actor& visitor : visitors) {
        if (visitor != SIGHTLINE_NOBODY) world.ok(sightline_remove_actor(world, visitor));
        const std::string name = "visitor " + std::to_string(allocations.made);
        visitor = world.add(name, "guard", at(5, 5), name.c_str());
      }
      run_tick();
    }
    return allocations.made - allocations.freed;
  };
  const std::int64_t early = blocks_after(1);
  // A leak would be at least a block for each of 960 visitors.
  BOOST_TEST(blocks_after(2) - early < 300);
}

BOOST_AUTO_TEST_CASE(running_out_of_memory_anywhere_is_reported_and_can_be_undone) {
  const TestWorld world("archetypes: {guard: {sight: {main: {range: 9, fov: 90}}}}");
  world.add("guard", "guard", at(0));
  world.advance_to_next_tick();
  const std::string saved = world.save();
  const sightline_pose pose = at(5);
  int failures = 0;
  for (;; ++failures) {
    allocations.fails_at = allocations.made + failures;
    sightline_actor id = SIGHTLINE_NOBODY;
    sightline_status status = world.restore(saved);
    if (status == SIGHTLINE_OK)
      status = sightline_add_actor(world, "thief", {}, {}, {}, &pose, &id);
    if (status == SIGHTLINE_OK) status = sightline_run_tick(world);
    allocations.fails_at = -1;
    if (status == SIGHTLINE_OK) break;
    BOOST_TEST_REQUIRE(status == SIGHTLINE_OUT_OF_MEMORY);
  }
  BOOST_TEST(failures > 10);
  BOOST_TEST(sightline_event_count(world) == 3U);
}
