// The runtime's search among doors against the plain one, where lines pass through corners.
#include "harness/reference/loudest_path.hpp"

#include <algorithm>
#include <array>
#include <boost/test/unit_test.hpp>

#include "loader/navmesh/mset.hpp"
#include "runtime/navigation/path_finder.hpp"
#include "support/mset_writer.hpp"
#include "support/navmesh_points.hpp"
#include "support/seeds.hpp"

namespace sightline {
namespace {

// Squares of 2 m with holes, under a second storey. Outlines of doors fall on their corners.
Navmesh floors_with_holes(Random& random) {
  std::vector<TestTile> tiles;
  for (int cell = 0; cell < 25; ++cell) {
    const int row = cell / 5;
    const double x = 2 * (cell % 5);
    const double z = 2 * row;
    if (!random.one_in(5)) tiles.push_back({rectangle(x, z, x + 2, z + 2)});
  }
  for (const double x : {2, 3, 4, 5, 6, 7}) tiles.push_back({rectangle(x, 2, x + 1, 8, 3)});
  const Navmesh navmesh = read_mset(mset_of(tiles), "");
  std::vector<NavLink> links(static_cast<std::size_t>(random.between(0, 3)));
  for (NavLink& link : links) {
    link = {"", awkward_point_on(navmesh, random), awkward_point_on(navmesh, random)};
    if (random.one_in(2)) link.from = spot(4, 3, 5);
  }
  return navmesh.with_links(links);
}

Obstacle any_door(Random& random) {
  const auto tenths = [&](std::int64_t least, std::int64_t most) {
    return random.between(least, most) * 100'000;
  };
  const Point corner{tenths(0, 100), random.one_in(6) ? 3 * million : 0, tenths(0, 100)};
  const Point far = corner + Point{tenths(-40, 40), 2 * million, tenths(-40, 40)};
  Obstacle door;
  if (random.one_in(2)) {
    door.enclose(std::array{corner, far});
  } else {
    door.enclose(std::array{corner, Point{far.x, far.y, corner.z}, corner + Point{0, 0, 400'000}});
  }
  door.passes = {random.between(0, 4) * billion / 5};
  return door;
}

}  // namespace

BOOST_AUTO_TEST_CASE(sound_takes_the_path_that_the_plain_search_finds) {
  int detours = 0;
  int muffled = 0;
  int linked = 0;
  PathFinder finder;
  for (const std::uint64_t seed : seeds(60)) {
    Random random(seed);
    const Navmesh navmesh = floors_with_holes(random);
    std::vector<Obstacle> doors(static_cast<std::size_t>(random.between(1, 5)));
    std::vector<const Obstacle*> listed;
    listed.reserve(doors.size());
    for (Obstacle& door : doors) listed.push_back(&(door = any_door(random)));
    for (int pair = 0; pair < 8; ++pair) {
      const NavLocation from = navmesh.locate(awkward_point_on(navmesh, random)).value();
      const NavLocation to = navmesh.locate(awkward_point_on(navmesh, random)).value();
      const auto wanted = loudest_path(navmesh, from, to, doors, max_coordinate);
      const auto length = finder.length(navmesh, {from, to, listed, Traveller::sound});
      BOOST_TEST_CONTEXT("seed " << seed << ", pair " << pair) {
        BOOST_TEST_REQUIRE(length.has_value() == wanted.has_value());
        if (!length) continue;
        std::vector<Billionths> muffles;
        for (const std::uint32_t door : finder.passed()) muffles.push_back(doors[door].passes);
        BOOST_TEST(length->count == wanted->length.count);
        BOOST_TEST(std::ranges::is_permutation(muffles, wanted->muffles));
        muffled += muffles.empty() ? 0 : 1;
        detours += finder.met().size() > muffles.size() ? 1 : 0;
        linked += std::ranges::min(finder.stops(), {}, &PathStop::link).link != no_index ? 1 : 0;
      }
    }
  }
  if (has_usual_seeds()) BOOST_TEST(std::min({detours, muffled, linked}) > 20);
}

}  // namespace sightline
