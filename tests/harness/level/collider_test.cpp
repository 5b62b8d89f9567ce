#include <meshoptimizer.h>

#include <cmath>
#include <set>

#include "harness/level/gltf_folder.hpp"
#include "harness/level/meshes/convex_hull.hpp"
#include "runtime/core/random.hpp"

namespace sightline {
namespace {

struct ColliderFolder : GltfFolder {
  static Json omi(const std::string& name, int shape) {
    Json keys{{"name", name}};
    keys["extensions"]["OMI_physics_body"]["collider"]["shape"] = shape;
    return keys;
  }

  static Json khronos(const std::string& name, std::string_view geometry) {
    Json keys{{"name", name}};
    keys["extensions"]["KHR_physics_rigid_bodies"]["collider"]["geometry"] = json(geometry);
    return keys;
  }

  Mesh lone_shape(bool is_khronos, std::string_view shape) {
    root["extensions"][is_khronos ? "KHR_implicit_shapes" : "OMI_physics_shape"]["shapes"] =
        Json::array({json(shape)});
    root["nodes"] = Json::array({is_khronos ? khronos("A", R"({"shape": 0})") : omi("A", 0)});
    root["scenes"][0]["nodes"] = Json::array({0});
    return level();
  }

  // As Godot exports a floor with a collider, and a fern without.
  void garden() {
    root["extensions"] = json(R"({"OMI_physics_shape": {"shapes": [{"type": "box"}]}})");
    const int floor = node({{"name", "Floor"}});
    node(omi("_CollisionShape3D_2", 0), floor);
    node({{"name", "Tiles"}, {"mesh", triangle_mesh()}}, floor);
    node({{"name", "Fern"}, {"mesh", 0}});
  }

