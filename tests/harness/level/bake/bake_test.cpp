#include "harness/level/bake/bake.hpp"

#include <boost/test/unit_test.hpp>

#include "harness/level/bake/layout.hpp"
#include "runtime/core/error.hpp"
#include "support/mset_writer.hpp"
#include "support/navmesh_checks.hpp"
#include "support/navmesh_points.hpp"

#ifdef SIGHTLINE_WITH_RECAST
#include "support/detour.hpp"
#endif

namespace sightline {
namespace {

Mesh boxes(const std::vector<NavBox>& list) {
  Mesh mesh;
  for (const NavBox& box : list) add_box(mesh, {}, box.min, box.max);
  return mesh;
}

NavBox ground(double side) {
  return {spot(0, -1, 0), spot(side, 0, side)};
}

void check_refused(const Mesh& mesh, const BakeSettings& settings, const std::string& cause) {
  BOOST_CHECK_EXCEPTION(bake_navmesh(mesh, settings), InputError, [&](const InputError& error) {
    BOOST_TEST_INFO(error.cause());
    return error.cause().find(cause) != std::string::npos;
  });
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_defaults_are_those_of_recast_demo_in_cells) {
  const CellSettings cells = lay_out_bake(boxes({ground(10)}), {}).cells;
  BOOST_TEST(cells.agent_height == 10);
  BOOST_TEST(cells.agent_radius == 2);
  BOOST_TEST(cells.agent_max_climb == 4);
  BOOST_TEST(cells.region_min_area == 8 * 8);
  BOOST_TEST(cells.region_merge_area == 20 * 20);
  BOOST_TEST(cells.edge_max_length == 40);
}

#ifndef SIGHTLINE_WITH_RECAST

BOOST_AUTO_TEST_CASE(a_build_without_recast_says_so) {
  check_refused(boxes({ground(10)}), {}, "this build cannot bake");
}

#else

namespace {

Mesh sheet(const TestPolygon& corners) {
  return {corners, {{{0, 1, 2}}, {{0, 2, 3}}}, {{}}};
}

// Ground of 15 m by 15 m whose height changes by up to a metre with each metre.
Mesh rough(std::uint64_t seed) {
  constexpr std::uint32_t side = 16;
  Random random(seed);
  Mesh mesh{{}, {}, {{}}};
  for (std::uint32_t i = 0; i < side * side; ++i) {
    mesh.vertices.push_back({i / side * million, random.between(0, million), i % side * million});
    if (i < side || i % side == 0) continue;
    mesh.faces.push_back({{i - side - 1, i - side, i}});
    mesh.faces.push_back({{i - side - 1, i, i - 1}});
  }
  return mesh;
}

// Pillars, steps and decks on a floor of 40 m, moved by `offset`.
std::vector<NavBox> clutter(std::uint64_t seed, Point offset = {}) {
  Random random(seed);
  std::vector<NavBox> list{ground(40)};
  for (int i = 0; i < 24; ++i) {
    const Point min{random.between(0, 34 * million), random.one_in(5) ? 2'500'000 : 0,
                    random.between(0, 34 * million)};
    const Point size{random.between(million / 5, 6 * million), random.between(1, 3 * million),
                     random.between(million / 5, 6 * million)};
    list.push_back({min, min + size});
  }
  for (NavBox& box : list) box = {box.min + offset, box.max + offset};
  return list;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_floor_without_height_bakes_and_its_seams_block_nothing) {
  NavProbe floor(bake_navmesh(sheet(rectangle(0, 0, 40, 40)), {.tile_size{9'600'000}}));
  BOOST_TEST(floor.navmesh.locate(spot(5, 0, 5)).value().at.y == 200'000);
  BOOST_TEST(floor.clear(spot(2, 0, 2), spot(11, 0, 11)));
  BOOST_TEST(floor.walk_mm(spot(26, 0, 29), spot(29, 0, 26)) == 4243);
}

BOOST_AUTO_TEST_CASE(a_pit_blocks_the_line_and_parts_the_floor) {
  const Mesh level = boxes({{spot(-5, -1, -5), spot(4, 0, 5)}, {spot(6, -1, -5), spot(15, 0, 5)}});
  NavProbe pit(bake_navmesh(level, {}));
  BOOST_TEST(!pit.clear({}, spot(10, 0, 0)));
  BOOST_TEST(pit.walk_mm({}, spot(10, 0, 0)) == NavProbe::no_walk);
}

BOOST_AUTO_TEST_CASE(a_walk_goes_round_by_the_door) {
  NavProbe rooms(bake_navmesh(boxes({ground(20),
                                     {spot(9.9, 0, 0), spot(10.1, 3, 10)},
                                     {spot(9.9, 0, 13), spot(10.1, 3, 20)}}),
                              {}));
  BOOST_TEST(!rooms.clear(spot(9, 0, 4), spot(11, 0, 4)));
  // There and back to the jamb at z = 10, and at most 1.2 m of clearance on each segment and
  // across.
  const std::int64_t walk = rooms.walk_mm(spot(9, 0, 4), spot(11, 0, 4));
  BOOST_TEST((walk > 12'600 && walk < 16'400));
}

BOOST_AUTO_TEST_CASE(a_slab_is_a_storey_of_its_own) {
  NavProbe house(bake_navmesh(boxes({ground(30), {spot(10, 2.8, 0), spot(30, 3, 30)}}), {}));
  BOOST_TEST(house.clear(spot(2, 0, 5), spot(26, 0, 5)));
  BOOST_TEST(house.clear(spot(12, 3, 5), spot(26, 3, 25)));
  BOOST_TEST(!house.clear(spot(2, 0, 5), spot(26, 3, 5)));
}

BOOST_AUTO_TEST_CASE(a_solid_box_has_no_floor_inside_but_a_room_has) {
  Mesh level = boxes({ground(30), {spot(5, 0, 5), spot(25, 6, 25)}});
  const Navmesh solid = NavProbe(bake_navmesh(level, {})).navmesh;
  BOOST_TEST(!solid.locate(spot(15, 0, 15)));
  BOOST_TEST(solid.locate(spot(15, 6, 15)).has_value());
  for (Face& face : level.faces) {
    if (face.object == 1) std::swap(face.corners[0], face.corners[1]);
  }
  BOOST_TEST(NavProbe(bake_navmesh(level, {})).navmesh.locate(spot(15, 0, 15)).has_value());
}

BOOST_AUTO_TEST_CASE(the_steepest_slope_is_walkable_and_heights_follow_it) {
  const Mesh ramp = sheet({spot(0, 0, 0), spot(0, 0, 10), spot(10, 10, 10), spot(10, 10, 0)});
  const Point found = NavProbe(bake_navmesh(ramp, {})).navmesh.locate(spot(5, 5, 5)).value().at;
  BOOST_TEST((in_xz(found) == in_xz(spot(5, 5, 5))));
  check_refused(ramp, {.agent_max_slope{44'999'000'000}}, "agent_max_slope");
}

BOOST_AUTO_TEST_CASE(heights_come_from_the_detail_mesh) {
  // A hill 2 m high in the middle of a floor whose border is level.
  Mesh hill{rectangle(0, 0, 18, 18), {}, {{}}};
  hill.vertices.push_back(spot(9, 2, 9));
  for (std::uint32_t i = 0; i < 4; ++i) hill.faces.push_back({{i, (i + 1) % 4, 4}});
  const Navmesh navmesh = NavProbe(bake_navmesh(hill, {.edge_max_length{}})).navmesh;
  BOOST_TEST(std::abs(navmesh.locate(spot(9, 2, 9)).value().at.y - 2 * million) <= 500'000);
  BOOST_TEST(!navmesh.locate(spot(9, 0, 9)));
}

BOOST_AUTO_TEST_CASE(a_bake_without_height_samples_has_only_its_corners) {
  const Navmesh navmesh =
      NavProbe(bake_navmesh(boxes(clutter(1)), {.detail_sample_distance{}})).navmesh;
  for (std::uint32_t polygon = 0; polygon < navmesh.polygon_count(); ++polygon) {
    BOOST_TEST(navmesh.surface(polygon).size() <= navmesh.edges(polygon).size() - 2);
  }
}

BOOST_AUTO_TEST_CASE(a_coarse_border_leaves_no_folded_polygon) {
  const BakeSettings coarse{
      .agent_radius{}, .agent_max_climb{300'000}, .edge_max_error = metres(1)};
  // On these, the first try of Recast 1.5 is not convex.
  for (const std::uint64_t seed : {28, 144, 151}) {
    check_against_slow_answers(NavProbe(bake_navmesh(rough(seed), coarse)).navmesh, seed, 12);
  }
}

BOOST_AUTO_TEST_CASE(the_order_of_boxes_faces_and_corners_changes_no_byte) {
  std::vector<NavBox> list = clutter(1);
  const std::string bytes = bake_navmesh(boxes(list), {});
  std::reverse(list.begin(), list.end());
  Mesh shuffled = boxes(list);
  Random random(1);
  for (Face& face : shuffled.faces) {
    std::rotate(face.corners.begin(), face.corners.begin() + random.between(0, 2),
                face.corners.end());
    std::swap(face, shuffled.faces[random.next() % shuffled.faces.size()]);
  }
  BOOST_TEST((bake_navmesh(shuffled, {}) == bytes));
}

BOOST_AUTO_TEST_CASE(a_level_far_from_the_origin_gives_the_same_walks) {
  NavProbe home(bake_navmesh(boxes(clutter(2)), {}));
  for (const Point offset : {spot(5000, 0, -5000), spot(-99'999, 99'000, 99'950)}) {
    NavProbe away(bake_navmesh(boxes(clutter(2, offset)), {}));
    Random random(1);
    for (int i = 0; i < 100; ++i) {
      const Point a = any_point_on(home.navmesh, random);
      const Point b = any_point_on(home.navmesh, random);
      // Floats are 8 mm apart there, and a walk has a few bends.
      BOOST_TEST(std::abs(away.walk_mm(a + offset, b + offset) - home.walk_mm(a, b)) <= 30);
    }
  }
}

BOOST_AUTO_TEST_CASE(islands_may_lie_far_apart) {
  const Point far = spot(90'000, 50'000, -90'000);
  NavProbe islands(bake_navmesh(boxes({ground(10), {far - spot(9, 1, 9), far}}), {}));
  BOOST_TEST(islands.walk_mm(spot(5, 0, 5), far - spot(5, 0, 5)) == NavProbe::no_walk);
  BOOST_TEST(islands.walk_mm(far - spot(3, 0, 3), far - spot(6, 0, 7)) == 5000);
}

BOOST_AUTO_TEST_CASE(what_recast_cannot_bake_is_refused_with_the_setting_to_change) {
  const Mesh floor = boxes({ground(10)});
  check_refused({}, {}, "needs a floor");
  check_refused(boxes({ground(2)}), {}, "agent_radius");
  check_refused(sheet(rectangle(10, 0, 0, 10)), {}, "anticlockwise");
  check_refused(boxes({ground(100'000)}), {}, "too large to bake with a cell_size of 0.3 m");
  check_refused(boxes({ground(10), {{}, spot(1, 2000, 1)}}), {}, "raise cell_height");
  check_refused(floor, {.cell_size{}}, "cell_size");
  check_refused(floor, {.cell_height = metres(1)}, "agent_height comes to 2 times cell_height");
  check_refused(floor, {.agent_radius = metres(50)}, "agent_radius");
  check_refused(floor, {.detail_sample_distance{1}}, "detail_sample_distance");
  check_refused(boxes({ground(900)}), {.detail_sample_distance{300'000}}, "detail_sample_distance");
  check_refused(floor, {.tile_size = metres(1)}, "tile_size");
  check_refused(sheet(rectangle(99'990, 0, 99'999, 9)), {.cell_size{20'000}}, "at least 0.047");
  std::vector<NavBox> tower(70);
  for (int i = 0; i < 70; ++i) tower[i] = {spot(0, 3 * i, 0), spot(6, 3 * i + 0.2, 6)};
  check_refused(boxes(tower), {}, "storeys");
}

BOOST_AUTO_TEST_CASE(baked_levels_give_the_slow_answers) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    const NavProbe level(bake_navmesh(boxes(clutter(seed)), {.tile_size{9'600'000}}));
    check_against_slow_answers(level.navmesh, seed, 24);
  }
}

BOOST_AUTO_TEST_CASE(detour_loads_a_bake_and_agrees_but_for_its_rounding_and_detours) {
  const std::string bytes = bake_navmesh(boxes(clutter(4)), {.tile_size{9'600'000}});
  NavProbe ours(bytes);
  Detour detour(bytes);
  Random random(1);
  int other_verdicts = 0;
  int equal_walks = 0;
  for (int i = 0; i < 500; ++i) {
    const Point a = any_point_on(ours.navmesh, random);
    const Point b = any_point_on(ours.navmesh, random);
    const Detour::Location from = detour.locate(a).value();
    const Detour::Location to = detour.locate(b).value();
    other_verdicts += ours.clear(a, b) != detour.line_is_clear(from, to) ? 1 : 0;
    const std::int64_t walk = ours.walk_mm(a, b);
    const std::optional<double> theirs = detour.path_length(from, to);
    BOOST_TEST(theirs.has_value() == (walk != NavProbe::no_walk));
    if (!theirs) continue;
    // Detour cuts a corner on a seam by up to a 255th of the side.
    const double excess = *theirs - static_cast<double>(walk) / 1000;
    BOOST_TEST(excess > -0.05);
    equal_walks += excess < 0.05 ? 1 : 0;
  }
  BOOST_TEST(other_verdicts <= 5);
  BOOST_TEST(equal_walks > 100);
}

#endif

}  // namespace sightline
