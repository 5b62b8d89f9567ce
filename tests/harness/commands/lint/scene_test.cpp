#include "harness/commands/lint/linted.hpp"

namespace sightline {
namespace {

constexpr const char* usual_wall = "[4, 0, 2], max: [5, 3, 6]";

// The camera hangs 3 m over the floor.
constexpr const char* camera_scene = R"(policy:
  archetypes:
    camera: {body: {eye: 0}, sight: {main: {range: 20, fov: 90}}, release: {delay: 1s}}
duration: 1s
level: {boxes: {floor: {min: [-2, -0.2, -6], max: [12, 0, 6]}}, navmesh: {}}
actors:
  camera: {archetype: camera, at: [0, 3, 0]}
  thief: {at: [8, 0]}
)";

void camera(TextEdits edits) {
  TestFolder::write("scene.yaml", edited(camera_scene, edits));
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(scenes, Linted)

BOOST_AUTO_TEST_CASE(a_scenario_in_centimetres) {
  scene({{"  thief:\n", "  thief:\n    body: {radius: 34}\n"}});
  BOOST_TEST(warns("centimetres", "34"));
  write("scene.yaml",
        "policy: guard.yaml\nduration: 1s\n"
        "actors: {guard: {archetype: guard, at: [0, 0]}, thief: {at: [800, 0]}}\n");
  BOOST_TEST(warns("centimetres", "{archetype"));
}

BOOST_AUTO_TEST_CASE(a_glimpse_between_two_samples) {
  scene({{"t: 1.25s", "t: 1.2s"}});
  BOOST_TEST(warns("missed-glimpse", "at: [-5, 0]"));
  BOOST_TEST(fix_has("0.150"));
}

BOOST_AUTO_TEST_CASE(an_observer_among_friends_has_no_target) {
  scene({{"  thief:\n", "  thief:\n    team: npc\n"}});
  BOOST_TEST(warns("no-targets", "{archetype"));
}

BOOST_AUTO_TEST_CASE(a_warning_names_its_case_unless_it_holds_in_all) {
  scene({{usual_wall, "[8, 0, -2], max: [10, 3, 6]"}});
  BOOST_TEST(warns("inside-wall", "[$x, 0]"));
  BOOST_TEST(lint().warnings.at(0).case_name == "far");
  scene({{usual_wall, "[4, 0, -2], max: [10, 3, 6]"}});
  BOOST_TEST(lint().warnings.at(0).case_name == "");
}

BOOST_AUTO_TEST_CASE(low_boxes_surfaces_open_doors_and_bushes_are_not_walls) {
  for (const char* box : {"[8, 0, -2], max: [10, 1, 6]", "[9, 0, -2], max: [10, 3, 6]",
                          "[8, 0, -2], max: [10, 3, 6], present: [[2s, 3s]]"}) {
    scene({{usual_wall, box}});
    BOOST_TEST(is_clean());
  }
  scene({{usual_wall, "[8, 0, -2], max: [10, 3, 6], layer: bush"}});
  policy({{"cap: 80", "cap: 80, ignores: [bush]"}});
  BOOST_TEST(is_clean());
}

BOOST_AUTO_TEST_CASE(a_box_that_moves_is_a_wall_where_it_is_at_the_time) {
  scene({{usual_wall, "[8, 0, -2], max: [10, 3, 6], path: [{t: 0s, at: [0, 5, 0]}]"}});
  BOOST_TEST(is_clean());
  scene({{usual_wall, "[8, 5, -2], max: [10, 8, 6], path: [{t: 0s, at: [0, -5, 0]}]"}});
  BOOST_TEST(warns("inside-wall", "[$x, 0]"));
}

BOOST_AUTO_TEST_CASE(a_pillar_of_a_mesh_encloses_and_a_room_does_not) {
  const std::string corners =
      "o pillar\nv -6 0 -1\nv -6 0 1\nv -4 0 1\nv -4 0 -1\n"
      "v -6 3 -1\nv -6 3 1\nv -4 3 1\nv -4 3 -1\n";
  const std::string outwards = "f 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";
  const std::string inwards = "f 5 6 2 1\nf 6 7 3 2\nf 7 8 4 3\nf 8 5 1 4\n";
  scene({{"level:", "level:\n  mesh: pillar.obj"}});
  for (const std::string& faces : {inwards, outwards + inwards}) {
    write("pillar.obj", corners + faces);
    BOOST_TEST(is_clean());
  }
  write("pillar.obj", corners + outwards);
  BOOST_TEST(warns("inside-wall", "[-5, 0]"));
}

BOOST_AUTO_TEST_CASE(a_camera_on_a_surface_is_not_inside_it) {
  for (const char* at : {"[0, 0, 0]", "[0, -0.2, 0]", "[-2, -0.1, 0]"}) {
    camera({{"[0, 3, 0]", at}});
    BOOST_TEST(is_clean());
  }
  camera({{"[0, 3, 0]", "[0, -0.001, 0]"}});
  BOOST_TEST(warns("inside-wall", "[0, -0.001, 0]"));
}

BOOST_AUTO_TEST_CASE(an_absent_actor_may_wait_in_a_wall) {
  const auto present = [](const std::string& spans) {
    camera({{"[8, 0]}",
             "[8, -1.8, 0], path: [{t: 0.5s, at: [8, 0], jump: true}], present: " + spans + "}"}});
  };
  present("[[0.5s, never]]");
  BOOST_TEST(is_clean());
  present("[[0.45s, never]]");
  BOOST_TEST(warns("inside-wall", "[8, -1.8, 0]"));
}

BOOST_AUTO_TEST_CASE(off_the_navmesh_matters_only_to_senses_that_use_it) {
  camera({});
  BOOST_TEST(is_clean());
  camera({{"[8, 0]", "[8, 3, 0]"}});
  BOOST_TEST(is_clean());
  camera({{"fov: 90", "fov: 90, los: navmesh"}});
  BOOST_TEST(warns("off-navmesh", "[0, 3, 0]"));
  const std::pair<std::string_view, std::string_view> hears{
      "release", "hearing: {range: 9, propagation: navmesh}, release"};
  camera({hears, {"[0, 3, 0]", "[0, 0]"}, {"[8, 0]", "[8, 3, 0]"}});
  BOOST_TEST(warns("off-navmesh", "[8, 3, 0]"));
  // Nobody listens for a friend.
  camera(
      {hears, {"[0, 3, 0]", "[0, 0]"}, {"  thief", "  owl: {team: npc, at: [8, 3, 0]}\n  thief"}});
  BOOST_TEST(is_clean());
}

BOOST_AUTO_TEST_CASE(off_the_navmesh_matters_to_behavior_that_walks) {
  const auto doing = [](const std::string& task) {
    camera({{"release", "behavior: {graph: only}, release"},
            {"duration", "  behavior: {graphs: {only: {start: on, modes: {on: {tasks: " + task +
                             "}}}}}\nbehavior: {}\nduration"}});
  };
  doing("watch");
  BOOST_TEST(is_clean());
  doing("investigate");
  BOOST_TEST(warns("off-navmesh", "[0, 3, 0]"));
}

BOOST_AUTO_TEST_CASE(what_follows_the_last_tick_never_happens) {
  scene({{"duration: 4s", "duration: 4.04s"}, {"t: 4s", "t: 4.01s"}});
  BOOST_TEST(warns("after-end", "4.01s"));
  scene({{"t: 3s", "t: 30s"}});
  BOOST_TEST(warns("after-end", "30s"));
}

BOOST_AUTO_TEST_CASE(a_value_of_a_case_must_be_used) {
  scene({{"x: 9", "x: 9, y: 7"}});
  BOOST_TEST(warns("unused-value", "7}"));
}

BOOST_AUTO_TEST_CASE(a_bad_file_hides_no_warning) {
  policy({{"fov: 90", "fov: 45"}});
  write("bad.yaml", "duration: [");
  const LintResult result = lint();
  BOOST_TEST(result.errors.size() == 1U);
  BOOST_TEST(result.warnings.size() == 1U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