  std::string objects_in(const std::string& space, const std::string& keys = "") const {
    write("a.glb", glb());
    return objects_of(LevelFolder::mesh("mesh: {file: a.glb, " + keys + "}", "space: " + space));
  }
};

std::string bounds_in_metres(const Mesh& mesh) {
  NavBox box{mesh.vertices.at(0), mesh.vertices.at(0)};
  for (const Point vertex : mesh.vertices) box.include(vertex);
  return in_metres(box.min) + " to " + in_metres(box.max);
}

// Positive if the faces look outwards.
double enclosed_volume(const Mesh& mesh) {
  double sum = 0;
  for (const Face& face : mesh.faces) {
    const Triple a = to_triple(mesh.vertices[face.corners[0]]);
    const Triple b = to_triple(mesh.vertices[face.corners[1]]);
    const Triple c = to_triple(mesh.vertices[face.corners[2]]);
    for (std::size_t i = 0; i < 3; ++i)
      sum += a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]);
  }
  return sum / 6e18;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(colliders, ColliderFolder)

BOOST_AUTO_TEST_CASE(colliders_alone_block_and_take_their_bodys_name) {
  garden();
  node(json(R"({"name": "Zone", "extensions": {"OMI_physics_body": {"trigger": null}}})"));
  BOOST_TEST(objects_of(level()) == "Floor:default:12");
  BOOST_TEST(objects_of(level("only: {group: Floor}")) == "Floor:default:12");
  BOOST_TEST(objects_of(level("only: [(physics), Fern]")) == "Floor:default:12; Fern:default:1");
  BOOST_TEST(objects_of(level("only: (render)")) == "Tiles:default:1; Fern:default:1");
  BOOST_TEST(objects_of(level("leave_out: (physics)")) == "Tiles:default:1; Fern:default:1");
  BOOST_TEST(objects_of(level("layers: {wood: _CollisionShape3D_2}")) == "Floor:wood:12");
  refuses("mesh: {file: a.glb, layers: {leaves: Fern}}", "only meshes that block nothing");
  LevelCache levels;
  levels.walkable_mesh(source("mesh: a.glb"));
  BOOST_TEST(
      levels.notes() ==
      "note: a.glb: the colliders of 1 object block, and these meshes do not: Fern, Tiles\n");
}

BOOST_AUTO_TEST_CASE(godot_writes_colliders_alone_without_the_chunk_that_it_counts) {
  lone_shape(false, R"({"type": "box"})");
  const std::string whole = glb();
  write("a.glb", whole.substr(0, whole.size() - 8));
  BOOST_TEST(objects("a.glb", "") == "A:default:12");
}

BOOST_AUTO_TEST_CASE(shapes_have_the_measures_that_their_extension_gives) {
  constexpr double pi = 3.14159265;
  struct Case {
    bool is_khronos;
    const char* shape;
    const char* bounds;
    double volume;
  };
  for (const Case& one : std::vector<Case>{
           {false, R"({"type": "box", "box": {"size": [2, 4, 6]}})", "-1 -2 -3 to 1 2 3", 48},
           {false, R"({"type": "box", "size": [2, 4, 6]})", "-1 -2 -3 to 1 2 3", 48},
           {false, R"({"type": "sphere"})", "-0.5 -0.5 -0.5 to 0.5 0.5 0.5", pi / 6},
           {false, R"({"type": "cylinder"})", "-0.5 -1 -0.5 to 0.5 1 0.5", pi / 2},
           {false, R"({"type": "capsule"})", "-0.5 -1 -0.5 to 0.5 1 0.5", pi / 4 + pi / 6},
           {false, R"({"type": "capsule", "capsule": {"radius": 1, "height": 3}})",
            "-1 -1.5 -1 to 1 1.5 1", pi + 4 * pi / 3},
           {false,
            R"({"type": "capsule", "capsule": {"radiusTop": 1, "radiusBottom": 1, "height": 3}})",
            "-1 -2.5 -1 to 1 2.5 1", 3 * pi + 4 * pi / 3},
           {true, R"({"type": "box"})", "-0.5 -0.5 -0.5 to 0.5 0.5 0.5", 1},
           {true, R"({"type": "sphere", "sphere": {"radius": 2}})", "-2 -2 -2 to 2 2 2",
            32 * pi / 3},
           {true, R"({"type": "capsule"})", "-0.25 -0.5 -0.25 to 0.25 0.5 0.25", pi / 32 + pi / 48},
           {true, R"({"type": "capsule", "capsule": {"radiusBottom": 2}})",
            "-2 -2.25 -2 to 2 1.75 2", 32 * pi / 3},
           {true,
            R"({"type": "cylinder", "cylinder": {"radiusTop": 0, "radiusBottom": 1, "height": 3}})",
            "-1 -1.5 -1 to 1 1.5 1", pi},
           {true, R"({"type": "plane", "plane": {"sizeX": 2, "sizeZ": 4}})", "-1 0 -2 to 1 0 2",
            0}}) {
    const Mesh solid = lone_shape(one.is_khronos, one.shape);
    BOOST_TEST(bounds_in_metres(solid) == one.bounds, one.shape);
    BOOST_TEST(enclosed_volume(solid) <= one.volume * 1.000001, one.shape);
    BOOST_TEST(enclosed_volume(solid) >= one.volume * 0.98, one.shape);
  }
}

BOOST_AUTO_TEST_CASE(a_shape_that_is_missing_from_the_export_is_refused) {
  garden();
  add("nodes", omi("Terrain", 1));
  root["extensions"]["OMI_physics_shape"]["shapes"].push_back(json(R"({"": {}, "type": ""})"));
  node({{"name", "_CollisionPolygon3D_7"}}, node({{"name", "Ramp"}}));
  refuses_file(glb(), "'Ramp' is a CollisionPolygon3D");
  root["scenes"][0]["nodes"].back() = 4;
  refuses_file(glb(), "'Terrain' is a shape that Godot does not export");
  BOOST_TEST(objects_of(level("leave_out: (unread)")) == "Floor:default:12");
  check_refused([&] { lone_shape(true, R"({"type": "plane"})"); }, "a plane without end");
}

BOOST_AUTO_TEST_CASE(meshes_collide_as_they_are_or_as_their_hull) {
  triangle_mesh();
  const int lid = add("nodes", {{"mesh", 0}, {"translation", {0, 6, 0}}});
  add("nodes", {{"mesh", 0}, {"translation", {50, 0, 0}}, {"children", {lid}}});
  root["extensions"] = json(R"({"OMI_physics_shape": {"shapes": [
      {"type": "trimesh", "trimesh": {"mesh": 0}}, {"type": "convex", "convex": {"mesh": 0}}]}})");
  node(omi("Sheet", 0));
  node(omi("Flat", 1));
  node(khronos("Both", R"({"node": 1})"));
  node(khronos("Prism", R"({"node": 1, "convexHull": true})"));
  node(khronos("Plain", R"({"mesh": 0})"));
  BOOST_TEST(objects_of(level()) ==
             "Sheet:default:1; Flat:default:1; Both:default:2; Prism:default:8; Plain:default:1");
  BOOST_TEST(triangles_of(level("only: Both")) == "0 0 0, 0 0 1, 1 0 0; 0 6 0, 0 6 1, 1 6 0");
  BOOST_TEST(std::abs(enclosed_volume(level("only: Prism")) - 3) < 1e-9);
}

