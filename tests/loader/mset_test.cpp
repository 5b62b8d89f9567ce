#include "loader/navmesh/mset.hpp"

#include <bit>
#include <boost/test/unit_test.hpp>
#include <limits>

#include "runtime/core/error.hpp"
#include "support/mset_writer.hpp"
#include "support/navmesh_checks.hpp"
#include "support/navmesh_points.hpp"

namespace sightline {
namespace {

// A ring of floor round a pit.
std::string ring(bool wide_references = false) {
  return mset_of({{rectangle(0, 0, 4, 5), rectangle(0, 5, 4, 10)},
                  {rectangle(4, 0, 6, 4), rectangle(4, 6, 6, 10)},
                  {rectangle(6, 0, 10, 10)}},
                 wide_references);
}

// Places in the ring's first tile, which has six vertices, two polygons and one link.
constexpr std::size_t tile = 48;
constexpr std::size_t vertices = tile + 100;
constexpr std::size_t polygons = vertices + 72;
constexpr std::size_t details = polygons + 64 + 12;
constexpr std::size_t triangles = details + 24;

std::string changed(std::size_t offset, std::uint32_t value, std::size_t size = 4,
                    std::string bytes = ring()) {
  for (std::size_t i = 0; i < size; ++i) bytes[offset + i] = static_cast<char>(value >> (8 * i));
  return bytes;
}

std::string with_float(std::size_t offset, float value) {
  return changed(offset, std::bit_cast<std::uint32_t>(value));
}

std::string fault_of(std::string_view bytes) {
  try {
    read_mset(bytes, "a.navmesh");
  } catch (const InputError& error) {
    BOOST_TEST(error.place().file == "a.navmesh");
    return error.cause();
  }
  return "";
}

void check_refused(std::string_view bytes, const std::string& cause) {
  const std::string fault = fault_of(bytes);
  BOOST_TEST(fault.find(cause) != std::string::npos, "'" << fault << "' lacks '" << cause << "'");
}

}  // namespace

BOOST_AUTO_TEST_SUITE(mset)

BOOST_AUTO_TEST_CASE(both_widths_of_reference_are_read) {
  for (const bool wide : {false, true}) {
    NavProbe probe(ring(wide));
    BOOST_TEST(probe.navmesh.polygon_count() == 5U);
    BOOST_TEST(probe.walk_mm(spot(4, 0, 5), spot(6, 0, 5)) == 4000);
  }
}

BOOST_AUTO_TEST_CASE(floats_round_to_the_nearest_micrometre_and_ties_go_up) {
  const auto height = [](float value) {
    return read_mset(with_float(vertices + 4, value), "").edges(0)[0].start.y;
  };
  BOOST_TEST(height(0x1p-7F) == 7813);  // 7812.5
  BOOST_TEST(height(-0x1p-7F) == -7812);
  BOOST_TEST(height(99'999.9921875F) == 99'999'992'188);
}

BOOST_AUTO_TEST_CASE(the_polygon_of_an_off_mesh_connection_is_no_floor) {
  // The second polygon becomes one, and the first no longer links to it.
  const std::string unlinked = changed(polygons + 18, 0, 2);
  BOOST_TEST(read_mset(changed(polygons + 62, 0x4002, 2, unlinked), "").polygon_count() == 4U);
  check_refused(changed(polygons + 62, 0x4002, 2), "does not link back");
}

BOOST_AUTO_TEST_CASE(off_mesh_connections_become_links) {
  std::string bytes = changed(52, 3, 4, mset_of({{rectangle(0, 0, 4, 4)}}).substr(tile));
  const auto add_connection = [&](float far_x, std::uint32_t flags) {
    const std::size_t at = bytes.size();
    bytes.resize(at + 36);
    bytes =
        changed(at + 30, flags, 1, changed(at + 12, std::bit_cast<std::uint32_t>(far_x), 4, bytes));
  };
  add_connection(3, 0);
  add_connection(5.25F, 1);  // It leads off the navmesh.
  add_connection(4.5F, 1);
  BOOST_TEST((read_mset(bytes, "").links() ==
              std::vector<NavLink>{{"", {}, spot(3, 0, 0), true}, {"", {}, spot(4, 0, 0), false}}));
  const std::uint32_t not_a_number = 0x7fc00000;
  check_refused(changed(bytes.size() - 36, not_a_number, 4, bytes), "connection's end is not a");
}

BOOST_AUTO_TEST_CASE(a_triangle_that_recast_folded_is_left_out) {
  const TestPolygon floor{spot(0, 0, 0), spot(0, 0, 4), spot(4, 0, 0)};
  const TestPolygon fold{floor[2], floor[1], spot(1, 0, 1)};
  const Navmesh navmesh = read_mset(mset_of({{floor, fold}}), "");
  BOOST_TEST(navmesh.polygon_count() == 1U);
  BOOST_TEST(navmesh.edges(0)[1].neighbour == no_index);
}

BOOST_AUTO_TEST_CASE(other_formats_are_refused_by_name) {
  check_refused("TEST" + ring().substr(4), "tile cache (TSET)");
  check_refused("MSET" + ring().substr(4), "big-endian");
  check_refused(ring().substr(tile), "its parts take");
  check_refused("version https://git-lfs.github.com/spec/v1\n", "Git LFS");
  check_refused("v 0 0 0\n", "not a navmesh");
  check_refused(changed(4, 2), "MSET version 2");
  check_refused(changed(tile + 4, 8), "tile 0: Detour version 8");
}

BOOST_AUTO_TEST_CASE(sizes_and_indices_are_checked) {
  check_refused(mset_of({}), "no polygons");
  check_refused(ring() + "x", "1 bytes follow the 3 tiles");
  check_refused(changed(8, UINT32_MAX), "tile 3: the file ends");
  check_refused(changed(tile + 8, 1), "tile 1: it is in the same place as tile 0");
  for (std::size_t count = tile + 24; count <= tile + 52; count += 4) {
    check_refused(changed(count, UINT32_MAX), "do not fit");
  }
  check_refused(changed(tile + 32, 0), "its parts take");
  check_refused(changed(polygons + 4, 6, 2), "polygon 0: it names vertex 6, but there are only 6");
  check_refused(changed(polygons + 16, 3, 2), "neighbour 2, but");
  check_refused(changed(polygons + 16, 0x8001, 2), "in no direction");
  check_refused(changed(polygons + 30, 7, 1), "7 corners");
  check_refused(changed(polygons + 30, 2, 1), "2 corners");
  check_refused(changed(polygons + 31, 0x80, 1), "type 2");
  check_refused(changed(details + 4, 3), "detail triangle 4");
  check_refused(changed(details + 9, 5, 1), "more detail triangles");
  check_refused(changed(triangles, 4, 1), "its own detail vertex 4");
  check_refused(changed(details + 8, 1, 1, changed(triangles, 4, 1)), "names detail vertex 0");
}

BOOST_AUTO_TEST_CASE(shapes_and_links_are_checked) {
  check_refused(with_float(vertices, std::numeric_limits<float>::quiet_NaN()), "not a number");
  check_refused(with_float(vertices, std::numeric_limits<float>::infinity()), "beyond 100 km");
  check_refused(with_float(vertices, -2e5F), "beyond 100 km");
  check_refused(with_float(tile + 68, -1), "climb is negative");
  check_refused(with_float(vertices, 1), "follows neither X nor Z");
  check_refused(changed(polygons + 18, 0, 2), "polygon 1: its neighbour 0 does not link back");
  check_refused(changed(polygons + 16, 1, 2), "its neighbour 0 does not link back");
  check_refused(mset_of({{{spot(0, 0, 0), spot(0, 0, 4), spot(1, 0, 1), spot(4, 0, 0)}}}),
                "the polygon at [0, 0, 0] is not convex");
  check_refused(mset_of({{rectangle(4, 0, 0, 4)}}), "faces downwards");
  const Point a = spot(1, 0, 0);
  const Point b = spot(0, 0, 5);
  const Point c = spot(5, 0, 3);
  check_refused(mset_of({{{a, b, c, a, b, c}}}), "two corners in one place");
  check_refused(mset_of(std::vector<TestTile>(1100, {rectangle(0, 0, 1, 1)})), "too many others");
}

BOOST_AUTO_TEST_CASE(every_truncation_is_refused) {
  for (const bool wide : {false, true}) {
    const std::string bytes = ring(wide);
    for (std::size_t size = 0; size < bytes.size(); ++size) {
      BOOST_TEST(!fault_of(bytes.substr(0, size)).empty());
    }
  }
}

BOOST_AUTO_TEST_CASE(a_damaged_file_is_refused_or_answers_alike_both_ways) {
  const std::array sound{ring(false), ring(true)};
  Random random(1);
  int loaded = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string bytes = sound[round % 2];
    for (auto left = random.between(1, 3); left > 0; --left) {
      char& byte = bytes[random.next() % bytes.size()];
      byte = static_cast<char>(random.one_in(2) ? random.between(0, 255) : byte ^ 1);
    }
    if (!fault_of(bytes).empty()) continue;
    ++loaded;
    NavProbe probe(bytes);
    for (int query = 0; query < 4; ++query) {
      const Point a = awkward_point_on(probe.navmesh, random);
      const Point b = awkward_point_on(probe.navmesh, random);
      if (!probe.navmesh.locate(a) || !probe.navmesh.locate(b)) continue;
      const bool walkable = probe.walk_mm(a, b, metres(million)) != NavProbe::no_walk;
      BOOST_TEST((walkable || !probe.clear(a, b)));
    }
  }
  BOOST_TEST(loaded > 200);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
