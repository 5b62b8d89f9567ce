// Objects that are turned, come and go, or move, as a level states them.
#include "harness/level/level_folder.hpp"

namespace sightline {
namespace {

// The gate shares two corners with the wall, and has a pane on another material.
struct GateFolder : LevelFolder {
  GateFolder() {
    write("a.obj",
          "v 0 0 0\nv 0 1 0\nv 1 0 0\nv -1 0 0\n"
          "o Wall\nf 1 2 4\n"
          "o Gate\ng Doors\nusemtl Oak\nf 1 2 3\nusemtl Glass\nf 1 3 2\n"
          "o Post\np 3\n");
  }

  std::vector<Door> doors(const std::string& keys, const std::string& top = "") const {
    return doors_of(source(keys, top), mesh(keys, top));
  }
  std::string baked(const std::string& keys) const {
    return objects_of(LevelCache().walkable_mesh(source(keys)));
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(level_objects, GateFolder)

BOOST_AUTO_TEST_CASE(a_turned_object_leaves_the_corners_that_it_shared) {
  const std::string keys = "mesh: {file: a.obj, objects: {Oak: {turn: 90, hinge: Post}}}";
  BOOST_TEST(triangles_of(mesh(keys)) ==
             "-1 0 0, 0 0 0, 0 1 0; 1 0 -1, 1 1 -1, 1 0 0; 0 0 0, 1 0 0, 0 1 0");
  BOOST_TEST(doors(keys).empty());
}

BOOST_AUTO_TEST_CASE(a_box_turns_about_its_centre_or_its_hinge) {
  const auto first_corner = [&](const std::string& keys, const std::string& top = "") {
    return in_metres(
        mesh("boxes: {a: {min: [0, 0, 0], max: [4, 1, 2], " + keys + "}}", top).vertices[0]);
  };
  BOOST_TEST(first_corner("turn: 90") == "3 0 -1");
  BOOST_TEST(first_corner("turn: 90", "space: godot") == "1 0 3");
  BOOST_TEST(first_corner("turn: 30, hinge: [-2, 0]") == "-0.267949 0 1");
}

BOOST_AUTO_TEST_CASE(what_comes_goes_or_moves_is_not_baked) {
  BOOST_TEST(baked("mesh: {file: a.obj, objects: {Doors: {present: []}}}") == "Wall:default:1");
  BOOST_TEST(baked("mesh: {file: a.obj, objects: {Glass: {path: [{t: 1s, at: [1, 0]}]}}}") ==
             "Wall:default:1; Doors:default:1");
  BOOST_TEST(baked("meshes: {a: {file: a.obj, path: [{t: 1s, turn: 5}]}}, boxes: {"
                   "b: {min: [0, 0, 0], max: [1, 1, 1], path: [{t: 1s, turn: 5}]}, "
                   "c: {min: [0, 0, 0], max: [1, 1, 1], turn: 5}}") == "c:default:12");
}

BOOST_AUTO_TEST_CASE(every_layer_of_a_named_object_gets_its_door) {
  const std::vector<Door> found = doors(
      "meshes: {far: {file: a.obj, at: [10, 0], layers: {glass: Glass}, "
      "objects: {Gate: {hinge: Post, path: [{t: 1s, turn: 5}]}}}, near: a.obj}");
  BOOST_TEST_REQUIRE(found.size() == 2U);
  BOOST_TEST((found[0].object == 1 && found[1].object == 2));
  for (const Door& door : found) BOOST_TEST(in_metres(door.path.hinge) == "11 0 0");
}

BOOST_AUTO_TEST_CASE(keyframes_restate_the_entrys_own_at_and_turn) {
  const ObjectPath path =
      doors(
          "mesh: {file: a.obj, at: [1, 2, 3], turn: 10, path: [{t: 1s, at: [5, 2, 3], turn: 40}]}",
          "space: godot")
          .at(0)
          .path;
  BOOST_TEST(in_metres(path.hinge) == "1 2 3");
  BOOST_TEST(in_metres(path.offset.front().value) == "0 0 0");
  BOOST_TEST(in_metres(path.offset.back().value) == "4 0 0");
  BOOST_TEST(path.turn.back().value.count == -30'000);
}

BOOST_AUTO_TEST_CASE(mistakes_about_objects_are_named) {
  const auto refuses_objects = [&](const std::string& entries, std::string_view cause) {
    refuses("mesh: {file: a.obj, objects: {" + entries + "}}", cause);
  };
  refuses_objects("Gat: {present: []}", "'Gate'");
  refuses_objects("Gate: {path: [{t: 1s, turn: 5}]}", "needs a 'hinge'");
  refuses_objects("Gate: {hinge: Pots, path: [{t: 1s, turn: 5}]}", "'Post'");
  refuses_objects("Gate: {present: []}, Oak: {present: []}", "match both 'Gate' and 'Oak'");
  refuses_objects("Gate: {path: [{t: 1s}]}", "needs 'at' or 'turn'");
  refuses_objects("Gate: {path: [{t: 1s, at: [1, 0]}, {t: 1s, at: [2, 0]}]}", "must increase");
  refuses_objects("Gate: {path: {walk: []}}", "a list of keyframes");
  refuses("mesh: {file: a.obj, leave_out: Gate, objects: {Gate: {present: []}}}", "block nothing");
  refuses("mesh: {file: a.obj, present: [], objects: {Gate: {present: []}}}", "as a whole");
  refuses("boxes: {a: {min: [0, 0, 0], max: [1, 1, 1], turn: 180, hinge: [60000, 0]}}", "100 km");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
