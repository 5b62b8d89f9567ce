#include "harness/commands/map/coverage.hpp"

#include <boost/test/unit_test.hpp>

#include "support/scenario_text.hpp"
#include "support/test_folder.hpp"

namespace sightline {
namespace {

constexpr const char* yard = R"(policy:
  archetypes:
    guard: {sight: {main: {range: 10, fov: 90}}}
duration: 1s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [-5, 0]}
)";

class Mapped {
 public:
  explicit Mapped(TextEdits edits, const std::string& more = "")
      : scenario_(scenario_from_text(edited(yard, edits) + more)),
        question_{scenario_.find_actor("thief").value()} {}

  Mapped& stopped_at(std::int64_t tick) {
    question_.at = Ticks{tick};
    return *this;
  }

  // For each [x, z] in metres: the tick of detection, "seen" or "-".
  std::string at(std::initializer_list<std::pair<int, int>> places) const {
    std::vector<MapSpot> spots;
    for (const auto& [x, z] : places) spots.push_back({.feet = {x * million, 0, z * million}});
    Workers workers;
    std::string text;
    for (const auto& [seen, detected] :
         find_exposures(scenario_, question_, spots, workers, [](std::size_t) {})) {
      if (!text.empty()) text += ' ';
      text += detected != never_ticks ? std::to_string(detected.count)
              : seen != never_ticks   ? "seen"
                                      : "-";
    }
    return text;
  }

  MapObserver guard() const { return find_patrols(scenario_, question_).at(0); }
  std::size_t caveats() const { return map_caveats(scenario_, question_, {guard()}).size(); }

  Floorplan plan(Micrometres cell) const {
    FloorplanOptions options = floorplan_options(scenario_, scenario_, question_, {guard()}, {});
    options.cell = cell;
    return lay_out(scenario_, options);
  }

 private:
  Scenario scenario_;
  MapQuestion question_;
};

}  // namespace

BOOST_AUTO_TEST_CASE(a_cone_has_its_edges_and_a_wall_casts_a_shadow) {
  BOOST_TEST(Mapped({}).at({{10, 0}, {11, 0}, {5, 5}, {5, 6}}) == "0 - 0 -");
  const Mapped walled({}, "level: {boxes: {wall: {min: [4, 0, 0], max: [5, 3, 9]}}}");
  BOOST_TEST(walled.at({{7, -2}, {7, 2}, {3, 2}}) == "0 - 0");
  BOOST_TEST(walled.caveats() == 0U);
}

BOOST_AUTO_TEST_CASE(a_body_casts_a_shadow_until_it_steps_aside_and_thin_smoke_slows) {
  const Mapped crowded({{"fov: 90", "fov: 90, blocked_by: [friendly]"}},
                       "  ally: {team: npc, at: [3, 0], path: [{t: 1s, at: [3, -1]}]}");
  // Its radius of 0.3 m leaves the axis after 0.3 s.
  BOOST_TEST(crowded.at({{2, 0}, {7, 0}, {7, 3}}) == "0 7 0");
  const Mapped misty(
      {{"fov: 90}}", "fov: 90, gain: 400}}, meter: {decay: 1}"}},
      "level: {volumes: {mist: {kind: smoke, min: [4, 0, -9], max: [9, 3, 9], density: 0.25}}}");
  BOOST_TEST(misty.at({{4, 0}, {6, 0}, {8, 0}}) == "4 9 -");
}

BOOST_AUTO_TEST_CASE(the_whole_patrol_counts_unless_the_world_is_stopped) {
  Mapped turning({{"at: [0, 0]", "at: [0, 0], path: [{t: 1s, facing: 180, jump: true}]"}});
  BOOST_TEST(turning.at({{5, 0}, {-5, 0}}) == "0 20");
  BOOST_TEST(turning.stopped_at(20).at({{5, 0}, {-5, 0}}) == "- 0");
}

BOOST_AUTO_TEST_CASE(a_stopped_world_keeps_its_doors) {
  Mapped door({},
              "level: {boxes: {door: {min: [4, 0, -9], max: [4.1, 3, 9], present: [[0, 0.5]]}}}");
  BOOST_TEST(door.stopped_at(9).at({{7, 0}}) == "-");
  BOOST_TEST(door.stopped_at(10).at({{7, 0}}) == "0");
}

BOOST_AUTO_TEST_CASE(a_slow_meter_shows_as_time_or_as_merely_seen) {
  // 1.25 a tick fills the meter on the 80th.
  Mapped slow({{"90}}", "90, gain: 25}}, meter: {decay: 1}"}});
  BOOST_TEST(slow.at({{5, 0}}) == "seen");
  BOOST_TEST(slow.stopped_at(0).at({{5, 0}}) == "79");
}