BOOST_AUTO_TEST_CASE(a_hull_is_closed_and_has_no_point_outside) {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    // On a small grid, many points share a line or a plane.
    const auto coordinate = [&] { return static_cast<double>(random.between(0, 1 + round % 7)); };
    std::vector<Triple> points{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int more = 0; more < round % 40; ++more)
      points.push_back({coordinate(), coordinate(), coordinate()});
    std::set<std::pair<std::uint32_t, std::uint32_t>> sides;
    const ConvexHull hull = convex_hull(points);
    for (const auto& [a, b, c] : hull.triangles) {
      sides.insert({{a, b}, {b, c}, {c, a}});
      const auto whole = [&](const Triple& at) { return *nearest_point(at, 1, 9); };
      const Point origin = whole(points[a]);
      const Mesh face{{whole(points[b]) - origin, whole(points[c]) - origin, {}}, {{{0, 1, 2}}}};
      BOOST_REQUIRE(std::ranges::none_of(points, [&](const Triple& point) {
        Mesh pyramid = face;
        pyramid.vertices[2] = whole(point) - origin;
        return enclosed_volume(pyramid) > 0;
      }));
    }
    BOOST_REQUIRE(sides.size() >= 12 && sides.size() == 3 * hull.triangles.size());
    for (const auto& [from, to] : sides) BOOST_REQUIRE(sides.contains({to, from}));
  }
  BOOST_TEST(convex_hull({{0, 0, 0}, {1, 1, 1}, {2, 2, 2}}).triangles.empty());
  BOOST_TEST(
      convex_hull({{0, 0, 0}, {4, 0, 0}, {1, 0, 1}, {4, 0, 4}, {0, 0, 4}}).triangles.size() == 2U);
}

BOOST_AUTO_TEST_CASE(a_hidden_mesh_does_not_block_but_a_hidden_collider_does) {
  const Json hidden =
      json(R"({"name": "Old", "extensions": {"KHR_node_visibility": {"visible": false}}})");
  root["extensionsRequired"] = {"KHR_node_visibility", "KHR_physics_rigid_bodies",
                                "KHR_implicit_shapes"};
  lone_triangle({{"name", "Floor"}});
  const int old = node(hidden);
  node({{"name", "Wall"}, {"mesh", 0}}, old);
  BOOST_TEST(objects_of(level()) == "Floor:default:1");
  BOOST_TEST(objects_of(level("only: Old")) == "Wall:default:1");
  node(khronos("Fence", R"({"mesh": 0})"), old);
  BOOST_TEST(objects_of(level()) == "Fence:default:1");
}

