#include <boost/test/unit_test.hpp>

#include "support/mset_writer.hpp"
#include "support/navmesh_checks.hpp"
#include "support/navmesh_points.hpp"

namespace sightline {
namespace {

Point at(double x, double z) {
  return spot(x, 0, z);
}

// Every polygon is a tile of its own.
NavProbe tiled(const std::vector<TestPolygon>& polygons) {
  std::vector<TestTile> tiles;
  tiles.reserve(polygons.size());
  for (const TestPolygon& polygon : polygons) tiles.push_back({polygon});
  return NavProbe(mset_of(tiles));
}

// A floor of 10 m by 10 m without the square from 4 to 6.
NavProbe pit() {
  return tiled({rectangle(0, 0, 4, 10), rectangle(6, 0, 10, 10), rectangle(4, 0, 6, 4),
                rectangle(4, 6, 6, 10)});
}

// A ramp from x = 10 to 20 leads up to a landing, and from there a deck runs back over the ground.
NavProbe two_storeys() {
  const TestPolygon ramp{spot(10, 0, 0), spot(10, 0, 2), spot(20, 3, 2), spot(20, 3, 0)};
  return tiled({rectangle(0, 0, 10, 6), ramp, rectangle(20, 0, 22, 6, 3),
                rectangle(10, 4, 20, 6, 3), rectangle(0, 0, 10, 6, 3)});
}

// Whole metres make many lines pass through vertices and along edges.
TestTile random_tile(Random& random, double left, double top) {
  if (random.one_in(4)) return {rectangle(left, top, left + 3, top + 3)};
  TestTile tile;
  for (const double x : {left, left + 1, left + 2}) {
    for (const double z : {top, top + 1, top + 2}) {
      TestPolygon cell = rectangle(x, z, x + 1, z + 1);
      if (random.one_in(2)) std::rotate(cell.begin(), cell.begin() + 1, cell.end());
      if (!random.one_in(5)) tile.push_back({cell[0], cell[1], cell[2]});
      if (!random.one_in(5)) tile.push_back({cell[0], cell[2], cell[3]});
    }
  }
  return tile;
}

Navmesh maze(Random& random) {
  std::vector<TestTile> tiles;
  for (const double x : {0, 3, 6}) {
    for (const double z : {0, 3, 6}) tiles.push_back(random_tile(random, x, z));
  }
  return NavProbe(mset_of(tiles)).navmesh;
}

std::vector<Point> points_of_walk(const Navmesh& navmesh, Point from, Point to) {
  NavScratch scratch;
  std::vector<Point> points;
  navmesh.path_points(navmesh.locate(from).value(), navmesh.locate(to).value(), metres(100),
                      scratch, points);
  return points;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(locating)

BOOST_AUTO_TEST_CASE(reach_is_a_metre_measured_to_the_millimetre) {
  const Navmesh floor = tiled({rectangle(0, 0, 4, 4)}).navmesh;
  BOOST_TEST((floor.locate(spot(1, 1.000499, 2)).value().at == at(1, 2)));
  BOOST_TEST((floor.locate(spot(1, -1.000499, 2)).value().at == at(1, 2)));
  BOOST_TEST(!floor.locate(spot(1, 1.0005, 2)));
  BOOST_TEST((floor.locate(spot(4.6, 0.8, 2)).value().at == at(4, 2)));
  BOOST_TEST(!floor.locate(spot(4.601, 0.8, 2)));
  BOOST_TEST((floor.locate(at(-0.6, -0.8)).value().at == at(0, 0)));
  BOOST_TEST(!floor.locate(at(-0.8, -0.8)));
  BOOST_TEST(!Navmesh().locate({}));
}

BOOST_AUTO_TEST_CASE(a_polygon_under_the_feet_beats_a_nearer_one_beside_them) {
  const Navmesh steps = tiled({rectangle(0, 0, 4, 4, -0.875), rectangle(4, 0, 8, 4)}).navmesh;
  BOOST_TEST((steps.locate(at(3.9, 2)).value().at == spot(3.9, -0.875, 2)));
  BOOST_TEST((steps.locate(spot(3.9, 0.2, 2)).value().at == at(4, 2)));
}

BOOST_AUTO_TEST_CASE(the_nearest_storey_wins_and_on_a_tie_the_lower) {
  const Navmesh decks = tiled({rectangle(0, 0, 4, 4, 2), rectangle(0, 0, 4, 4)}).navmesh;
  BOOST_TEST(decks.locate(spot(1, 1, 1)).value().at.y == 0);
  BOOST_TEST(decks.locate(spot(1, 1.000001, 1)).value().at.y == 2 * million);
  BOOST_TEST((pit().navmesh.locate(at(5, 5)).value().at == at(4, 5)));
  BOOST_TEST(pit().navmesh.locate(at(4, 2)).value().polygon == 0U);
}

BOOST_AUTO_TEST_CASE(high_over_a_slope_the_nearest_point_is_uphill) {
  const Navmesh slope =
      tiled({{spot(0, 0, 0), spot(0, 0, 4), spot(4, 4, 4), spot(4, 4, 0)}}).navmesh;
  BOOST_TEST((slope.locate(spot(1, 2, 3)).value().at == spot(1, 1, 3)));
  BOOST_TEST((slope.locate(spot(1, 2.2, 3)).value().at == spot(1.6, 1.6, 3)));
  BOOST_TEST(!slope.locate(spot(1, 2.5, 3)));
}

BOOST_AUTO_TEST_CASE(points_moved_to_a_slanting_border_see_along_it) {
  NavProbe wedge(mset_of({{{at(0, 0), at(0, 3), at(7, 3)},
                           {at(0, 3), at(0, 6), at(7, 3)},
                           {at(0, 6), at(14, 6), at(7, 3)}}}));
  Random random(1);
  const auto outside = [&] {
    return part_way({}, at(14, 6), random.between(0, 999'983), 999'983) + at(0.1, -0.3);
  };
  for (int i = 0; i < 200; ++i) BOOST_TEST(wedge.clear(outside(), outside()));
}

BOOST_AUTO_TEST_SUITE_END()
BOOST_AUTO_TEST_SUITE(lines_and_walks)

BOOST_AUTO_TEST_CASE(an_empty_tiled_floor_blocks_nothing) {
  std::vector<TestPolygon> tiles;
  for (int x = 0; x < 4; ++x) {
    for (int z = 0; z < 4; ++z) {
      tiles.push_back(rectangle(9.6 * x, 9.6 * z, 9.6 * (x + 1), 9.6 * (z + 1)));
    }
  }
  NavProbe floor = tiled(tiles);
  BOOST_TEST(floor.clear(at(2, 2), at(11, 11)));
  BOOST_TEST(floor.clear(at(9.6, 0), at(9.6, 38)));
  BOOST_TEST(floor.clear(at(0, 0), at(38, 0)));
  BOOST_TEST(floor.walk_mm(at(26, 29), at(29, 26)) == 4243);
}

BOOST_AUTO_TEST_CASE(a_pit_blocks_but_its_rim_does_not) {
  NavProbe floor = pit();
  BOOST_TEST(!floor.clear(at(0, 5), at(10, 5)));
  BOOST_TEST(floor.clear(at(0, 4), at(10, 4)));
  BOOST_TEST(!floor.clear(at(0, 4), at(10, 4.000001)));
  BOOST_TEST(floor.clear(at(0, 8), at(8, 0)));
  BOOST_TEST(!floor.clear(at(0, 8.000001), at(8, 0)));
  BOOST_TEST(!floor.clear(at(4, 4), at(6, 6)));
  BOOST_TEST(floor.walk_mm(at(4, 4), at(6, 6)) == 4000);
  BOOST_TEST(floor.walk_mm(at(0, 5), at(10, 5)) == 10246);  // 2 + 2 sqrt(17)
}

BOOST_AUTO_TEST_CASE(a_walk_goes_through_the_door_and_its_limit_is_inclusive) {
  NavProbe rooms = tiled({rectangle(0, 0, 4, 9), rectangle(4, 4, 5, 5), rectangle(5, 0, 9, 9)});
  BOOST_TEST(rooms.walk_mm(at(1, 0), at(8, 0), metres(11)) == 11000);
  BOOST_TEST(rooms.walk_mm(at(1, 0), at(8, 0), {10'999'999}) == NavProbe::no_walk);
  BOOST_TEST(rooms.walk_mm(at(1, 0), at(1.000499, 0), {}) == 0);
  BOOST_TEST(rooms.walk_mm(at(1, 0), at(1.0005, 0)) == 1);
  BOOST_TEST(rooms.walk_mm(at(4, 0.999750), at(5, 0.999750), {INT64_MAX}) == 7001);
}

BOOST_AUTO_TEST_CASE(storeys_are_kept_apart) {
  NavProbe house = two_storeys();
  BOOST_TEST(!house.clear(spot(5, 0, 5), spot(5, 3, 5)));
  BOOST_TEST(!house.clear(spot(5, 0, 5), spot(15, 3, 5)));
  BOOST_TEST(house.clear(spot(5, 3, 5), spot(15, 3, 5)));
  BOOST_TEST(house.clear(spot(5, 0, 1), spot(21, 3, 1)));
  BOOST_TEST(house.walk_mm(spot(6, 0, 5), spot(6, 3, 4)) == (5 + 10 + 2 + 14) * 1000);
}

BOOST_AUTO_TEST_CASE(polygons_that_only_touch_at_a_vertex_are_not_linked) {
  NavProbe islands = tiled({rectangle(0, 0, 2, 2), rectangle(2, 2, 4, 4)});
  BOOST_TEST(!islands.clear(at(1, 1), at(3, 3)));
  BOOST_TEST(islands.walk_mm(at(1, 1), at(3, 3)) == NavProbe::no_walk);
}

BOOST_AUTO_TEST_CASE(a_seam_that_rounds_differently_neither_blocks_nor_leaks) {
  for (const double error : {-0.000002, 0.000002, 0.005}) {
    NavProbe floor = tiled({rectangle(0, 0, 4, 3), rectangle(0, 3, 4, 6),
                            rectangle(4 + error, 0, 8, 3 + error), rectangle(4, 3 + error, 8, 6)});
    BOOST_TEST(floor.clear(at(1, 3), at(7, 3)));
    BOOST_TEST(floor.clear(at(4, 0), at(4, 6)));
    BOOST_TEST(floor.clear(at(1, 0), at(7, 6)));
    NavProbe touching = tiled({rectangle(0, 0, 2, 2 + error), rectangle(2, 2, 4, 4)});
    BOOST_TEST(touching.walk_mm(at(1, 1), at(3, 3)) == NavProbe::no_walk);
  }
  BOOST_TEST(!tiled({rectangle(0, 0, 4, 4), rectangle(4.01, 0, 8, 4)}).clear(at(1, 1), at(7, 1)));
}

BOOST_AUTO_TEST_CASE(a_seam_links_the_nearest_height_within_two_climbs) {
  NavProbe steps = tiled({rectangle(0, 0, 4, 4), rectangle(4, 0, 8, 2, -0.5),
                          rectangle(4, 0, 8, 4, 0.75), rectangle(-4, 0, 0, 4, 0.875)});
  BOOST_TEST(steps.clear(at(1, 1), spot(7, -0.5, 1)));
  BOOST_TEST(!steps.clear(at(1, 1), spot(7, 0.75, 1)));
  BOOST_TEST(steps.clear(at(1, 3), spot(7, 0.75, 3)));
  BOOST_TEST(!steps.clear(at(1, 1), spot(-3, 0.875, 1)));
}

BOOST_AUTO_TEST_CASE(a_walk_rounds_the_end_of_a_wall_without_thickness) {
  // Sides of one tile that share only one vertex are not linked.
  NavProbe slit(mset_of({{{at(0, 0), at(0, 4), at(4, 4), at(4, 0)},
                          {at(4, 1), at(4, 4), at(8, 4), at(8, 1)},
                          {at(0, 4), at(4, 8), at(4, 4)},
                          {at(4, 4), at(4, 8), at(8, 4)}}}));
  BOOST_TEST(!slit.clear(at(0, 1), at(8, 1)));
  BOOST_TEST(slit.walk_mm(at(0, 1), at(8, 1)) == 10000);
  check_against_slow_answers(slit.navmesh, 1, 30);
}

BOOST_AUTO_TEST_CASE(a_flat_or_slightly_dented_polygon_is_no_wall) {
  for (const double dent : {0.0, 0.001, -0.001}) {
    const Point middle = at(4 + dent, 4);
    NavProbe flat(mset_of({{{at(0, 0), at(0, 8), at(8, 8)},
                            {at(0, 0), at(8, 8), middle},
                            {at(0, 0), middle, at(8, 0)},
                            {middle, at(8, 8), at(8, 0)}}}));
    BOOST_TEST(flat.clear(at(1, 3), at(3, 1)));
    BOOST_TEST(flat.clear(at(1, 7), at(7, 1)));
    BOOST_TEST(flat.clear(at(5, 7), at(7, 5)));
    check_against_slow_answers(flat.navmesh, 1, 30);
  }
}

BOOST_AUTO_TEST_CASE(lengths_are_exact_across_the_whole_world) {
  NavProbe world = tiled({rectangle(-1e5, -1e5, 0, 1e5), rectangle(0, 0, 1e5, 1e5)});
  BOOST_TEST(world.walk_mm(at(-3e4, -4e4), at(1e5, 0), metres(million)) == 150'000'000);
  BOOST_TEST(world.clear(at(-1e5, -1e5), at(1e5, 1e5)));
  BOOST_TEST(!world.clear(at(-1e5, -1e5), at(1e5, 99'999.999999)));
  BOOST_TEST((world.navmesh.locate(at(0.5, -7e4)).value().at == at(0, -7e4)));
}

BOOST_AUTO_TEST_CASE(seeded_mazes_give_the_slow_answers) {
  check_against_slow_answers(two_storeys().navmesh, 0, 40);
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    Random random(seed);
    check_against_slow_answers(maze(random), seed, 24);
  }
}

BOOST_AUTO_TEST_CASE(a_walks_points_are_its_bends_and_changes_of_slope) {
  using Points = std::vector<Point>;
  const Navmesh floor = pit().navmesh;
  BOOST_TEST((points_of_walk(floor, at(0, 1), at(9, 2)) == Points{at(0, 1), at(9, 2)}));
  BOOST_TEST((points_of_walk(floor, at(1, 1), at(1, 1)) == Points{at(1, 1)}));
  // Both ways round are as long.
  BOOST_TEST((points_of_walk(floor, at(0, 5), at(10, 5)) ==
              Points{at(0, 5), at(4, 4), at(6, 4), at(10, 5)}));
  BOOST_TEST((points_of_walk(two_storeys().navmesh, at(6, 2), spot(6, 3, 4)) ==
              Points{at(6, 2), at(10, 2), spot(20, 3, 2), spot(20, 3, 4), spot(6, 3, 4)}));
  const Navmesh islands = tiled({rectangle(0, 0, 2, 2), rectangle(2, 2, 4, 4)}).navmesh;
  BOOST_TEST(points_of_walk(islands, at(1, 1), at(3, 3)).empty());
}

BOOST_AUTO_TEST_CASE(in_mazes_the_points_make_the_measured_walk_both_ways) {
  for (std::uint64_t seed = 1; seed <= 200; ++seed) {
    Random random(seed / 20);
    const Navmesh navmesh = maze(random);
    random = Random(seed);
    const NavLocation from = navmesh.locate(awkward_point_on(navmesh, random)).value();
    const NavLocation to = navmesh.locate(awkward_point_on(navmesh, random)).value();
    NavScratch scratch;
    std::vector<Point> there;
    std::vector<Point> back;
    const auto length = navmesh.path_length(from, to, metres(100), scratch);
    BOOST_TEST(navmesh.path_points(from, to, metres(100), scratch, there) == length.has_value());
    navmesh.path_points(to, from, metres(100), scratch, back);
    BOOST_TEST(std::equal(there.begin(), there.end(), back.rbegin(), back.rend()));
    std::int64_t sum = 0;
    for (std::size_t i = 1; i < there.size(); ++i) {
      sum += square_root(squared_length(there[i] - there[i - 1]));
      BOOST_TEST(navmesh.locate(part_way(there[i - 1], there[i], 1, 2)).has_value());
    }
    BOOST_TEST(std::abs(sum - length.value_or(Millimetres{}).count * thousand) <= 520);
  }
}

BOOST_AUTO_TEST_CASE(a_step_slides_along_a_wall_and_climbs_a_ramp) {
  const auto slid = [](const Navmesh& navmesh, Point from, Point to) {
    NavScratch scratch;
    return navmesh.slide(navmesh.locate(from).value(), in_xz(to), scratch).at;
  };
  BOOST_TEST((slid(pit().navmesh, at(3, 4.5), at(7, 5.5)) == at(4, 5.5)));
  BOOST_TEST((slid(two_storeys().navmesh, at(9, 1), at(15, 1)) == spot(15, 1.5, 1)));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
