#include "harness/level/bake/bake.hpp"
#include "harness/level/gltf_folder.hpp"
#include "harness/level/meshes/mesh_placement.hpp"
#include "loader/navmesh/mset.hpp"

namespace sightline {
namespace {

const std::string unit_triangle = "0 0 0, 0 0 1, 1 0 0";

}  // namespace

BOOST_FIXTURE_TEST_SUITE(gltf, GltfFolder)

BOOST_AUTO_TEST_CASE(every_container_gives_the_same_and_textures_are_not_needed) {
  lone_triangle();
  root.update(json(R"({"images": [{"uri": "gone.png"}, {"bufferView": 99}],
                       "extensionsRequired": ["EXT_texture_webp"]})"));
  written("in/dé+ x.bin", data + "spare");
  std::string utf16 = "\xff\xfe";
  for (const char letter : text()) utf16 += {letter, '\0'};
  for (const auto& [name, bytes] :
       std::map<std::string, std::string>{{"a.glb", glb()},
                                          {"a.gltf", text()},
                                          {"in/b.GLTF", text("d%C3%A9+%20x.bin")},
                                          {"c.gltf", "\xef\xbb\xbf" + text("in\\dé+ x.bin")},
                                          {"d.gltf", utf16}}) {
    BOOST_TEST(triangles_of(load_mesh_file(written(name, bytes))) == unit_triangle, name);
  }
}

BOOST_AUTO_TEST_CASE(a_node_scales_then_turns_then_moves_within_its_parent) {
  const int parent = node(json(R"({"matrix": [2,0,0,0, 0,2,0,0, 0,0,2,0, 100,0,0,1]})"));
  node({{"mesh", triangle_mesh()},
        {"scale", {3, 1, 5000}},
        {"rotation", quarter_about_y},
        {"translation", {0, 0.1, 0}}},
       parent);
  BOOST_TEST(triangles_of(level()) == "100 0.2 -6, 100 0.2 0, 10100 0.2 0");
}

BOOST_AUTO_TEST_CASE(a_mirrored_floor_still_faces_up) {
  lone_triangle({{"scale", {-20, 1, 20}}});
  BOOST_TEST(triangles_of(level()) == "-20 0 0, 0 0 20, 0 0 0");
}

#ifdef SIGHTLINE_WITH_RECAST
BOOST_AUTO_TEST_CASE(a_face_that_looks_down_is_floor_only_if_double_sided) {
  const int down = accessor({triangle.rbegin(), triangle.rend()});
  const int deck = add("materials", {{"name", "Deck"}});
  node({{"mesh", mesh_of({primitive(down, {{"material", deck}})})}, {"scale", {20, 20, 20}}});
  const Mesh one_sided = level();
  BOOST_CHECK_THROW(bake_navmesh(one_sided, {}), InputError);
  root["materials"][deck]["doubleSided"] = true;
  BOOST_TEST(read_mset(bake_navmesh(level(), {}), "baked").polygon_count() > 0U);
}
#endif

BOOST_AUTO_TEST_CASE(strips_and_fans_keep_their_side_and_lines_are_skipped) {
  const int square = accessor({{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {1, 0, 1}});
  const int fan = accessor({{0}, {1}, {3}, {2}}, u8);
  const int list = accessor({{1}, {3}, {2}}, u32);
  node({{"mesh",
         mesh_of({primitive(square, {{"mode", 5}}),
                  primitive(square, {{"mode", 6}, {"indices", fan}}),
                  primitive(square, {{"mode", 1}}), primitive(square, {{"indices", list}})})}});
  BOOST_TEST(triangles_of(level()) ==
             "0 0 0, 0 0 1, 1 0 0; 0 0 1, 1 0 1, 1 0 0; "
             "0 0 0, 0 0 1, 1 0 1; 0 0 0, 1 0 1, 1 0 0; "
             "0 0 1, 1 0 1, 1 0 0");
}

BOOST_AUTO_TEST_CASE(sparse_strided_and_quantised_positions) {
  Json keys;
  keys["sparse"] = {{"count", 2},
                    {"values", {{"bufferView", view({{0, 0, 7}, {8, 0, 0}}, f32)}}},
                    {"indices", {{"bufferView", view({{1}, {2}}, u8)}, {"componentType", u8}}}};
  const int bare = accessor(Rows(3, {9, 9, 9}), f32, 0, keys);
  root["accessors"][bare].erase("bufferView");
  node({{"mesh", mesh_of({primitive(accessor(Rows(3, {-1, 0, 0}), f32, 8, keys)), primitive(bare),
                          primitive(accessor({{-32768, 0, 0}, {0, 0, 32767}, {0, 0, 0}}, i16, 2,
                                             {{"normalized", true}})),
                          primitive(accessor({{-3, 0, 0}, {0, 0, 127}, {0, 0, 0}}, i8, 1))})}});
  BOOST_TEST(triangles_of(level()) ==
             "-1 0 0, 0 0 7, 8 0 0; 0 0 0, 0 0 7, 8 0 0; "
             "-1 0 0, 0 0 1, 0 0 0; -3 0 0, 0 0 127, 0 0 0");
}

BOOST_AUTO_TEST_CASE(instances_by_node_and_by_extension_in_the_default_scene_only) {
  lone_triangle();
  Json keys{{"mesh", 0}, {"translation", {0, 1, 0}}};
  keys["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
      {"TRANSLATION", accessor({{5, 0, 0}, {9, 0, 0}})},
      {"ROTATION", accessor({{0, 0, 0, 1}, quarter_about_y})},
      {"SCALE", accessor({{2, 2, 2}, {1, 1, 1}})}};
  node(keys);
  root["scene"] = add("scenes", Json(root["scenes"][0]));
  root["scenes"][0]["nodes"] = Json::array({add("nodes", {{"mesh", 0}})});
  BOOST_TEST(triangles_of(level()) ==
             unit_triangle + "; 5 1 0, 5 1 2, 7 1 0; 9 1 -1, 9 1 0, 10 1 0");
}

BOOST_AUTO_TEST_CASE(names_of_nodes_meshes_ancestors_and_materials_choose) {
  const int top = node({{"name", "Collision"}, {"translation", {0, 0, 3}}});
  const int corners = accessor(triangle);
  const int glass = add("materials", {{"name", "Glass"}});
  const int pane = mesh_of({primitive(corners, {{"material", glass}}), primitive(corners)},
                           {{"name", "SM_Window"}});
  node({{"name", "West"}, {"mesh", pane}}, node(Json::object(), top));
  node({{"mesh", pane}});
  node({{"name", "Post"}, {"translation", {1, 2, 0}}}, top);
  BOOST_TEST(objects_of(level("only: {group: Collision}, layers: {glass: Glass}")) ==
             "West:glass:1; West:default:1");
  BOOST_TEST(objects_of(level("layers: {thin: {object: SM_*}}")) ==
             "West:thin:2; SM_Window:thin:2");
  BOOST_TEST(in_metres(find_marker(level().markers, "Post")) == "1 2 3");
}

BOOST_AUTO_TEST_CASE(faults_are_named) {
  lone_triangle();
  const Json good = root;
  for (
      const auto& [keys, cause] : std::vector<std::pair<const char*, const char*>>{
          {R"("extensionsRequired": ["KHR_draco_mesh_compression"])", "compressed with Draco"},
          {R"("extensionsRequired": ["ACME_warp"])", "requires the extension ACME_warp"},
          {R"("asset": {"version": "1.0"}, "nodes": {})", "not glTF 2"},
          {R"("scene": 3)", "no scene 3"},
          {R"("nodes": [{"mesh": "0"}])", "nodes[0].mesh is not a whole number"},
          {R"("nodes": [{"mesh": 4}])", "node 0: there is no mesh 4"},
          {R"("nodes": [{"mesh": 0, "children": [0]}])", "its own ancestor"},
          {R"("nodes": [{"mesh": 0, "scale": [1, 1]}])", "scale is not a list of 3"},
          {R"("nodes": [{"mesh": 0, "rotation": [0, 0, 0, 0]}])", "all zeros"},
          {R"("nodes": [{"mesh": 0, "scale": [1e300, 1e300, 1e300]}])", "more than 100 km"},
          {R"("nodes": [{"mesh": 0, "extensions": {"KHR_physics_rigid_bodies": {"collider": {}}}}])",
           "in an unknown form"},
          {R"("nodes": [{"extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}}])",
           "no physics shape 0"},
          {R"("meshes": [{"primitives": [{"mode": 4}]}])", "'attributes' property is missing"},
          {R"("bufferViews": [{"buffer": 0, "byteLength": 40}])", "passes the end of its buffer"},
          {R"("bufferViews": [{"buffer": 1, "byteLength": 36}])", "there is no buffer 1"},
          {R"("bufferViews": [{"buffer": 0, "byteLength": 35}])", "3 elements do not fit"},
          {R"("buffers": [{"byteLength": 99}])", "has 36 of its 99 bytes"},
          {R"("buffers": [{"byteLength": 36, "uri": "data:,text"}])", "is not base64"},
          {R"("buffers": [{"byteLength": 36, "uri": "gone.bin"}])", "gone.bin: cannot read"},
          {R"("buffers": [{"byteLength": 36, "uri": "C:\\a.bin"}])", "not a relative path"}}) {
    root = merged(good, json(fmt::format("{{{}}}", keys)));
    refuses_file(glb(), cause);
  }
  root = good;
  refuses_file(text().substr(0, text().size() - 1), "not valid JSON");
  refuses_file(glb().substr(0, glb().size() - 1), "cut short");
  const int indices = accessor({{0}, {1}, {3}}, u16);
  root["meshes"][0]["primitives"][0]["indices"] = indices;
  refuses_file(glb(), "there is no vertex 3");
}

BOOST_AUTO_TEST_CASE(a_small_file_cannot_describe_a_huge_level) {
  lone_triangle();
  const Json zeros = json(R"({"componentType": 5126, "type": "VEC3", "count": 1500000000,
      "sparse": {"count": 1, "values": {"bufferView": 0},
                 "indices": {"bufferView": 0, "componentType": 5121}}})");
  root["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["SCALE"] = 1;
  add("accessors", zeros);
  refuses_file(glb(), "the limit for a file of this size");
  root["nodes"][0].erase("extensions");
  root["accessors"][0] = zeros;
  refuses_file(glb(), "the limit for a file of this size");
}

BOOST_AUTO_TEST_CASE(depth_does_no_harm) {
  int parent = -1;
  for (int depth = 0; depth < 5000; ++depth) parent = node({{"translation", {0, 1, 0}}}, parent);
  node({{"mesh", triangle_mesh()}}, parent);
  std::string deep = text();
  deep.insert(1, R"("extras":)" + std::string(200000, '[') + std::string(200000, ']') + ',');
  BOOST_TEST(triangles_of(load_mesh_file(written("a.gltf", deep))) ==
             "0 5000 0, 0 5000 1, 1 5000 0");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
