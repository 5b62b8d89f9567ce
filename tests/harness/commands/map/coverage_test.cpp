#include <boost/test/unit_test.hpp>

#include "harness/commands/map/coverage_map.hpp"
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
    std::string text;
    const auto survey = surveyed(places);
    for (const CellFigures& cell : survey->figures) {
      if (!text.empty()) text += ' ';
      text += cell.detected != never_ticks ? std::to_string(cell.detected.count)
              : cell.watched.count > 0     ? "seen"
                                           : "-";
    }
    return text;
  }

  std::unique_ptr<Survey> surveyed(std::initializer_list<std::pair<int, int>> places) const {
    std::vector<GroundCell> cells;
    for (const auto& [x, z] : places) cells.push_back({.feet = {x * million, 0, z * million}});
    Workers workers;
    auto survey = std::make_unique<Survey>(scenario_, question_);
    survey->measure(cells, workers, [](std::size_t) {});
    return survey;
  }

  MapObserver guard() const { return surveyed({})->observers.at(0); }
  std::size_t caveats() const { return map_caveats(*surveyed({})).size(); }
  const Scenario& scenario() const { return scenario_; }

  GroundGrid plan(Micrometres cell, bool keeps_edges = false) const {
    GroundOptions options = surveyed({})->ground_options();
    options.cell = cell;
    options.keeps_edges = keeps_edges;
    return find_ground(scenario_, options);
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

BOOST_AUTO_TEST_CASE(a_cell_has_its_share_and_gap_and_an_observer_what_only_it_adds) {
  // The guard looks away on ticks 5 to 14. Its twin always looks, but reaches only 6 m.
  const Mapped pair({{"duration", "    near: {sight: {main: {range: 6, fov: 90}}}\nduration"},
                     {"at: [0, 0]}", R"(at: [0, 0], path: [{t: 0.25s, facing: 180, jump: true},
    {t: 0.75s, facing: 0, jump: true}]}
  twin: {archetype: near, at: [0, 0]})"}});
  const auto survey = pair.surveyed({{5, 0}, {8, 0}, {0, 8}});
  const std::vector<CellFigures>& cells = survey->figures;
  BOOST_TEST((cells[0].watched == Ticks{21} && cells[0].longest_gap == Ticks{0}));
  BOOST_TEST((cells[1].watched == Ticks{11} && cells[1].longest_gap == Ticks{10}));
  BOOST_TEST((cells[2].watched == Ticks{0} && cells[2].longest_gap == Ticks{21}));
  const ObserverFigures guard = survey->observers.at(0).figures;
  const ObserverFigures twin = survey->observers.at(1).figures;
  BOOST_TEST((guard.sees == 2 && guard.sees_alone == 1 && guard.detects_alone == 1));
  BOOST_TEST((twin.sees == 1 && twin.sees_alone == 0 && twin.detects_alone == 0));
  BOOST_TEST(guard.ticks_alone == 11);
  BOOST_TEST(twin.ticks_alone == 10);
}

BOOST_AUTO_TEST_CASE(floors_above_each_other_are_storeys_but_one_without_stairs_is_not_ground) {
  const Mapped decked({},
                      "level: {boxes: {ground: {min: [-6, -1, -6], max: [6, 0, 6]}, "
                      "deck: {min: [0, 3.8, -6], max: [6, 4, 6]}}}");
  const std::vector<Storey> storeys = find_storeys(decked.scenario());
  BOOST_TEST_REQUIRE(storeys.size() == 2U);
  BOOST_TEST(storeys[0].highest.count == 0);
  BOOST_TEST(storeys[1].lowest.count == metres(4).count);
  for (const GroundCell& cell : decked.plan(metres(1)).cells) BOOST_TEST(cell.feet.y == 0);
}

BOOST_AUTO_TEST_CASE(actors_without_a_floor_have_a_storey_under_a_deck_and_not_on_the_walls) {
  const std::vector<Storey> storeys = find_storeys(
      Mapped({}, "level: {boxes: {deck: {min: [-1, 3.8, -6], max: [6, 4, 6]}}}").scenario());
  BOOST_TEST_REQUIRE(storeys.size() == 2U);
  BOOST_TEST((storeys[0].floor == Micrometres{} && storeys[1].floor == metres(4)));
  const Mapped walled({}, "level: {boxes: {wall: {min: [2, 0, -6], max: [6, 3, 6]}}}");
  BOOST_TEST(find_storeys(walled.scenario()).at(0).highest.count == 0);
}

BOOST_AUTO_TEST_CASE(nobody_stands_in_a_solid_or_a_sealed_room) {
  const std::string room = R"(level: {sheets: {
    a: {corners: [[2, 0, 2], [6, 0, 2], [6, 3, 2], [2, 3, 2]]},
    b: {corners: [[2, 0, 6], [6, 0, 6], [6, 3, 6], [2, 3, 6]]},
    c: {corners: [[2, 0, 2], [2, 0, 6], [2, 3, 6], [2, 3, 2]]},
    d: {corners: [[6, 0, 2], [6, 0, 6], [6, 3, 6], [6, 3, 2]]}})";
  for (const std::string floor : {"}", ", boxes: {ground: {min: [-8, -1, -8], max: [9, 0, 9]}}}"}) {
    const GroundGrid ground = Mapped({}, room + floor).plan(metres(1));
    const auto cells_over = [&](Point at) {
      return ground.cells_at(ground.column_of(at), ground.row_of(at)).size();
    };
    BOOST_TEST(cells_over({4 * million, 0, 4 * million}) == 0U);
    BOOST_TEST(cells_over({7 * million, 0, 7 * million}) == 1U);
  }
}