BOOST_AUTO_TEST_CASE(godots_suffixes_count_in_its_space) {
  lone_triangle({{"name", "Floor"}});
  node({{"name", "Block"}, {"mesh", 0}}, node({{"name", "Draft-noimp"}}));
  node({{"name", "Walk-navmesh"}, {"mesh", 0}});
  node({{"name", "Protocol"}, {"mesh", 0}});
  BOOST_TEST(objects_in("godot") == "Floor:default:1; Protocol:default:1");
  BOOST_TEST(objects_in("unity") == objects_in("godot", "suffixes: none"));
  BOOST_TEST(objects_in("unity").find("Block") != std::string::npos);
  const int tent = mesh_of(
      {primitive(accessor(triangle)), primitive(accessor({{0, 0, 0}, {0, 1, 0}, {1, 0, 0}}))});
  for (const char* name : {"A-col.001", "B_ColOnly", "C-convcol", "D$convcolonly x", "E-rigid"})
    node({{"name", name}, {"mesh", tent}});
  node({{"name", "F"}, {"mesh", mesh_of({primitive(0)}, {{"name", "Plank-col"}})}});
  BOOST_TEST(objects_in("blender", "suffixes: godot") ==
             "A-col.001:default:2; B_ColOnly:default:2; C-convcol:default:4; "
             "D$convcolonly x:default:4; E-rigid:default:4; F:default:1");
}

BOOST_AUTO_TEST_CASE(meshopt_views_are_decoded) {
  meshopt_encodeVertexVersion(0);
  meshopt_encodeIndexVersion(1);
  std::vector<unsigned char> packed(4096);
  const auto compressed = [&](std::size_t size, Json keys, const Json& accessor_keys) {
    keys.update({{"buffer", 0}, {"byteOffset", data.size()}, {"byteLength", size}});
    data.append(packed.begin(), packed.begin() + static_cast<std::ptrdiff_t>(size));
    data.resize((data.size() + 3) / 4 * 4);
    const int index = add(
        "bufferViews",
        {{"buffer", 1}, {"byteLength", 99}, {"extensions", {{"EXT_meshopt_compression", keys}}}});
    return add("accessors",
               merged({{"bufferView", index}, {"count", keys["count"]}}, accessor_keys));
  };
  // Mantissas, under an exponent of 2^-1.
  const std::array<std::uint32_t, 9> corners{0, 0, 0, 0, 0, 0xff000003, 0xff000008, 0, 0};
  const int positions = compressed(
      meshopt_encodeVertexBuffer(packed.data(), packed.size(), corners.data(), 3, 12),
      json(R"({"mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "count": 3, "byteStride": 12})"),
      {{"componentType", f32}, {"type", "VEC3"}});
  const std::array<unsigned, 3> order{0, 1, 2};
  const int indices =
      compressed(meshopt_encodeIndexBuffer(packed.data(), packed.size(), order.data(), 3),
                 json(R"({"mode": "TRIANGLES", "count": 3, "byteStride": 2})"),
                 {{"componentType", u16}, {"type", "SCALAR"}});
  std::array<std::int16_t, 4> turn{};
  meshopt_encodeFilterQuat(turn.data(), 1, 8, 12, quarter_about_y.data());
  Json keys{{"mesh", mesh_of({primitive(positions, {{"indices", indices}})})}};
  keys["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["ROTATION"] = compressed(
      meshopt_encodeVertexBuffer(packed.data(), packed.size(), turn.data(), 1, 8),
      json(R"({"mode": "ATTRIBUTES", "filter": "QUATERNION", "count": 1, "byteStride": 8})"),
      {{"componentType", i16}, {"type", "VEC4"}, {"normalized", true}});
  node(keys);
  root["extensionsRequired"] = Json::array({"EXT_meshopt_compression"});
  root["buffers"] = {{{"byteLength", data.size()}}, json(R"({"byteLength": 999, "uri": "gone.bin",
      "extensions": {"EXT_meshopt_compression": {"fallback": true}}})")};
  BOOST_TEST(triangles_of(level()) == "0 0 -4, 0 0 0, 1.5 0 0");

  Json& stated = root["bufferViews"][0]["extensions"]["EXT_meshopt_compression"];
  stated["byteLength"] = 20;
  refuses_file(glb(), "buffer view 0: its meshopt data is damaged");
  stated["count"] = 2'000'000'000;
  refuses_file(glb(), "the limit for a file of this size");
  stated.update({{"count", 3}, {"byteStride", 7}});
  refuses_file(glb(), "meshopt has no mode");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
