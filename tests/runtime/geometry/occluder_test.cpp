// Walls of many panels, which lie a little out of one plane and may have holes.
#include <algorithm>
#include <array>
#include <boost/test/unit_test.hpp>
#include <utility>
#include <vector>

#include "runtime/core/random.hpp"
#include "runtime/geometry/collision.hpp"
#include "runtime/geometry/triangle.hpp"
#include "support/seeds.hpp"

namespace sightline {
namespace {

constexpr std::int64_t panels_across = 12;
constexpr std::int64_t panels_up = 8;
constexpr std::int64_t panel_size = 500'000;

// Each panel has vertices of its own. With `holes`, some are missing, and some face the other way.
Mesh panelled_wall(Random& random, Point origin, std::int64_t skew, bool holes) {
  std::vector<Point> grid;
  for (std::int64_t i = 0; i < (panels_across + 1) * (panels_up + 1); ++i) {
    const std::int64_t along = i % (panels_across + 1) * panel_size;
    grid.push_back(origin + Point{along * skew / 10 + random.between(-1000, 1000),
                                  i / (panels_across + 1) * panel_size, along});
  }
  Mesh mesh{.objects = {{"wall"}}};
  for (std::int64_t panel = 0; panel < panels_across * panels_up; ++panel) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const std::int64_t step :
         {std::int64_t{0}, std::int64_t{1}, panels_across + 2, panels_across + 1}) {
      mesh.vertices.push_back(grid[panel + panel / panels_across + step]);
    }
    for (const std::uint32_t second : {first + 1, first + 2}) {
      if (holes && random.one_in(60)) continue;
      Face& face = mesh.faces.emplace_back(Face{{first, second, second + 1}});
      if (holes && random.one_in(9)) std::swap(face.corners[0], face.corners[1]);
    }
  }
  return mesh;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_panelled_wall_has_the_slack_of_a_whole_one) {
  Random random(1);
  Workers workers;
  const Collision wall(panelled_wall(random, {}, 0, false), workers);
  ProbeHint hint;
  const Point from{-5 * million, 1'800'000, 3'100'000};
  const Point to{5 * million, 1'800'000, 3'100'000};
  // The foot of the wall is nearest, and an occluder keeps 3 cm from a border.
  for (int probes = 0; probes < 2; ++probes) {
    const LineProbe probe = wall.probe(from, to, {}, hint);
    BOOST_TEST(probe.blocked);
    BOOST_TEST(probe.slack.count > 1'700'000);
    BOOST_TEST(probe.slack.count <= 1'800'000);
  }
  const std::array<std::uint8_t, 1> open{1};
  BOOST_TEST(!wall.probe(from, to, open, hint).blocked);
}

BOOST_AUTO_TEST_CASE(no_occluder_covers_a_hole) {
  Workers workers;
  int beyond_a_panel = 0;
  int through_holes = 0;
  for (const std::uint64_t seed : seeds(24)) {
    Random random(seed);
    const Point origin{seed % 2 == 0 ? 0 : 99'000 * million, 0, 0};
    Mesh mesh = panelled_wall(random, origin, random.between(-9, 9), true);
    add_box(mesh, {"far"}, Point{} - origin - Point{0, 99 * million, 0},
            Point{9, -98 * million, 9} - origin);
    const Collision wall(mesh, workers);
    const auto is_blocked = [&](Point from, Point to) {
      return std::ranges::any_of(
          mesh.faces, [&](const Face& face) { return blocks(triangle_of(mesh, face), from, to); });
    };
    const auto any_end = [&](std::int64_t side) {
      return origin + Point{side * random.between(6 * million, 9 * million),
                            random.between(0, 4 * million), random.between(0, 6 * million)};
    };
    ProbeHint hint;
    for (int line = 0; line < 100; ++line) {
      const Point from = any_end(-1);
      const Point to = any_end(1);
      const LineProbe probe = wall.probe(from, to, {}, hint);
      BOOST_REQUIRE(probe.blocked == is_blocked(from, to));
      through_holes += probe.blocked ? 0 : 1;
      beyond_a_panel += probe.blocked && probe.slack.count > panel_size ? 1 : 0;
      const std::int64_t most = probe.slack.count * 7 / 10;
      const Point shift{0, random.between(-most, most), random.between(-most, most)};
      BOOST_REQUIRE(is_blocked(from + shift, to + shift) == probe.blocked);
    }
  }
  BOOST_TEST(beyond_a_panel > 0);
  BOOST_TEST(through_holes > 0);
}

}  // namespace sightline
