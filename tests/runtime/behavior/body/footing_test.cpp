#include "runtime/behavior/body/footing.hpp"

#include <boost/test/unit_test.hpp>
#include <memory>
#include <string>
#include <vector>

#include "runtime/core/space.hpp"
#include "runtime/world/agents/terrain_of.hpp"
#include "support/navmesh_points.hpp"

namespace sightline {
namespace {

// Seen from the side: from x0 to x1, and from y0 up to y1.
struct Slab {
  double x0, x1, y0, y1;
};

// Walks from the origin to x = 4 m in steps of 0.1 m. Gives where it ends, and what stopped it.
std::string walk_over(const std::vector<Slab>& slabs, double eye = 1.7, double step_height = 0.5,
                      double ramp_rise = 0) {
  Mesh mesh;
  for (const Slab& slab : slabs)
    add_box(mesh, {"slab"}, spot(slab.x0, slab.y0, -1), spot(slab.x1, slab.y1, 1));
  if (ramp_rise != 0) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(),
                         {spot(1, 0, -1), spot(1, 0, 1), spot(5, 4 * ramp_rise, 0)});
    mesh.faces.push_back({{first, first + 1, first + 2}, 0});
  }
  Workers workers;
  const SceneQuery scene({std::make_shared<Collision>(std::move(mesh), workers)});
  Terrain terrain = terrain_of(scene);
  terrain.walker = {true, {spot(eye, 0, 0).x}, {spot(step_height, 0, 0).x}};
  Point feet;
  while (feet.x < 4 * million) {
    if (const auto blockage = take_step(feet, feet + spot(0.1, 0, 0), terrain)) {
      constexpr std::array kinds{" wall", " slope", " ledge"};
      return point_text(feet, {}) + kinds.at(static_cast<std::size_t>(blockage->kind));
    }
  }
  return point_text(feet, {});
}

constexpr Slab whole_floor{-1, 9, -1, 0};

}  // namespace

BOOST_AUTO_TEST_SUITE(footing)

BOOST_AUTO_TEST_CASE(a_step_up_or_down_must_be_lower_than_the_step_height) {
  BOOST_TEST(walk_over({whole_floor, {2, 9, 0, 0.499}}) == "[4.000, 0.499, 0.000]");
  BOOST_TEST(walk_over({whole_floor, {2, 9, 0, 0.5}}) == "[1.900, 0.000, 0.000] wall");
  BOOST_TEST(walk_over({{-1, 2, -1, 0}, {2, 9, -1, -0.499}}) == "[4.000, -0.499, 0.000]");
  BOOST_TEST(walk_over({{-1, 2, -1, 0}, {2, 9, -1, -0.5}}) == "[2.000, 0.000, 0.000] ledge");
}

BOOST_AUTO_TEST_CASE(a_crack_is_no_ledge) {
  BOOST_TEST(walk_over({{-1, 1.98, -1, 0}, {2.02, 9, -1, 0}}) == "[4.000, 0.000, 0.000]");
  BOOST_TEST(walk_over({{-1, 1.98, -1, 0}, {2.04, 9, -1, 0}}) == "[1.900, 0.000, 0.000] ledge");
}

BOOST_AUTO_TEST_CASE(it_needs_room_up_to_its_eye) {
  BOOST_TEST(walk_over({whole_floor, {2.02, 2.03, 1, 1.4}}) == "[2.000, 0.000, 0.000] wall");
  BOOST_TEST(walk_over({whole_floor, {2, 9, 1.71, 2}}) == "[4.000, 0.000, 0.000]");
  BOOST_TEST(walk_over({whole_floor, {2, 9, 1.8, 2}, {3, 9, 0, 0.2}}) ==
             "[2.900, 0.000, 0.000] wall");
}

BOOST_AUTO_TEST_CASE(a_dog_goes_under_a_table_and_up_a_step_above_its_eye) {
  BOOST_TEST(walk_over({whole_floor, {2, 9, 0.7, 0.8}}, 0.6, 1) == "[4.000, 0.000, 0.000]");
  BOOST_TEST(walk_over({whole_floor, {2, 9, 0, 0.8}}, 0.6, 1) == "[4.000, 0.800, 0.000]");
}

BOOST_AUTO_TEST_CASE(a_slope_may_rise_by_45_degrees) {
  BOOST_TEST(walk_over({whole_floor}, 1.7, 0.5, 1) == "[4.000, 3.000, 0.000]");
  BOOST_TEST(walk_over({whole_floor}, 1.7, 0.5, 1.1) == "[1.000, 0.000, 0.000] slope");
}

BOOST_AUTO_TEST_CASE(without_a_floor_the_ground_is_level_with_its_post) {
  BOOST_TEST(walk_over({{1, 2, 0, 0.3}}) == "[4.000, 0.000, 0.000]");
  BOOST_TEST(walk_over({{1, 2, 0, 0.3}, {2, 3, 0, 0.6}}) == "[3.000, 0.600, 0.000] ledge");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