BOOST_AUTO_TEST_CASE(nobody_stands_in_a_door_that_never_opens) {
  for (const auto& [until, cells] : {std::pair{"never", 0U}, {"1s", 1U}}) {
    const std::string level =
        R"(level: {navmesh: {}, boxes: {ground: {min: [-8, -1, -8], max: [9, 0, 9]},
    crate: {min: [3, 0, 3], max: [5, 1, 5], present: [[0s, )";
    const GroundGrid ground = Mapped({}, level + until + "]]}}}").plan(metres(1));
    const Point at{4 * million, 0, 4 * million};
    BOOST_TEST(ground.cells_at(ground.column_of(at), ground.row_of(at)).size() == cells);
  }
}

BOOST_AUTO_TEST_CASE(neighbours_lead_through_a_doorway_narrower_than_a_cell_but_through_no_wall) {
  const GroundGrid ground =
      Mapped({}, R"(level: {boxes: {ground: {min: [-6, -1, -6], max: [6, 0, 6]},
    north: {min: [1.9, 0, -6], max: [2.1, 3, -0.7]}, south: {min: [1.9, 0, 0.7], max: [2.1, 3, 6]}}})")
          .plan(metres(1), true);
  int crossings = 0;
  for (const GroundCell& cell : ground.cells) {
    for (std::size_t step = 0; step < cell_steps.size(); ++step) {
      if (cell.neighbours[step] == no_cell) continue;
      const GroundCell& other = ground.cells[cell.neighbours[step]];
      BOOST_TEST(other.neighbours[(step + 4) % 8] == ground.id_of(cell));
      if (cell.feet.x >= 2 * million || other.feet.x < 2 * million) continue;
      ++crossings;
      BOOST_TEST(std::abs(cell.feet.z + other.feet.z) / 2 < 700'000);
    }
  }
  BOOST_TEST(crossings > 0);
}

BOOST_AUTO_TEST_CASE(actors_that_hover_are_still_on_the_level) {
  const Mapped over_a_pit({}, "level: {boxes: {pit: {min: [-6, -4, -6], max: [6, -3, 6]}}}");
  BOOST_TEST((over_a_pit.plan(metres(2)).source == GroundGrid::Source::baked));
  const Mapped with_navmesh({}, "level: {navmesh: levels/pit.navmesh}");
  BOOST_TEST((with_navmesh.plan(metres(2)).source == GroundGrid::Source::navmesh));
  BOOST_TEST((Mapped({}).plan(metres(2)).source == GroundGrid::Source::flat));
}

BOOST_AUTO_TEST_CASE(a_large_level_is_cut_down_to_the_observers) {
  const GroundGrid plan =
      Mapped({}, "level: {boxes: {ground: {min: [-80, -1, -12], max: [80, 0, 12]}}}")
          .plan(metres(1));
  BOOST_TEST(plan.is_cropped);
  BOOST_TEST(plan.cells.size() == 22U * 22U);  // The range and one metre, on each side.
}

}  // namespace sightline
