#include <boost/test/unit_test.hpp>
#include <cmath>
#include <deque>
#include <vector>

#include "loader/navmesh/mset.hpp"
#include "runtime/navigation/path_finder.hpp"
#include "support/mset_writer.hpp"

namespace sightline {
namespace {

constexpr std::int64_t no_path = -1;

std::int64_t in_mm(double length) {
  return std::llround(length * 1000);
}

// The agent's radius is 0.6 m, so an obstacle's corner is passed at (0.6, 0.3) and (0.3, 0.6).
class DoorLevel {
 public:
  explicit DoorLevel(const std::vector<TestPolygon>& polygons, std::vector<NavLink> links = {}) {
    std::vector<TestTile> tiles;
    tiles.reserve(polygons.size());
    for (const TestPolygon& polygon : polygons) tiles.push_back({polygon});
    navmesh = read_mset(mset_of(tiles), "").with_links(std::move(links));
  }

  Obstacle& add(Point min, Point max, double passes = 0) {
    Obstacle& obstacle = obstacles_.emplace_back();
    obstacle.enclose({min, max});
    obstacle.passes = {std::llround(passes * 1e9)};
    obstacle.object = static_cast<std::uint32_t>(listed_.size());
    listed_.push_back(&obstacle);
    return obstacle;
  }

  PathRequest request(Point from, Point to, Traveller traveller = Traveller::walker) const {
    return {navmesh.locate(from).value(), navmesh.locate(to).value(), listed_, traveller};
  }
  std::int64_t walk(Point from, Point to) {
    return finder.length(navmesh, request(from, to)).value_or(Millimetres{no_path}).count;
  }
  std::int64_t sound(Point from, Point to) {
    const auto length = finder.length(navmesh, request(from, to, Traveller::sound));
    return length.value_or(Millimetres{no_path}).count;
  }

  Navmesh navmesh;
  PathFinder finder;

