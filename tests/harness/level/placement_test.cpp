#include "harness/commands/inspect/survey.hpp"
#include "harness/level/level_folder.hpp"
#include "harness/level/meshes/mesh_placement.hpp"
#include "harness/platform/escaping.hpp"

namespace sightline {
namespace {

const std::string three_corners = "v 0 0 0\nv 0 0 1\nv 1 0 0\n";
const std::string house = three_corners +
                          "o House\ng ground walls\nusemtl Brick\nf 1 2 3\n"
                          "usemtl Material #25\nf 1 2 3\n"
                          "o Tür\ng doors\nusemtl Oak\nf 1 2 3\n"
                          "o UCX_House_01\ng collision\nf 1 2 3\n"
                          "o Spawn\nv 1.5 0 2.25\no Exit\np 2\n";

struct HouseFolder : LevelFolder {
  HouseFolder() {
    write("a.obj", house);
    write("t.obj", "v 1 2 3\nv 1 2 4\nv 2 2 3\nf 1 2 3");
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(placement, HouseFolder)

BOOST_AUTO_TEST_CASE(a_curved_surface_must_be_left_out) {
  write("a.obj", three_corners + "o Dome\nf 1 2 3\nsurf 0 1 0 1 1 2 3\nf 1 2 3\n");
  refuses("mesh: a.obj", "'Dome' is a curved surface");
  BOOST_TEST(objects("a.obj", "leave_out: (unread)") == "Dome:default:2");
}

BOOST_AUTO_TEST_CASE(meshes_are_scaled_then_turned_then_moved) {
  const Mesh level = mesh(
      "mesh: t.obj, meshes: {b: {file: t.obj, scale: [2, 1, 1], turn: 90, at: [10, 0], "
      "layer: wood}, a: {file: t.obj, scale: [-1, 1, 1]}}");
  BOOST_TEST(objects_of(level) == "mesh:default:1; a/mesh:default:1; b/mesh:wood:1");
  BOOST_TEST(triangles_of(level) ==
             "1 2 3, 1 2 4, 2 2 3; -2 2 3, -1 2 4, -1 2 3; 6 2 2, 7 2 4, 7 2 2");
}

BOOST_AUTO_TEST_CASE(each_export_of_one_unreal_triangle_comes_out_the_same) {
  for (const auto& [axes, text] : std::map<std::string, std::string>{
           {"", "v 15e4 30 200\nv 15e4 30 300\nv 16e4 30 200\nf 1 2 3"},
           {"axes: [-x, y, -z]", "v -15e4 30 -200\nv -15e4 30 -300\nv -16e4 30 -200\nf 1 2 3"},
           {"axes: [x, z, y]", "v 15e4 200 30\nv 15e4 300 30\nv 16e4 200 30\nf 1 3 2"}}) {
    write("u.obj", text + "\nrd_agh 144\nAE 1 4 0 9\nAv 1 2 3\n");
    BOOST_TEST(triangles_of(mesh("mesh: {file: u.obj, unit: cm, " + axes + "}")) ==
               "1500 0.3 2, 1500 0.3 3, 1600 0.3 2");
    refuses("mesh: u.obj", "give the mesh its 'unit'");
  }
}

BOOST_AUTO_TEST_CASE(a_placing_is_written_in_the_scenarios_space) {
  const std::string keys = "mesh: {file: t.obj, at: [100, 200, 300], turn: 90, scale: [1, 1, 2]}";
  BOOST_TEST(triangles_of(mesh(keys, "space: unreal")) == "-3 7 3, -2 7 4, -2 7 3");
  BOOST_TEST(triangles_of(mesh(keys, "space: blender")) ==
             "103 304 -202, 103 304 -201, 104 304 -201");
}

BOOST_AUTO_TEST_CASE(markers_go_with_their_mesh) {
  const std::string inn = "inn: {file: a.obj, at: [0, 0, 50], turn: 90}";
  const Mesh level = mesh("meshes: {" + inn + "}", "space: unreal");
  BOOST_TEST(in_metres(find_marker(level.markers, "inn/Spawn")) == "-2.25 0.5 1.5");
  BOOST_TEST(in_metres(find_marker(level.markers, "Exit")) == "-1 0.5 0");
  const Mesh both = mesh("meshes: {barn: a.obj, " + inn + "}");
  check_refused([&] { find_marker(both.markers, "Exit"); }, "write 'barn/Exit' or 'inn/Exit'");
}

BOOST_AUTO_TEST_CASE(layers_and_what_is_left_out) {
  BOOST_TEST(objects("a.obj", "only: [UCX_*, doors], layers: {wood: {object: T*r}}") ==
             "doors:wood:1; collision:default:1");
  BOOST_TEST(objects("a.obj",
                     "leave_out: {material: Oak}, layer: stone, "
                     "layers: {glass: {group: walls, material: 'Material #25'}}") ==
             "ground walls:stone:1; ground walls:glass:1");
}

BOOST_AUTO_TEST_CASE(mistakes_are_refused_with_their_line) {
  for (const auto& [keys, cause] : std::map<std::string, std::string>{
           {"only: Hose", "matches no triangle: unknown name 'Hose'; did you mean 'House'"},
           {"leave_out: [House, {group: Oak}]", "{group: Oak} matches no triangle"},
           {"layers: {a: {object: House, material: Oak}}", "matches no triangle"},
           {"layers: {a: Oak, b: doors}", "'doors' match both the layers 'a' and 'b'"},
           {"leave_out: '*'", "leave no triangle"},
           {"only: []", "would leave nothing"},
           {"axes: [x, y, -x]", "each of the file's axes once"},
           {"scale: 0", "cannot be 0"}}) {
    refuses("mesh: {file: a.obj, " + keys + "}", cause);
    refuses("mesh: {file: a.obj, " + keys + "}", "a.yaml:1:");
  }
}

BOOST_AUTO_TEST_CASE(obj_as_people_save_it) {
  const auto summary = [&](const std::string& bytes) {
    const MeshFile file = load_mesh_file(written("b.obj", bytes));
    return survey_mesh(file, {}) + survey_names(file, {});
  };
  const std::string latin1 = escaped(house, {{"ü", "\xfc"}});
  std::string little = "\xff\xfe";
  std::string big = "\xfe\xff";
  for (const char letter : latin1) {
    little += {letter, '\0'};
    big += {'\0', letter};
  }
  const std::string expected = summary(house);
  BOOST_TEST(expected.find("Tür") != std::string::npos);
  for (const std::string& bytes :
       {little, big, "# \xa9 2007\n" + house, "\xef\xbb\xbf" + escaped(house, {{"\n", "\r\n"}}),
        escaped(house, {{".", ","}}), escaped(house, {{"\nv 1.5", "\n\xef\xbb\xbfv 1.5"}}),
        "Level one, final\n\n" + escaped(house, {{"Oak", "Oak # dark"}})}) {
    BOOST_TEST(summary(bytes) == expected);
  }
}

BOOST_AUTO_TEST_CASE(other_formats_are_refused_by_name) {
  for (const auto& [key, bytes, name] : std::vector<std::array<std::string, 3>>{
           {"mesh", std::string("Kaydara FBX Binary  ") + '\0', "an FBX file"},
           {"mesh", "TESM", "Detour navmesh"},
           {"mesh", "version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
           {"navmesh", "\xc1\x83\x2a\x9e", "an Unreal asset"},
           {"navmesh", "glTF", "glTF mesh"},
           {"navmesh", R"([gd_resource type="NavigationMesh"])", "a Godot resource"}}) {
    write("x.glb", bytes);
    refuses(key + ": x.glb", name);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
