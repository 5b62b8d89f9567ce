// Positions and rotations are read or refused, and never dropped.
#include <fmt/format.h>

#include <map>

#include "harness/logs/logged.hpp"

namespace sightline {
namespace {

struct RotationCase {
  std::string space, header, cells;
};

BOOST_FIXTURE_TEST_SUITE(poses, Logged)

// Each is a yaw of 30 degrees in its editor, looking 20 degrees up. The quaternions are products of
// the sines and cosines of 15 and 10 degrees.
BOOST_AUTO_TEST_CASE(each_engines_rotations) {
  const std::map<std::string, std::string> facing{{"sightline", "-30"},
                                                  {"unreal", "30"},
                                                  {"unity", "120"},
                                                  {"godot", "-120"},
                                                  {"blender", "-120"}};
  const std::vector<RotationCase> rotations{
      {"unity", "RotX,RotY,RotZ,RotW", "-0.1677313,0.254887,0.0449435,0.9512512"},
      {"unity", "rotation", "\"(0.1677313, -0.254887, -0.0449435, -0.9512512)\""},
      {"unity", "eulerAngles.x,eulerAngles.y,eulerAngles.z", "-20,30,77"},
      {"unity", "forward_x,forward_y,forward_z", "0.4698463,0.3420201,0.8137977"},
      {"godot", "qx,qy,qz,qw", "0.1677313,0.254887,-0.0449435,0.9512512"},
      {"godot", "rotation_degrees", "\"(20, 30, 0)\""},
      {"godot", "global_rotation (rad)", "\"(0.3490659, 0.5235988, 0)\""},
      {"unreal", "ActorQuat", "X=0.0449435 Y=-0.1677313 Z=0.254887 W=0.9512512"},
      {"unreal", "ActorRotation", "P=20 Y=30 R=0"},
      {"unreal", "ActorForwardVector", "X=0.8137977 Y=0.4698463 Z=0.3420201"},
      {"blender", "rotation_quaternion", "\"[0.9512512, 0.1677313, 0.0449435, 0.254887]\""},
      {"sightline", "qw,qx,qy,qz", "0.9512512,0.0449435,0.254887,0.1677313"},
  };
  for (const auto& [space, header, cells] : rotations) {
    const std::string place = space == "unreal" ? "ActorLocation" : "position";
    const std::string log = fmt::format("t,{},{}\n0,X=0 Y=0 Z=0,{}\n", place, header, cells);
    BOOST_TEST_CONTEXT(log)
    BOOST_TEST(pose_text(path(log, "space: " + space + ","), 0) ==
               "0 0 0 " + facing.at(space) + " 20");
  }
}

BOOST_AUTO_TEST_CASE(a_part_of_a_quaternion_is_never_taken_for_an_angle) {
  const std::string log =
      "t,x,z,RotX,RotY,RotZ,RotW\n0,0,0,0,0,0,1\n1,0,0,0,0.7071068,0,0.7071068\n2,0,0,0,1,0,0\n";
  const Scenario turning = path(log, "space: unity, columns: {yaw: RotY}, angle_unit: rad,");
  BOOST_TEST(pose_text(turning, 500) == "0 0 0 135 0");
  BOOST_TEST(pose_text(turning, 2000) == "0 0 0 270 0");
}

BOOST_AUTO_TEST_CASE(a_direction_without_a_facing_keeps_the_last) {
  const Scenario scenario =
      path("t,x,z,dir\n0,0,0,\"(0, 0, 3)\"\n1,0,0,\"(0, 0, 0)\"\n2,0,0,\"(0, 1, 0)\"\n");
  BOOST_TEST(pose_text(scenario, 2000) == "0 0 0 90 90");
}

BOOST_AUTO_TEST_CASE(a_rotation_that_is_not_read_is_refused_until_a_key_settles_it) {
  const std::string euler = "t,x,z,RotX,RotY,RotZ\n0,1,0,0,45,0\n";
  check_refused([&] { path(euler); }, "has 'RotY' but no yaw");
  BOOST_TEST(pose_text(path(euler, "columns: {yaw: RotY},"), 0) == "1 0 0 45 0");
  BOOST_TEST(pose_text(path(euler, "columns: {yaw: none},"), 0) == "1 0 0 0 0");
  BOOST_TEST(pose_text(path(euler, "", "facing: 5,"), 0) == "1 0 0 5 0");

  const std::string split = "t,x,z,yaw\n0,1,0,1.570796\n";
  check_refused([&] { path(split); }, "may be in radians");
  BOOST_TEST(pose_text(path(split, "angle_unit: rad,"), 0) == "1 0 0 90 0");
  BOOST_TEST(pose_text(path(split, "angle_unit: deg,"), 0) == "1 0 0 1.571 0");

  check_refused([&] { path("t,x,z,rotation\n0,1,0,\"(0, 1.57, 0)\"\n", "space: godot,"); },
                "may be in radians");
  check_refused(
      [&] {
        path("t,x,z,euler\n0,1,0,\"(9, 45, 0)\"\n", "space: unity, columns: {yaw: euler.1},");
      },
      "has 'euler.0' but no pitch");
  check_refused([&] { path("t,x,z,yaw,camera_pitch\n0,1,0,45,9\n"); }, "but no pitch");
  check_refused([&] { path("t,x,z,enemy_yaw\n0,1,0,45\n"); }, "has 'enemy_yaw' but no yaw");
  check_refused([&] { path("t,x,z,rot\n0,1,0,\"(0, 0, 0, 1)\"\n"); }, "a quaternion's x or its w");
  check_refused([&] { path("t,x,z,qx,qy,qz,qw\n0,1,0,0,45,0,1\n"); }, "does not have length 1");
  check_refused([&] { path("t,x,z,qx,qy,qz,qw\n0,1,0,0,,0,1\n"); },
                "play.csv:2: qy: this is empty");
}

BOOST_AUTO_TEST_CASE(positions_under_engines_names) {
  for (const std::string header :
       {"global_x,global_y,global_z", "WorldPosX,WorldPosY,WorldPosZ", "px,py,pz",
        "x_pos,y_pos,z_pos", "transform.origin.x,transform.origin.y,transform.origin.z",
        "player_x,player_y,player_z"}) {
    BOOST_TEST(pose_text(path("t," + header + ",vel_x,vel_z\n0,1,2,3,4,5\n"), 0) == "1 2 3 0 0");
  }
  const Scenario heard = noises("t,world_x,world_y,world_z\n0.5,100,0,7\n", "source: thief,");
  BOOST_TEST((heard.noises.at(0).first.at == Point{100 * million, 0, 7 * million}));
}

BOOST_AUTO_TEST_CASE(a_position_that_is_not_read_is_refused_until_a_key_settles_it) {
  const std::string two = "t,player_x,player_z,enemy_x,enemy_z,player_yaw\n0,1,2,3,4,50\n";
  check_refused([&] { path(two, "", "at: [0, 0],"); }, "has 'player_x' but no x");
  check_refused([&] { path(two, "columns: {x: enemy_x, z: enemy_z},"); }, "but no yaw");
  BOOST_TEST(pose_text(path(two, "columns: {x: player_x, z: player_z},"), 0) == "1 0 2 50 0");

  const std::string hit = "t,hit_x,hit_z\n0.5,3,4\n";
  check_refused([&] { noises(hit, "source: thief,"); }, "has 'hit_x' but no x");
  BOOST_TEST(!noises(hit, "source: thief, columns: {x: none},").noises.at(0).first.at);
  BOOST_TEST(!noises("t,location\n0.5,hall 2\n", "source: thief,").noises.at(0).first.at);

  check_refused([&] { path("t;pos\n0;(1,5, 2)\n"); }, "has 'pos' but no x");
  check_refused([&] { path("t,x,z,elevation\n0,1,2,3\n"); }, "has 'elevation' but no y");
  check_refused([&] { path("t,ax,ay,az\n0,1,2,3\n", "columns: {x: ax, z: az},"); },
                "has 'ay' but no y");
}

BOOST_AUTO_TEST_CASE(it_rests_before_its_first_row_and_may_jump) {
  const Scenario scenario =
      path("t,x,z,yaw,pitch,jump\n1,5,0,90,359,\n1.2,7,0,90,1,0\n2,9,0,0,1,1\n");
  BOOST_TEST(pose_text(scenario, 0) == "5 0 0 90 359");
  BOOST_TEST(pose_text(scenario, 1100) == "6 0 0 90 360");
  BOOST_TEST(pose_text(scenario, 1900) == "7 0 0 90 361");
  BOOST_TEST(pose_text(scenario, 2000) == "9 0 0 0 361");
}

BOOST_AUTO_TEST_CASE(rows_of_several_actors_are_refused_until_a_key_settles_it) {
  const std::string named = "t,Name,x,z\n0,Thief_1,1,0\n1,Guard,9,0\n2,Thief_1,3,0\n";
  check_refused([&] { path(named); }, "pick one actor's rows");
  BOOST_TEST(pose_text(path(named, "where: {name: Thief_1},"), 1000) == "2 0 0 0 0");
  BOOST_TEST(pose_text(path(named, "columns: {actor: none},"), 1000) == "9 0 0 0 0");
  for (const std::string other : {"THIEF", ""}) {
    const std::string log = "t,actor,x,z\n0,thief,1,0\n1," + other + ",9,0\n";
    check_refused([&] { path(log); }, "play.csv:3: actor: '" + other + "' may mean 'thief'");
    BOOST_TEST(pose_text(path(log, "where: {actor: thief},"), 1000) == "1 0 0 0 0");
  }
  check_refused([&] { path("t,PlayerId,x,z\n0,7,1,0\n1,8,9,0\n"); }, "holds both '7' and '8'");
  BOOST_TEST(pose_text(path("t,id,x,z\n0,7,1,0\n1,8,9,0\n"), 1000) == "9 0 0 0 0");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace sightline
