#include "harness/level/meshes/obj.hpp"

#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "runtime/core/error.hpp"
#include "runtime/geometry/triangle.hpp"

namespace sightline {
namespace {

using Corners = std::array<std::uint32_t, 3>;

const std::string square = "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\n";
const std::string every_form =
    "\xef\xbb\xbfv 0 0 0 1\r\n# note\r\nmtllib maps\\\r\nv\t1.5e0 +0 -.25 0.5 0.5 0.5\r\n"
    "v 1 \\\r\n 0.0000005 1. # note\r\nvt 0 0\r\nvn 0 1 0\r\nf 1 2 3\r\no east wall\r\ns off\r\n"
    "f 1/1 2/1 3/1\r\ng unused\r\ng door\r\nf -3//1 -2//1 \\\r\n-1//1\r\nl 1 2\r\n"
    "o east wall\r\nf 1/1/1 2/-1/-1 3/1/1";

std::string obj_error(const std::string& text) {
  try {
    read_obj(text, "a.obj");
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

bool covers(const Mesh& mesh, std::int64_t x, std::int64_t z) {
  return std::any_of(mesh.faces.begin(), mesh.faces.end(), [&](const Face& face) {
    return blocks(triangle_of(mesh, face), {x, -1, z}, {x, 1, z});
  });
}

}  // namespace

BOOST_AUTO_TEST_SUITE(obj)

BOOST_AUTO_TEST_CASE(reads_every_form) {
  const Mesh mesh = read_obj(every_form, "a.obj");
  const std::vector<Point> vertices{{0, 0, 0}, {1'500'000, 0, -250'000}, {million, 1, million}};
  BOOST_CHECK(mesh.vertices == vertices);
  std::string names;
  for (const Face& face : mesh.faces) {
    BOOST_CHECK((face.corners == Corners{0, 1, 2}));
    BOOST_TEST(mesh.objects[face.object].layer == "default");
    names += mesh.objects[face.object].name + ";";
  }
  BOOST_TEST(names == "mesh;east wall;door;east wall;");
  BOOST_TEST(mesh.objects.size() == 3U);
}

BOOST_AUTO_TEST_CASE(a_convex_face_is_a_fan_from_its_first_corner) {
  const Mesh mesh = read_obj(square + "f 2 3 4 1", "a.obj");
  BOOST_REQUIRE(mesh.faces.size() == 2U);
  BOOST_CHECK((mesh.faces[0].corners == Corners{1, 2, 3}));
  BOOST_CHECK((mesh.faces[1].corners == Corners{1, 3, 0}));
}

BOOST_AUTO_TEST_CASE(a_concave_face_leaves_its_notch_open) {
  const std::string letter_u =
      "v 0 0 0\nv 3 0 0\nv 3 0 3\nv 2 0 3\nv 2 0 1\nv 1 0 1\nv 1 0 3\nv 0 0 3\nf";
  for (int form = 0; form < 16; ++form) {
    std::string text = letter_u;
    for (int i = 0; i < 8; ++i) text += " " + std::to_string((form + (form < 8 ? i : -i)) % 8 + 1);
    const Mesh mesh = read_obj(text, "a.obj");
    for (std::int64_t x = 100'000; x < 3 * million; x += 200'000) {
      for (std::int64_t z = 100'000; z < 3 * million; z += 200'000) {
        BOOST_REQUIRE(covers(mesh, x, z) == (z < million || x < million || x > 2 * million));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_face_with_a_seam_to_a_hole_leaves_the_hole_open) {
  const Mesh mesh = read_obj(
      "v 0 0 0\nv 3 0 0\nv 3 0 3\nv 0 0 3\nv 1 0 1\nv 1 0 2\nv 2 0 2\nv 2 0 1\n"
      "f 1 2 3 4 1 5 6 7 8 5",
      "a.obj");
  for (std::int64_t x = 100'000; x < 3 * million; x += 200'000) {
    for (std::int64_t z = 100'000; z < 3 * million; z += 200'000) {
      BOOST_REQUIRE(covers(mesh, x, z) == (x / million != 1 || z / million != 1));
    }
  }
}

BOOST_AUTO_TEST_CASE(errors_name_the_place_and_the_cause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"v 0 1,5 0.5", "a.obj:1:5: '1,5' has a comma, but other numbers have a point"},
      {"v 0 1,500 12,000", "a.obj:1:5: '1,500' may have a decimal comma or a thousands separator"},
      {"v 1,2,3", "a.obj:1:3: '1,2,3' is not a number"},
      {"v 1, 2, 3", "a.obj:1:3: '1,' is not a number"},
      {"v;1;2;3", "a.obj:1:1: 'v;1;2;3' is no statement"},
      {"v 0 0 -1.#IND", "a.obj:1:7: this is not a finite number"},
      {"\xef\xbb\xbfv abc 0 0", "a.obj:1:3: 'abc' is not a number"},
      {"\r\nv 0 \\\r\n0 nan", "a.obj:3:3: 'nan' is not a number"},
      {"\rv 0 0\r", "a.obj:2:6: a vertex needs three"},
      {"v 0 0 0 red", "a.obj:1:9: 'red' is not a number"},
      {"v 1e8 -100000000.000001 0", "a.obj:1:7: the coordinate '-100000000.000001' is more"},
      {"v 1e400 0 0", "a.obj:1:3: the coordinate"},
      {square + "f 1 0 2", "a.obj:5:5: there is no vertex 0"},
      {square + "f 1 2 5", "a.obj:5:7: there is no vertex 5; the file has 4"},
      {square + "f 1 2 -5", "a.obj:5:7: there is no vertex -5"},
      {square + "f 1 2 4294967297", "a.obj:5:7: there is no vertex 4294967297"},
      {square + "f 1 2 3.0", "a.obj:5:7: '3.0' is not a corner"},
      {square + "f 1 2", "a.obj:5:6: a face needs at least three"},
      {std::string("glTF\2\0\0\0", 8), "a.obj:1:6: this is a binary"},
      {square + "usemtl T\xFCr", "a.obj:5:8: this name is not valid UTF-8"},
      {square, "a.obj: the mesh has no faces"},
      {"", "a.obj: the mesh has no faces"}};
  for (const auto& [text, start] : cases)
    BOOST_TEST(obj_error(text).substr(0, start.size()) == start);
}

BOOST_AUTO_TEST_CASE(every_truncation_is_read_or_refused) {
  const std::size_t first_face_end = every_form.find("f 1 2 3") + 7;
  for (std::size_t size = 0; size < every_form.size(); ++size) {
    // A copy with no terminator, so that the sanitizer sees any read past the end.
    const std::vector<char> bytes(every_form.data(), every_form.data() + size);
    try {
      const Mesh mesh = read_obj({bytes.data(), size}, "a.obj");
      BOOST_TEST(size >= first_face_end);
      for (const Face& face : mesh.faces) BOOST_CHECK((face.corners == Corners{0, 1, 2}));
    } catch (const InputError& error) {
      BOOST_TEST(error.place().file == "a.obj");
      BOOST_TEST((size < first_face_end || error.place().line > 0));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
