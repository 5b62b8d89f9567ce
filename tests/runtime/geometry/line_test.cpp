#include <boost/test/unit_test.hpp>

#include "runtime/geometry/collision.hpp"
#include "runtime/geometry/crossing.hpp"

namespace sightline {
namespace {

constexpr Point at(std::int64_t x, std::int64_t y, std::int64_t z) {
  return {x * million, y * million, z * million};
}

Collision collision_of(Mesh mesh) {
  Workers workers;
  return {std::move(mesh), workers};
}

Mesh two_walls() {
  Mesh mesh;
  add_box(mesh, {"west"}, at(4, 0, -3), at(5, 6, 3));
  add_box(mesh, {"east"}, at(5, 0, -3), at(6, 6, 3));
  return mesh;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_triangle_blocks_up_to_its_edges_and_corners_at_any_size) {
  for (const std::int64_t size : {std::int64_t{4}, max_coordinate.count}) {
    const Triangle triangle{{{0, 0, 0}, {size, 0, 0}, {0, 0, size}}};
    const auto blocks_at = [&](std::int64_t x, std::int64_t z) {
      const bool verdict = blocks(triangle, {x, -size, z}, {x, size, z});
      BOOST_TEST(blocks(triangle, {x, size, z}, {x, -size, z}) == verdict);
      return verdict;
    };
    BOOST_TEST(blocks_at(1, 1));
    BOOST_TEST(blocks_at(size, 0));
    BOOST_TEST(blocks_at(size / 2, size / 2));
    BOOST_TEST(!blocks_at(size / 2, size / 2 + 1));
    BOOST_TEST(!blocks_at(-1, 1));
    BOOST_TEST(!blocks_at(1, -1));
    BOOST_TEST(!blocks(triangle, {1, 0, 1}, {1, size, 1}));
    BOOST_TEST(!blocks(triangle, {-size, 0, 1}, {size, 0, 1}));
  }
  BOOST_TEST(!blocks({at(0, 0, 0), at(1, 0, 0), at(2, 0, 0)}, at(1, -1, 0), at(1, 1, 0)));
}

BOOST_AUTO_TEST_CASE(a_box_is_closed_and_faces_outwards) {
  Mesh mesh;
  add_box(mesh, {"box"}, at(-1, -2, -3), at(1, 2, 3));
  BOOST_TEST(mesh.faces.size() == 12U);
  for (const Face& face : mesh.faces) BOOST_CHECK(scaled_height(triangle_of(mesh, face), {}) < 0);
  const Collision box = collision_of(mesh);
  for (int i = 0; i < 9 * 9 * 9; ++i) {
    const Point end = at(i % 9 - 4, i / 9 % 9 - 4, i / 81 - 4);
    const bool outside =
        std::abs(end.x) > million || std::abs(end.y) > 2 * million || std::abs(end.z) > 3 * million;
    BOOST_REQUIRE(box.blocked({}, end) == outside);
  }
}

BOOST_AUTO_TEST_CASE(an_empty_mesh_blocks_nothing) {
  const Collision nothing = collision_of({});
  ProbeHint hint{0};
  BOOST_TEST(!nothing.blocked(at(-1, -1, -1), at(1, 1, 1)));
  BOOST_TEST(!nothing.first_hit({}, {}));
  BOOST_TEST(nothing.probe({}, {}, {}, hint).slack.count > 0);
}

BOOST_AUTO_TEST_CASE(the_first_hit_is_the_nearest_and_then_the_least_name) {
  const Collision walls = collision_of(two_walls());
  const auto first = walls.first_hit(at(0, 1, 0), at(12, 2, -2));
  BOOST_TEST(first->object == 0U);
  BOOST_CHECK((first->at == Point{4 * million, 1'333'333, -666'667}));
  BOOST_TEST(walls.first_hit({4'500'000, million, 0}, at(12, 1, 0))->object == 1U);
  const std::array<std::uint8_t, 2> open_west{1, 0};
  BOOST_CHECK(walls.first_hit(at(0, 1, 0), at(12, 1, 0), open_west)->at == at(5, 1, 0));
  BOOST_CHECK((point_at({1, 2}, {}, {1, -1, -3}) == Point{1, 0, -1}));
}

BOOST_AUTO_TEST_CASE(crossings_compare_as_fractions) {
  for (int i = 0; i < 8 * 8 * 8 * 8; ++i) {
    const int a = i % 8 + 1;
    const int b = a + i / 8 % 8 + 1;
    const int c = i / 64 % 8 + 1;
    const int d = c + i / 512 + 1;
    const Int128 huge = Int128{1} << 112;
    BOOST_REQUIRE((compare({huge * a, huge * b}, {c, d}) == (a * d <=> c * b)));
  }
}

BOOST_AUTO_TEST_CASE(slack_is_nearly_the_true_margin) {
  const Collision walls = collision_of(two_walls());
  const auto check = [&](Point from, Point to, bool blocked, std::int64_t margin) {
    ProbeHint hint;
    const LineProbe probe = walls.probe(from, to, {}, hint);
    BOOST_TEST(probe.blocked == blocked);
    BOOST_TEST(probe.slack.count <= margin);
    BOOST_TEST(probe.slack.count > margin - thousand);
  };
  // Through the diagonal of every side, which is no edge of the wall.
  check(at(0, 3, 0), at(10, 3, 0), true, 3 * million);
  check({0, million, 2'800'000}, {10 * million, million, 2'800'000}, true, 200'000);
  check({0, million, 3'300'000}, {10 * million, million, 3'300'000}, false, 300'000);
  check(at(0, 1, 0), {3'600'000, million, 0}, false, 400'000);
}

}  // namespace sightline
