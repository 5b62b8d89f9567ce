#include <array>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <cstdint>
#include <string>

#include "runtime/capi/test_world.hpp"

namespace sightline {
namespace {

// Both thieves start out of the guard's range.
struct TwoThieves {
  TestWorld world{"archetypes: {guard: {sight: {main: {range: 10, fov: 90}}}}"};
  sightline_actor guard = world.add("guard", "guard", at(0));
  std::array<sightline_actor, 2> thieves{world.add("a", nullptr, at(20)),
                                         world.add("b", nullptr, at(30))};
  std::array<sightline_pose, 2> poses{at(4), at(6)};

  sightline_status set_poses() const {
    return sightline_set_poses(world, thieves.data(), poses.data(), 2);
  }
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(one_refused_pose_leaves_all_as_they_were, TwoThieves) {
  const std::string before = world.save();
  poses[1].facing = NAN;
  BOOST_TEST(set_poses() == SIGHTLINE_BAD_ARGUMENT);
  BOOST_TEST(std::string(sightline_last_error(world)).starts_with("pose 1: facing"));
  thieves[1] = SIGHTLINE_NOBODY;
  BOOST_TEST(set_poses() == SIGHTLINE_UNKNOWN_ACTOR);
  BOOST_TEST(sightline_set_poses(world, nullptr, poses.data(), 1) == SIGHTLINE_BAD_ARGUMENT);
  BOOST_TEST(sightline_set_poses(world, nullptr, nullptr, 0) == SIGHTLINE_OK);
  BOOST_TEST(world.save() == before);
}

BOOST_FIXTURE_TEST_CASE(events_are_copied_at_the_callers_own_stride, TwoThieves) {
  world.ok(set_poses());
  world.run();
  struct Longer {
    sightline_event event;
    std::int64_t added = 7;
  };
  std::array<Longer, 16> events{};
  const std::size_t count = sightline_event_count(world);
  const auto get = [&](std::size_t wanted, std::size_t size) {
    return sightline_get_events(world, &events[0].event, wanted, size);
  };
  BOOST_TEST(get(count + 1, sizeof(Longer)) == SIGHTLINE_BAD_ARGUMENT);
  BOOST_TEST(get(count, sizeof(sightline_event) - 8) == SIGHTLINE_BAD_ARGUMENT);
  world.ok(get(count, sizeof(Longer)));
  double distances = 0;
  for (std::size_t index = 0; index < count; ++index) {
    BOOST_TEST(events[index].event.kind == world.event(index).kind);
    BOOST_TEST(events[index].added == 0);
    distances += events[index].event.distance;
  }
  BOOST_TEST(distances == 4 + 6);
  BOOST_TEST(events[count].added == 7);
}

}  // namespace sightline
