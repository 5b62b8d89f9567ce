#include <boost/test/unit_test.hpp>
#include <string>

#include "runtime/capi/test_world.hpp"
#include "support/mset_writer.hpp"

namespace sightline {
namespace {

bool hears_thief(const TestWorld& world, sightline_actor thief) {
  world.ok(sightline_report_noise(world, 0, thief, 1, nullptr));
  return world.run().find("heard") != std::string::npos;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(doors_and_links)

BOOST_AUTO_TEST_CASE(a_door_that_an_npc_opened_shuts_on_time_in_a_restored_world) {
  const std::string policy = "archetypes: {guard: {hearing: {range: 10}}}";
  const Owned<sightline_level> level = walls({nullptr});
  const TestWorld world(policy, level.get());
  const sightline_door door{0.1, false, true, 1, 150 * millisecond};
  world.ok(sightline_set_door(world, 0, &door));
  const sightline_actor guard = world.add("guard", "guard", at(-0.1));
  const sightline_actor thief = world.add("thief", nullptr, at(3));
  BOOST_TEST(!hears_thief(world, thief));

  world.move(guard, at(0));
  const TestWorld about_to_open(policy, level.get());
  world.ok(about_to_open.restore(world.save()));
  BOOST_TEST(hears_thief(about_to_open, thief));
  const TestWorld open(policy, level.get());
  world.ok(open.restore(about_to_open.save()));
  open.ok(sightline_set_object_present(open, 0, true));
  for (int tick = 1; tick <= 4; ++tick) BOOST_TEST(hears_thief(open, thief) == (tick <= 3));
  causes_of_refusal(about_to_open, {1, 0x80});

  const sightline_door locked{0.1, false, false, 0, 0};
  about_to_open.ok(sightline_set_door(about_to_open, 0, &locked));
  BOOST_TEST(!hears_thief(about_to_open, thief));
}

BOOST_AUTO_TEST_CASE(a_faulty_door_is_refused) {
  const TestWorld world("archetypes: {guard: {}}", walls({nullptr}).get());
  for (const sightline_door door : {sightline_door{1.1, false, false, 0, 0},
                                    {1, false, true, -1, 0},
                                    {1, false, true, 1, INT64_MAX}}) {
    BOOST_TEST(sightline_set_door(world, 0, &door) == SIGHTLINE_BAD_ARGUMENT);
  }
  const sightline_door plain{1, false, false, 0, 0};
  BOOST_TEST(sightline_set_door(world, 1, &plain) == SIGHTLINE_BAD_ARGUMENT);
  BOOST_TEST(sightline_set_door(world, 0, nullptr) == SIGHTLINE_BAD_ARGUMENT);
}

BOOST_AUTO_TEST_CASE(a_noise_crosses_a_gap_by_a_link_of_the_games) {
  const std::string bytes = mset_of({{rectangle(0, 0, 2, 2)}, {rectangle(4, 0, 6, 2)}});
  sightline_navmesh* made = nullptr;
  BOOST_TEST_REQUIRE(sightline_load_navmesh(bytes.data(), bytes.size(), {}, &made, {}) ==
                     SIGHTLINE_OK);
  const Owned<sightline_navmesh> plain(made, sightline_destroy_navmesh);
  sightline_link link{{2, 0, 1}, {4, 0, 1}, false, true};
  BOOST_TEST_REQUIRE(sightline_link_navmesh(plain.get(), &link, 1, true, &made, {}) ==
                     SIGHTLINE_OK);
  const Owned<sightline_navmesh> linked(made, sightline_destroy_navmesh);
  const auto policy =
      policy_from("archetypes: {guard: {hearing: {range: 4, propagation: navmesh}}}");
  for (const sightline_navmesh* navmesh : {plain.get(), linked.get()}) {
    const TestWorld world(policy.get(), nullptr, navmesh);
    world.add("guard", "guard", at(1, 1));
    BOOST_TEST(hears_thief(world, world.add("thief", nullptr, at(5, 1))) ==
               (navmesh == linked.get()));
  }
  link.to.y = 2;
  BOOST_TEST(sightline_link_navmesh(plain.get(), &link, 1, true, &made, {}) ==
             SIGHTLINE_BAD_ARGUMENT);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