BOOST_AUTO_TEST_CASE(the_target_lends_its_body_and_stance_and_volumes_count) {
  const std::string hedge = "level: {boxes: {hedge: {min: [4, 0, -9], max: [4.1, 1.5, 9]}}}";
  BOOST_TEST(Mapped({}, hedge).at({{7, 0}}) == "0");
  BOOST_TEST(Mapped({{"[-5, 0]", "[-5, 0], body: {eye: 0.5}"}}, hedge).at({{7, 0}}) == "-");
  Mapped prone(
      {{"90}", "90, by_stance: {prone: {factor: 0}}}"},
       {"[-5, 0]", "[-5, 0], stance: prone, light: 0.25, body: {stances: {prone: {eye: 1}}}"}});
  BOOST_TEST(prone.at({{7, 0}}) == "-");
  BOOST_TEST(prone.stopped_at(0).at({{7, 0}}) == "-");
  BOOST_TEST(prone.caveats() == 2U);  // The stance, and the light.
  Mapped bush({}, "level: {volumes: {bush: {kind: hiding, min: [4, 0, 0], max: [6, 2, 2]}}}");
  BOOST_TEST(bush.at({{5, 1}, {5, -1}}) == "- 0");
  BOOST_TEST(bush.stopped_at(0).at({{5, 1}, {5, -1}}) == "- 0");
}

BOOST_AUTO_TEST_CASE(one_probe_does_not_alarm_the_observer_for_another) {
  const Mapped wary({{"90}", "90}, wary: {range: 10, fov: 360, when: [detected]}"}});
  BOOST_TEST(wary.at({{5, 0}, {-5, 0}}) == "0 -");
}

BOOST_AUTO_TEST_CASE(a_lost_disguise_is_lost_everywhere) {
  Mapped disguised({{"[-5, 0]", "[-5, 0], team: npc"}},
                   "script: [{t: 1s, actor: thief, team: player}]");
  BOOST_TEST(disguised.at({{5, 0}, {9, 1}}) == "20 20");
  BOOST_TEST(disguised.caveats() == 0U);
  BOOST_TEST(disguised.stopped_at(10).at({{5, 0}}) == "-");
  BOOST_TEST(!disguised.guard().is_ever_watching);
  BOOST_TEST(disguised.caveats() == 1U);
}

BOOST_AUTO_TEST_CASE(senses_that_a_still_and_silent_probe_escapes_get_a_caveat) {
  BOOST_TEST(Mapped({{"sight: {main: {range: 10, fov: 90}}", "hearing: {range: 5}"}}).caveats() ==
             1U);
  BOOST_TEST(Mapped({{"fov: 90", "fov: 90, min_speed: 1"}}).caveats() == 1U);
}

BOOST_AUTO_TEST_CASE(a_later_archetype_counts_with_its_reach_and_its_targets) {
  for (const std::string before : {"sight: {main: {range: 2}}", "detects: [neutral]"}) {
    Mapped waking({{"    guard: {",
                    "    guard: {extends: awake, " + before + "}\n    awake: {behavior: {}, "}},
                  "behavior: {cues: [{t: 0.2s, actor: guard, become: awake}]}");
    BOOST_TEST(waking.stopped_at(10).at({{9, 0}}) == "0");
    BOOST_TEST(waking.guard().reach.count == metres(10).count);
  }
}

BOOST_AUTO_TEST_CASE(observers_with_behavior_walk_their_rounds) {
  const Mapped patrol({{"90}}", "90}}, behavior: {graph: g}"},
                       {"duration",
                        "  behavior: {graphs: {g: {start: m, modes: {m: {tasks: {do: patrol, "
                        "speed: 5}}}}}}\nduration"},
                       {"[0, 0]", "[0, 0], behavior: {patrol: [[20, 0]]}"}});
  // At 0.25 m a tick, it is within 10 m after 12 steps.
  BOOST_TEST(patrol.at({{9, 0}, {13, 0}}) == "0 12");
}

BOOST_AUTO_TEST_CASE(floors_above_each_other_are_storeys) {
  const Floorplan plan = Mapped({},
                                "level: {boxes: {ground: {min: [-6, -1, -6], max: [6, 0, 6]}, "
                                "deck: {min: [0, 3.8, -6], max: [6, 4, 6]}}}")
                             .plan(metres(1));
  BOOST_TEST_REQUIRE(plan.storeys.size() == 2U);
  BOOST_TEST(plan.storeys[0].highest.count == 0);
  BOOST_TEST(plan.storeys[1].lowest.count == metres(4).count);
}

BOOST_AUTO_TEST_CASE(actors_that_hover_are_still_on_the_level) {
  const Mapped over_a_pit({}, "level: {boxes: {pit: {min: [-6, -4, -6], max: [6, -3, 6]}}}");
  BOOST_TEST((over_a_pit.plan(metres(2)).ground == Floorplan::Ground::baked));
  const Mapped with_navmesh({}, "level: {navmesh: levels/pit.navmesh}");
  BOOST_TEST((with_navmesh.plan(metres(2)).ground == Floorplan::Ground::navmesh));
  BOOST_TEST((Mapped({}).plan(metres(2)).ground == Floorplan::Ground::flat));
}

BOOST_AUTO_TEST_CASE(a_large_level_is_cut_down_to_the_observers) {
  const Floorplan plan =
      Mapped({}, "level: {boxes: {ground: {min: [-80, -1, -12], max: [80, 0, 12]}}}")
          .plan(metres(1));
  BOOST_TEST(plan.is_cropped);
  BOOST_TEST(plan.spots.size() == 22U * 22U);  // The range and one metre, on each side.
}

}  // namespace sightline
