#include "harness/level/bake/bake.hpp"
#include "harness/level/bake/stamp.hpp"
#include "harness/level/level_folder.hpp"
#include "harness/level/navmesh_file.hpp"
#include "loader/navmesh/mset.hpp"
#include "support/mset_writer.hpp"

namespace sightline {
namespace {

const std::string yard = "floor: {min: [0, -0.2, 0], max: [16, 0, 12]}";
const std::string yard_wall = ", wall: {min: [8, 0, 0], max: [8.2, 3, 12]}";

struct FitFolder : LevelFolder {
  static std::string with_boxes(const std::string& boxes) {
    return "boxes: {" + boxes + "}, navmesh: a.navmesh";
  }

  // Without its stamp it is as a game's, or one of an earlier version.
  void bake(const std::string& boxes, bool is_stamped, const BakeSettings& settings = {}) const {
    std::string bytes =
        bake_navmesh(LevelCache().walkable_mesh(source(with_boxes(boxes))), settings);
    if (!is_stamped) bytes[bytes.find("sightline")] = '\0';
    BOOST_REQUIRE(read_stamp(bytes).has_value() == is_stamped);
    write("a.navmesh", bytes);
  }

  void accepts(const std::string& boxes, const std::string& more = "") const {
    Workers workers;
    BOOST_TEST(LevelCache().load(source(with_boxes(boxes) + more), workers).navmesh != nullptr);
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(navmesh_fit, FitFolder)

BOOST_AUTO_TEST_CASE(what_has_come_is_named_unless_one_can_pass_it) {
  for (const bool is_stamped : {true, false}) {
    bake(yard, is_stamped);
    accepts(yard);
    refuses(with_boxes(yard + yard_wall), "leads through 'wall'");
    refuses(with_boxes(yard + ", shed: {min: [4, 0, 4], max: [6, 1, 6.001]}"), "through 'shed'");
    accepts(yard + ", kerb: {min: [4, 0, 0], max: [5, 0.4, 12]}");
    refuses(with_boxes(yard + ", gate: {min: [8, 0.5, 0], max: [8.2, 3, 12]}"), "through 'gate'");
    refuses(with_boxes(yard + ", duct: {min: [8, 1.5, 0], max: [9, 3, 12]}"), "through 'duct'");
    accepts(yard + ", beam: {min: [4, 2.5, 0], max: [5, 3, 12]}");
    accepts(yard + ", door: {min: [8, 0, 0], max: [8.2, 3, 12], present: [[0s, 1s]]}");
    accepts(yard + yard_wall, ", check_navmesh: false");
  }
}

BOOST_AUTO_TEST_CASE(a_small_box_that_has_come_is_a_door_that_never_opens) {
  const std::string barrel = ", barrel: {min: [11, 0, 5], max: [12, 1.2, 6]}";
  const std::string added =
      ", crate: {min: [4, 0, 4], max: [6, 1, 6]}, post: {min: [8, 0, 9], max: [8.05, 2, 9.05]}, "
      "mat: {min: [1, 0, 1], max: [2, 0.1, 2]}";
  const std::string whole = yard + barrel + added;
  for (const bool is_stamped : {true, false}) {
    bake(yard + barrel, is_stamped);
    LevelCache levels;
    Workers workers;
    const LevelSource stated = source(with_boxes(whole));
    const Level loaded = levels.load(stated, workers);
    std::string names;
    for (const Door& door : levels.doors(stated, loaded, workers)) {
      BOOST_TEST(is_always(door.present));
      names += loaded.collision->mesh().objects[door.object].name + ' ';
    }
    BOOST_TEST(names == "crate post ");
    refuses(with_boxes(whole + yard_wall), "leads through 'wall'");
  }
}

BOOST_AUTO_TEST_CASE(what_has_gone_is_found) {
  const std::string post = ", post: {min: [5, 0, 5], max: [5.05, 2, 5.05]}";
  const std::string doorway =
      ", left: {min: [8, 0, 0], max: [8.2, 3, 4.5]}, right: {min: [8, 0, 7.5], max: [8.2, 3, 12]}";
  const std::string whole = yard + yard_wall + post;
  const std::string with_doorway = yard + doorway + post;
  const std::string without_wall = yard + post;
  for (const bool is_stamped : {true, false}) {
    bake(whole, is_stamped);
    accepts(whole + ", lamp: {min: [1, 5, 1], max: [2, 6, 2]}");
    refuses(with_boxes(without_wall), "keeps off open floor");
    refuses(with_boxes(yard + yard_wall), "keeps off open floor");
    refuses(with_boxes(with_doorway), "keeps off open floor");
    accepts(without_wall + ", door: {min: [8, 0, 0], max: [8.2, 3, 12], present: [[0s, 1s]]}");
    bake(yard, is_stamped);
    refuses(
        with_boxes("a: {min: [0, -1, 0], max: [7, 0, 12]}, b: {min: [9, -1, 0], max: [16, 0, 12]}"),
        "there is no floor");
    refuses(with_boxes("floor: {min: [0, 4, 0], max: [16, 5, 12]}"), "there is no floor");
  }
}

BOOST_AUTO_TEST_CASE(only_our_own_bake_must_cover_the_whole_level) {
  const std::string wider = "floor: {min: [0, -0.2, 0], max: [30, 0, 12]}";
  const std::string narrower = "floor: {min: [0, -0.2, 0], max: [9, 0, 12]}";
  bake(yard, true);
  refuses(with_boxes(wider), "keeps off open floor");
  refuses(with_boxes(narrower), "there is no floor");
  bake(yard, false);
  accepts(wider);
  accepts(narrower);
}

BOOST_AUTO_TEST_CASE(a_games_agent_and_cells_are_allowed_for) {
  const std::string rooms =
      yard +
      ", left: {min: [8, 0, 0], max: [8.2, 3, 4.5]}, right: {min: [8, 0, 7.5], max: [8.2, 3, 12]}";
  for (const std::int64_t radius : {0, 350'000, 1'600'000}) {
    bake(rooms, false,
         {.cell_size = {250'000}, .cell_height = {250'000}, .agent_radius = {radius}});
    accepts(rooms);
  }
  refuses(with_boxes(yard),
          "`sightline bake a.yaml -o a.navmesh --cell-size 0.25m --agent-radius 1.6m`");
  write("a.navmesh", mset_of({{rectangle(2, 2, 7, 9, 0.9)}}));
  accepts(rooms);
  accepts("wall: {min: [0, 0, 0], max: [1, 3, 12]}, other: {min: [9, 0, 0], max: [10, 3, 12]}");
}

BOOST_AUTO_TEST_CASE(steps_are_climbed_from_the_floor_though_the_navmesh_lies_below_it) {
  write("a.navmesh", mset_of({{rectangle(1, 1, 15, 11, -0.6)}}));
  accepts(yard + ", kerb: {min: [4, 0, 0], max: [5, 0.35, 12]}");
  refuses(with_boxes(yard + yard_wall), "leads through 'wall'");
}

BOOST_AUTO_TEST_CASE(a_navmesh_without_detail_may_span_a_valley) {
  write("a.navmesh", mset_of({{rectangle(1, 1, 15, 11)}}));
  write("a.obj",
        "v 0 0 0\nv 0 0 12\nv 8 -4 0\nv 8 -4 12\nv 16 0 0\nv 16 0 12\nf 1 2 4 3\nf 3 4 6 5\n");
  accepts("", ", mesh: a.obj");
}

BOOST_AUTO_TEST_CASE(a_face_that_looks_down_is_no_open_floor) {
  write("a.navmesh", mset_of({{rectangle(1, 1, 6, 11), rectangle(10, 1, 15, 11)}}));
  const std::string corners = "v 0 0 0\nv 0 0 12\nv 16 0 12\nv 16 0 0\n";
  write("a.obj", corners + "f 4 3 2 1\n");
  accepts("", ", mesh: a.obj");
  write("a.obj", corners + "f 1 2 3 4\n");
  refuses(with_boxes("") + ", mesh: a.obj", "keeps off open floor");
}

BOOST_AUTO_TEST_CASE(tiles_open_alone_behind_a_header_or_in_a_folder) {
  const auto polygons = [](const std::string& path) {
    return read_mset(load_navmesh_file(path), path).polygon_count();
  };
  for (const bool wide : {false, true}) {
    const std::string mset =
        mset_of({{rectangle(0, 0, 4, 5), rectangle(0, 5, 4, 10)}, {rectangle(4, 0, 8, 10)}}, wide);
    const std::string first(tiles_of_mset(mset).at(0));
    const std::string second(tiles_of_mset(mset).at(1));
    write("tiles/b.tile", first);
    write("tiles/a.tile", "GAME" + std::string(16, '\1') + second);
    write("tiles/a.tile.meta", "guid: 1");
    BOOST_TEST(polygons("tiles/b.tile") == 2U);
    BOOST_TEST(polygons("tiles/a.tile") == 1U);
    BOOST_TEST(read_mset("GAME" + first, "").polygon_count() == 2U);
    BOOST_CHECK(tiles_of_mset(load_navmesh_file("tiles")) == tiles_of_mset(mset));
    BOOST_TEST(polygons("tiles") == 3U);
    for (const auto& [bytes, cause] : std::vector<std::pair<std::string, std::string>>{
             {first, "same place as b.tile"},
             {first.substr(0, 150), "do not fit"},
             {"version https://git-lfs", "is no Detour tile"}}) {
      write("tiles/c.tile", bytes);
      refuses("navmesh: tiles", cause);
    }
    std::filesystem::remove("tiles/c.tile");
  }
  write("none/notes.txt", "");
  refuses("navmesh: none", "no file in this folder is a Detour tile");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
