// Which ring hears a noise.
#include <boost/test/unit_test.hpp>

#include "support/test_simulation.hpp"

namespace sightline {

namespace {

// The amount of the ring that hears it, or 0.
double amount_heard(TestSimulation& world, std::optional<Metres> at, double loudness = 1,
                    const std::string& kind = "") {
  world.simulation().forget(the_guard, the_thief);
  world.noise(at, the_thief, loudness, kind);
  return world.step().meter();
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_smallest_ring_that_reaches_from_the_feet_hears) {
  TestSimulation world("hearing: {rings: [{range: 10, amount: 20}, {range: 3, amount: 60}]}");
  BOOST_TEST(amount_heard(world, Metres{-3}) == 60);
  BOOST_TEST(amount_heard(world, Metres{-3.001}) == 20);
  BOOST_TEST(amount_heard(world, Metres{0, -8, 6}) == 20);
  BOOST_TEST(amount_heard(world, Metres{0, 8.001, 6}) == 0);  // From the eye it is 8.7 m.
}

BOOST_AUTO_TEST_CASE(loudness_multiplies_the_range_and_not_the_amount) {
  TestSimulation world("hearing: {range: 10, amount: 20}");
  BOOST_TEST(amount_heard(world, Metres{25}, 2.5) == 20);
  BOOST_TEST(amount_heard(world, Metres{25.001}, 2.5) == 0);
  BOOST_TEST(amount_heard(world, Metres{1}, 0.1) == 20);
  BOOST_TEST(amount_heard(world, Metres{1.001}, 0.1) == 0);
}

BOOST_AUTO_TEST_CASE(walls_muffle_once_however_many_unless_their_layer_is_ignored) {
  TestSimulation world("hearing: {range: 10, muffle: 0.5, ignores: [cloth]}",
                       {.boxes = {{{1, -1, -1}, {2, 3, 1}},
                                  {{3, -1, -1}, {4, 3, 1}},
                                  {{-2, -1, -1}, {-1, 3, 1}, "cloth"}}});
  BOOST_TEST(amount_heard(world, Metres{5}) == 100);
  BOOST_TEST(amount_heard(world, Metres{5.001}) == 0);
  BOOST_TEST(amount_heard(world, Metres{-10}) == 100);
}

BOOST_AUTO_TEST_CASE(without_a_position_the_ray_goes_to_the_sources_eye) {
  TestSimulation world("hearing: {range: 10, muffle: 0}", {.boxes = {{{2, 0, -1}, {3, 1.5, 1}}}});
  world.move(the_thief, in_view);
  BOOST_TEST(amount_heard(world, in_view) == 0);
  BOOST_TEST(amount_heard(world, std::nullopt) == 100);
  BOOST_TEST(world.last_known() == "hearing 1 at 5 0 0");
}

BOOST_AUTO_TEST_CASE(a_kind_that_any_ring_lists_is_left_to_that_ring_even_while_it_is_inactive) {
  TestSimulation world(R"(hearing: {rings: [
      {range: 10, amount: 20}, {range: 9, amount: 60, kinds: [step], when: [suspicious]}]})",
                       {"dog: {hearing: {range: 1, kinds: [whistle]}}"});
  BOOST_TEST(amount_heard(world, in_view, 1, "step") == 0);
  BOOST_TEST(amount_heard(world, in_view, 1, "whistle") == 20);
  world.noise({}, world.add("rival", {-3}));
  world.step();
  BOOST_TEST(amount_heard(world, in_view, 1, "step") == 60);
}

BOOST_AUTO_TEST_CASE(a_noise_sounds_on_the_first_tick_at_or_after_its_time) {
  TestSimulation world("hearing: {range: 10}");
  world.simulation().report(Noise{milliseconds(201), the_thief});
  world.on(3).move(the_thief, {4});
  world.on(4).move(the_thief, {6});
  BOOST_TEST(world.after(5).last_known() == "hearing 3 at 4 0 0");
}

BOOST_AUTO_TEST_CASE(a_friends_noise_is_not_heard) {
  TestSimulation world("hearing: {range: 10}");
  world.on(0).noise({}, world.add("friend", in_view, "guard"));
  world.on(2).noise(in_view);
  BOOST_TEST(world.after(2).primaries() == "2 thief");
}

}  // namespace sightline