 private:
  std::deque<Obstacle> obstacles_;
  std::vector<const Obstacle*> listed_;
};

// Two rooms, with doorways from z = 0 to 2 and from 8 to 10 in the wall from x = 4 to 6.
DoorLevel two_doorways(std::vector<NavLink> links = {}) {
  return DoorLevel({rectangle(0, 0, 4, 10), rectangle(6, 0, 10, 10), rectangle(4, 0, 6, 2),
                    rectangle(4, 8, 6, 10)},
                   std::move(links));
}

const Point west = spot(1, 0, 1);
const Point east = spot(9, 0, 1);
const std::int64_t by_the_far_doorway = in_mm(2 * std::hypot(3, 7) + 2);

}  // namespace

BOOST_AUTO_TEST_SUITE(obstacles)

BOOST_AUTO_TEST_CASE(a_door_in_the_middle_of_a_polygon_is_passed_at_the_agents_radius) {
  DoorLevel level({rectangle(-10, -10, 10, 10)});
  level.add(spot(0, 0, -2), spot(0, 2, 3));
  const double round_it = 2 * std::hypot(4.7, 2.6) + 0.6;
  BOOST_TEST(level.walk(spot(-5, 0, 0), spot(5, 0, 0)) == in_mm(round_it));
  BOOST_TEST(level.walk(spot(-5, 0, -2.6), spot(5, 0, -2.6)) == 10'000);
  NavPath path;
  BOOST_TEST(level.finder.find(level.navmesh, level.request(spot(-5, 0, 0), spot(5, 0, 0)), path));
  BOOST_TEST((path.points ==
              std::vector{spot(-5, 0, 0), spot(-0.3, 0, -2.6), spot(0.3, 0, -2.6), spot(5, 0, 0)}));
}

BOOST_AUTO_TEST_CASE(a_door_over_part_of_a_portal_leaves_the_rest) {
  DoorLevel level({rectangle(-5, 0, 0, 4), rectangle(0, 0, 5, 4)});
  level.add(spot(0, 0, 0), spot(0, 2, 3.4));
  const Point from = spot(-4.3, 0, 3.7);
  const Point to = spot(4.3, 0, 3.7);
  BOOST_TEST(level.walk(from, to) == in_mm(2 * std::hypot(4, 0.3) + 0.6));
  level.add(spot(0, 0, 0), spot(0, 2, 3.400001));
  BOOST_TEST(level.walk(from, to) == no_path);
}

BOOST_AUTO_TEST_CASE(a_turned_door_blocks_by_its_footprint_and_not_its_bounds) {
  DoorLevel level({rectangle(-10, -10, 10, 10)});
  level.add({}, {}).enclose(std::vector{spot(-4, 0, -4), spot(4, 2, 4)});
  BOOST_TEST(level.walk(spot(-3, 0, -1), spot(0, 0, 3)) == 5000);
  BOOST_TEST(level.walk(spot(-1, 0, 1), spot(1, 0, -1)) > 11'000);
}

BOOST_AUTO_TEST_CASE(a_walk_goes_round_by_the_open_doorway_until_that_is_shut_too) {
  DoorLevel level = two_doorways();
  level.add(spot(2, 0, 0.9), spot(2.1, 2, 1));  // A post, which can be passed.
  level.add(spot(5, 0, 0), spot(5, 2, 2));
  BOOST_TEST(level.walk(west, east) == by_the_far_doorway);
  BOOST_TEST(level.finder.obstacles_in_the_way(level.navmesh, level.request(west, east)).empty());
  level.add(spot(5, 0, 8), spot(5, 2, 10));
  BOOST_TEST(level.walk(west, east) == no_path);
  BOOST_TEST(level.finder.obstacles_in_the_way(level.navmesh, level.request(west, east)) ==
             std::vector{2U});
}

BOOST_AUTO_TEST_CASE(only_what_reaches_into_a_walkers_height_stops_it) {
  const auto walk_past = [](double bottom, double top) {
    DoorLevel level = two_doorways();
    const Obstacle& door = level.add(spot(5, bottom, 0), spot(5, top, 2));
    BOOST_TEST(stops_step(door, west, east) == (level.walk(west, east) != 8000));
    return level.walk(west, east);
  };
  BOOST_TEST(walk_past(0, 0.299999) == 8000);
  BOOST_TEST(walk_past(0, 0.3) == by_the_far_doorway);
  BOOST_TEST(walk_past(1.5, 3) == by_the_far_doorway);
  BOOST_TEST(walk_past(1.500001, 3) == 8000);
}

BOOST_AUTO_TEST_CASE(a_door_stands_on_one_storey) {
  DoorLevel level({rectangle(0, 0, 10, 2), rectangle(0, 0, 10, 2, 3)});
  level.add(spot(5, 0, 0), spot(5, 2.5, 2));
  BOOST_TEST(level.walk(west, east) == no_path);
  BOOST_TEST(level.walk(spot(1, 3, 1), spot(9, 3, 1)) == 8000);
}

BOOST_AUTO_TEST_CASE(one_may_walk_up_to_a_door_and_out_of_it_but_not_into_it) {
  DoorLevel level({rectangle(0, 0, 10, 2)});
  level.add(spot(5, 0, 0), spot(5.2, 2, 2));
  BOOST_TEST(level.walk(west, spot(4.999, 0, 1)) == 3999);
  BOOST_TEST(level.walk(spot(4.999, 0, 1), spot(5.201, 0, 1)) == no_path);
  BOOST_TEST(level.walk(west, spot(5.1, 0, 1)) == no_path);
  BOOST_TEST(level.walk(spot(5.1, 0, 1), east) == 3900);
}

BOOST_AUTO_TEST_CASE(sound_takes_the_path_that_arrives_loudest) {
  // 8 m of 17.232 m are 0.46425.
  for (const double passes : {0.4642, 0.4643}) {
    DoorLevel level = two_doorways();
    level.add(spot(5, 0, 0), spot(5, 2, 2), passes);
    const bool goes_through = passes > 0.46425;
    BOOST_TEST(level.sound(west, east) == (goes_through ? 8000 : by_the_far_doorway));
    BOOST_TEST(level.finder.passed().size() == (goes_through ? 1U : 0U));
    BOOST_TEST(level.walk(west, east) == by_the_far_doorway);
  }
}

BOOST_AUTO_TEST_CASE(a_link_counts_with_its_height_and_may_lead_one_way) {
  const NavLink drop{"drop", spot(4, 4, 1), spot(7, 0, 1), true};
  DoorLevel level({rectangle(0, 0, 4, 2, 4), rectangle(6, 0, 10, 2)}, {drop});
  const Point roof = spot(1, 4, 1);
  BOOST_TEST(level.walk(roof, east) == 3000 + 5000 + 2000);
  BOOST_TEST(level.walk(east, roof) == no_path);
  BOOST_TEST(level.sound(east, roof) == 10'000);
  NavPath path;
  BOOST_TEST_REQUIRE(level.finder.find(level.navmesh, level.request(roof, east), path));
  BOOST_TEST((path.points == std::vector{roof, drop.from, drop.to, east}));
  BOOST_TEST(path.links.at(0).point == 1U);
  BOOST_TEST(level.navmesh.link_at(spot(5.5, 2, 1), {}).has_value());
  BOOST_TEST(!level.navmesh.link_at(spot(5.5, 2, 1.01), {}));
}

BOOST_AUTO_TEST_CASE(a_link_is_taken_if_it_is_shorter_and_no_door_shuts_it) {
  DoorLevel level = two_doorways({{"window", spot(4, 0, 5), spot(6, 0, 5), false, false}});
  const Point from = spot(1, 0, 5);
  const Point to = spot(9, 0, 5);
  const std::int64_t by_a_doorway = in_mm(2 * std::hypot(3, 3) + 2);
  BOOST_TEST(level.walk(to, from) == 8000);
  BOOST_TEST(level.sound(from, to) == by_a_doorway);
  level.add(spot(5, 1, 4), spot(5, 2, 6));
  BOOST_TEST(level.walk(from, to) == by_a_doorway);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
