// What a game with many actors uses: its own job system, the stagger and mass removal.
#include <array>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "runtime/capi/test_world.hpp"

namespace sightline {
namespace {

constexpr const char* square_policy = R"(
archetypes:
  guard:
    sight: {main: {range: 9, fov: 100, interval: 0.2s, ignores: [glass]}}
    alerts: {range: 8, expiry: 1s}
    memory: {lost: 0.5s}
)";

// Guards and thieves who walk circles on a square.
struct Square : TestWorld {
  Square() : TestWorld(square_policy) {
    for (int index = 0; index < 60; ++index) {
      actors.push_back(add(std::to_string(index), index % 3 > 0 ? "guard" : nullptr, {}));
    }
  }

  std::string walk(int ticks) const {
    std::string events;
    for (int left = ticks; left > 0; --left) {
      for (std::size_t index = 0; index < actors.size(); ++index) {
        const auto number = static_cast<double>(index);
        const double turn = static_cast<double>(sightline_next_tick(*this)) / 9 + number;
        move(actors[index], at(number / 2 + 4 * std::cos(turn),
                               std::fmod(number * 7, 30) + 4 * std::sin(turn), 40 * turn));
      }
      run();
      events += events_in_full();
    }
    return events;
  }

  std::vector<sightline_actor> actors;
};

void on_two_threads(void* calls, sightline_task task, void* context, std::size_t count) {
  ++*static_cast<int*>(calls);
  const auto every_other = [=](std::size_t first) {
    for (std::size_t index = first; index < count; index += 2) task(context, count - 1 - index);
  };
  std::thread other(every_other, 1);
  every_other(0);
  other.join();
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_games_job_system_changes_no_event) {
  const auto ray = [](void*, const sightline_vec3* from, const sightline_vec3* to,
                      const char* const* ignored, std::size_t count) {
    return count == 1 && ignored[0] == std::string("glass") && (from->z < 15) != (to->z < 15);
  };
  const Square alone;
  const Square shared;
  int calls = 0;
  alone.ok(sightline_set_ray_callback(alone, ray, nullptr));
  shared.ok(sightline_set_ray_callback(shared, ray, nullptr));
  shared.ok(sightline_set_job_system(shared, 2, on_two_threads, &calls));
  const std::string wanted = alone.walk(40);
  BOOST_TEST(wanted.size() > 1000U);
  BOOST_CHECK(shared.walk(40) == wanted);
  BOOST_TEST(calls >= 40);

  calls = 0;
  shared.ok(sightline_set_job_system(shared, 0, nullptr, nullptr));
  BOOST_CHECK(shared.walk(5) == alone.walk(5));
  BOOST_TEST(calls == 0);
  BOOST_TEST(sightline_set_job_system(shared, 0, on_two_threads, &calls) == SIGHTLINE_BAD_ARGUMENT);
  BOOST_TEST(sightline_set_job_system(shared, 257, on_two_threads, &calls) ==
             SIGHTLINE_BAD_ARGUMENT);
}

BOOST_AUTO_TEST_CASE(a_job_that_is_skipped_or_throws_breaks_the_world) {
  const Square skipping;
  const auto all_but_the_first = [](void*, sightline_task task, void* context, std::size_t count) {
    for (std::size_t index = 1; index < count; ++index) task(context, index);
  };
  skipping.ok(sightline_set_job_system(skipping, 2, all_but_the_first, nullptr));
  skipping.advance_to_next_tick();
  BOOST_TEST(sightline_run_tick(skipping) == SIGHTLINE_BROKEN);
  BOOST_TEST(sightline_last_error(skipping) ==
             "the job system did not run each task once before it returned");

  const Square throwing;
  int calls = 0;
  const auto ray = [](void*, const sightline_vec3*, const sightline_vec3*, const char* const*,
                      std::size_t) -> bool { throw std::runtime_error("no physics"); };
  throwing.ok(sightline_set_ray_callback(throwing, ray, nullptr));
  throwing.ok(sightline_set_job_system(throwing, 2, on_two_threads, &calls));
  throwing.advance_to_next_tick();
  BOOST_TEST(sightline_run_tick(throwing) == SIGHTLINE_BROKEN);
  BOOST_TEST(sightline_last_error(throwing) == "no physics");
}

BOOST_AUTO_TEST_CASE(the_stagger_goes_by_name_and_outlasts_a_snapshot) {
  // FNV-1a of "a", "b", "c" and "d" ends in the digits c, 5, 2 and 3: 0, 1, 2 and 3 modulo 4.
  const std::array names{"a", "d", "c", "b"};
  const TestWorld world(square_policy);
  const TestWorld later(square_policy);
  std::vector<sightline_actor> guards{world.add(names[0], "guard", at(0)),
                                      world.add(names[1], "guard", at(0))};
  world.ok(sightline_set_stagger(world, true));
  for (const char* name : {names[2], names[3]}) guards.push_back(world.add(name, "guard", at(0)));
  const sightline_actor thief = world.add("thief", nullptr, at(5));
  world.run();
  BOOST_TEST(sightline_set_stagger(world, false) == SIGHTLINE_WRONG_TIME);
  later.ok(later.restore(world.save()));
  for (std::size_t tick = 0; tick < guards.size(); ++tick, later.run()) {
    for (std::size_t guard = 0; guard < guards.size(); ++guard) {
      BOOST_TEST(later.pair(guards[guard], thief).visible == (guard <= tick));
    }
  }
}

BOOST_AUTO_TEST_CASE(removals_come_to_the_same_whether_finished_one_by_one_or_together) {
  Square one_by_one;
  Square together;
  one_by_one.walk(9);
  together.walk(9);
  for (int left = 25; left > 0; --left) {
    one_by_one.ok(sightline_remove_actor(one_by_one, one_by_one.actors.back()));
    together.ok(sightline_remove_actor(together, together.actors.back()));
    one_by_one.ok(one_by_one.restore(one_by_one.save()));
    one_by_one.actors.pop_back();
    together.actors.pop_back();
  }
  for (std::size_t guard = 1; guard < together.actors.size(); guard += 3) {
    BOOST_TEST(together.primary(together.actors[guard]) ==
               one_by_one.primary(one_by_one.actors[guard]));
  }
  BOOST_CHECK(together.walk(30) == one_by_one.walk(30));
}

}  // namespace sightline
