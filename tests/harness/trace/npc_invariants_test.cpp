// Each rule holds of a run, and fires on the same run of a policy that is spoilt in one place.
#include "harness/trace/npc_invariants.hpp"

#include <boost/test/unit_test.hpp>
#include <string>

#include "support/scenario_text.hpp"

namespace sightline {
namespace {

// `keys` go into the guards' behaviour.
Scenario npc_scene(const std::string& keys, const std::string& task, const std::string& rest) {
  return scenario_from_text(
      "policy:\n  archetypes: {guard: {hearing: {range: 50, amount: 50}, touch: true, "
      "sight: {main: {range: 9, fov: 360}}, behavior: {graph: g, " +
      keys + "}}}\n  behavior: {graphs: {g: {start: m, modes: {m: {tasks: " + task +
      "}}}}}\nduration: 5s\nbehavior: {}\n" + rest);
}

std::string npc_faults(const Scenario& held_to, const Scenario& played) {
  NpcInvariants invariants(held_to);
  for (Replay replay(played); replay.next_tick();) invariants.observe(replay);
  std::string text;
  for (const NpcFault& fault : invariants.faults())
    text +=
        std::string(word(fault.rule)) + ' ' + std::to_string(fault.tick.count) + ": " + fault.what;
  return text;
}

std::string faults_when_spoilt(const std::string& keys, const std::string& task,
                               const std::string& rest) {
  const Scenario right = npc_scene("", task, rest);
  BOOST_TEST(npc_faults(right, right) == "");
  return npc_faults(right, npc_scene(keys, task, rest));
}

constexpr const char* ghost_keys = "movement: {collides: false}";

// At 0.15 m a tick, the guard goes along X to a noise at 8 m.
std::string errand_in(const std::string& boxes, const std::string& expectation = "") {
  return "level: {boxes: {" + boxes +
         "}}\nactors: {guard: {archetype: guard, at: [0, 0]}, thief: {at: [0, 40]}}\n"
         "noises: [{t: 0s, source: thief, at: [8, 0]}]\nexpect: [" +
         expectation + "]";
}

constexpr const char* wall_across = "wall: {min: [2, 0, -9], max: [2.01, 3, 9]}";

}  // namespace

BOOST_AUTO_TEST_SUITE(npc_invariants)

BOOST_AUTO_TEST_CASE(a_ghost_crosses_a_wall_a_low_one_and_a_lintel) {
  for (const auto& [heights, at] : {std::pair("0, -9], max: [2.01, 3", "0.500"),
                                    {"0, -9], max: [2.01, 0.6", "0.500"},
                                    {"1.6, -9], max: [2.01, 3", "1.700"}}) {
    const std::string scene =
        errand_in(std::string("wall: {min: [2, ") + heights + ", 9]}", "{stuck: true}");
    BOOST_TEST(faults_when_spoilt(ghost_keys, "investigate", scene) ==
               std::string("walls 13: it passes through 'wall' at [2.000, ") + at + ", 0.000]");
  }
}

BOOST_AUTO_TEST_CASE(a_ghost_walks_off_a_roof_and_through_a_stair) {
  const std::string floor = "floor: {min: [-9, -1, -9], max: [2, 0, 9]}, ";
  // The 16th step is the first to end more than 0.35 m from the roof.
  BOOST_TEST(faults_when_spoilt(ghost_keys, "investigate",
                                errand_in(floor + "street: {min: [2, -7, -9], max: [9, -6, 9]}",
                                          "{stuck: true}")) ==
             "floor 15: it walks at [2.400, 0.000, 0.000], 6.000 m above 'street'");
  BOOST_TEST(faults_when_spoilt(ghost_keys, "investigate",
                                errand_in(floor + "stair: {min: [2, -1, -9], max: [9, 0.2, 9]}")) ==
             "floor 13: it walks at [2.100, 0.000, 0.000], 0.200 m below 'stair'");
}

BOOST_AUTO_TEST_CASE(ghosts_stand_and_walk_on_one_spot) {
  const std::string pair =
      "actors: {a: {archetype: guard, at: [0, 0]}, b: {archetype: guard, at: [0, 0]}, "
      "thief: {at: [0, 40]}}\nnoises: [{t: 0s, source: thief, at: [30, 0]}]";
  for (const auto& [task, x] : {std::pair("wait", "0.000"), {"investigate", "6.300"}}) {
    BOOST_TEST(faults_when_spoilt(ghost_keys, task, pair) ==
               std::string("stacking 41: it has been on one spot with 'a' for 2.000 s, now at [") +
                   x + ", 0.000, 0.000]");
  }
}

BOOST_AUTO_TEST_CASE(a_chaser_crowds_its_target_or_looks_over_it) {
  const std::string chase =
      "actors: {guard: {archetype: guard, at: [0, 0]}, thief: {at: [0.5, 0], "
      "body: {points: [0.9]}, path: [{t: 5s, at: [5.5, 0]}]}}";
  BOOST_TEST(faults_when_spoilt("footwork: {attacker: {min_distance: 0, max_distance: 0.3}}",
                                "engage", chase)
                 .starts_with("distance 20: it keeps closing in on 'thief' at 0.300 m"));
  BOOST_TEST(faults_when_spoilt("movement: {turn_rate: 0}", "engage", chase)
                 .starts_with("gaze 20: it keeps a pitch of 0.000 degrees, which misses 'thief'"));
}

BOOST_AUTO_TEST_CASE(one_whom_a_crowd_pushes_at_its_target_does_not_crowd_it) {
  const Scenario corridor = scenario_from_text(R"(
policy:
  archetypes: {g: {sight: {main: {range: 40, fov: 360}}, touch: true, behavior: {graph: g}}}
  behavior: {graphs: {g: {start: m, modes: {m: {tasks: engage}}}}}
duration: 6s
seed: 150
behavior: {}
level:
  boxes:
    a: {min: [-10, 0, -1], max: [10, 3, -0.5]}
    b: {min: [-10, 0, 0.5], max: [10, 3, 1]}
    floor: {min: [-10, -0.2, -1], max: [10, 0, 1]}
  navmesh: {cell_size: 0.1, agent_radius: 0.3}
actors:
  g1: {archetype: g, at: [6.109, -0.1]}
  g3: {archetype: g, at: [3.428, -0.1]}
  g4: {archetype: g, at: [1.819, 0.2]}
  g5: {archetype: g, at: [1.004, 0.2]}
  t: {at: [0.184, 0], path: [{t: 4.246s, at: [8, 0]}]}
)");
  BOOST_TEST(npc_faults(corridor, corridor) == "");
}

BOOST_AUTO_TEST_CASE(a_floor_that_goes_from_under_one_is_named) {
  const auto faults = [](const std::string& task, const std::string& keys) {
    const Scenario scene =
        npc_scene("", task, errand_in("deck: {min: [-9, -0.2, -9], max: [9, 0, 9], " + keys + "}"));
    return npc_faults(scene, scene);
  };
  BOOST_TEST(faults("investigate", "present: [[0s, 1s]]") ==
             "floor 20: its floor 'deck' has gone: it walks at [3.150, 0.000, 0.000], with no "
             "floor beneath");
  // It sinks 0.04 m a tick, which is over a step on the 13th.
  BOOST_TEST(faults("wait", "path: [{t: 0s, at: [0, 0, 0]}, {t: 5s, at: [0, -4, 0]}]") ==
             "floor 13: its floor 'deck' has moved: it stands at [0.000, 0.000, 0.000], 0.520 m "
             "above 'deck'");
  BOOST_TEST(faults("wait", "path: [{t: 0s, at: [0, 0, 0]}, {t: 5s, at: [4, 0, 0]}]") == "");
}

BOOST_AUTO_TEST_CASE(one_who_never_gets_on_is_stuck) {
  const std::string round =
      "actors: {guard: {archetype: guard, at: [0, 0], behavior: {patrol: [[8, 0]]}}}";
  Scenario right = npc_scene("", "patrol", round);
  Scenario lame = npc_scene("movement: {speed: 0}", "patrol", round);
  right.duration = lame.duration = seconds(11);
  BOOST_TEST(npc_faults(lame, lame) == "");
  BOOST_TEST(
      npc_faults(right, lame).starts_with("stuck 200: at [0.000, 0.000, 0.000], it has come"));
}

BOOST_AUTO_TEST_CASE(only_an_expectation_of_that_time_excuses_one_who_is_stuck) {
  const auto faults = [](const std::string& expectation) {
    const Scenario scene = npc_scene("", "investigate", errand_in(wall_across, expectation));
    return npc_faults(scene, scene);
  };
  const std::string stuck =
      "stuck 13: at [1.950, 0.000, 0.000], on its way to [8.000, 0.000, 0.000]: 'wall' is in the "
      "way at [2.000, 0.500, 0.000]";
  BOOST_TEST(faults("") == stuck);
  BOOST_TEST(faults("{during: [0s, 0.6s], stuck: true}") == stuck);
  BOOST_TEST(faults("{t: 4s, stuck: true}") == "");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
