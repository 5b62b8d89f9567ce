// The figures of an explanation, worked out from the model. The words between them are free.
#include <boost/test/unit_test.hpp>

#include "harness/commands/explain/explain.hpp"
#include "harness/commands/explain/turning_points.hpp"
#include "support/scenario_text.hpp"
#include "support/test_folder.hpp"

namespace sightline {
namespace {

class Explained {
 public:
  // `at` is in milliseconds.
  Explained(const std::string& yaml, std::int64_t at, const std::string& observer = "guard") {
    const Scenario scenario = scenario_from_text(yaml);
    const Question question{scenario.find_actor(observer).value(),
                            scenario.find_actor("thief").value(),
                            scenario.tick_rate().ticks_down(milliseconds(at))};
    lines_ = explain(scenario, {&question, 1}).at(0);
  }

  // Whether one line has all of these, in this order.
  boost::test_tools::assertion_result has(std::initializer_list<std::string_view> parts) const {
    boost::test_tools::assertion_result missing(false);
    for (const std::string& line : lines_) {
      std::size_t at = 0;
      for (const std::string_view part : parts) {
        at = line.find(part, at);
        if (at != std::string::npos) at += part.size();
      }
      if (at != std::string::npos) return true;
      missing.message() << '\n' << line;
    }
    return missing;
  }

 private:
  std::vector<std::string> lines_;
};

std::string scene(const std::string& guard, const std::string& actors,
                  const std::string& more = "") {
  return "policy: {archetypes: {guard: {" + guard + "}}}\nduration: 4s\n" +
         "actors: {guard: {archetype: guard, at: [0, 0]}, " + actors + "}\n" + more;
}

constexpr const char* boxer = R"(policy:
  archetypes:
    boxer:
      sight: {main: {range: 10, fov: 360}}
      behavior: {graph: bout, actions: fists}
  behavior:
    graphs:
      bout:
        start: rest
        modes:
          rest: {tasks: wait, transitions: [{when: {state: detected, in_mode_for: 1s}, to: box}]}
          box: {tasks: act}
    action_sets:
      fists:
        actions:
          jab: {duration: 0.5s, weight: 2, cooldown: 2s}
          cross: {duration: 0.5s, weight: 0.8, follows: jab, distance: [0, 4, 5, 6], cooldown: 3s}
          bite: {when: {health_below: 0.5}}
duration: 3s
behavior: {}
actors:
  guard: {archetype: boxer, at: [0, 0]}
  thief: {at: [2, 0]}
)";

}  // namespace

BOOST_AUTO_TEST_CASE(a_blocker_that_has_moved_is_named_where_it_stands) {
  const std::string cart = scene("sight: {main: {range: 20, fov: 90}}", "thief: {at: [9, 0]}",
                                 "level: {boxes: {cart: {min: [3, 0, 3], max: [7, 3, 5], path: "
                                 "[{t: 2s, at: [0, -8], turn: 180}]}}}");
  BOOST_TEST(Explained(cart, 1000)
                 .has({"'cart'", "[4.000, 1.700, 0.000]", "90 degrees", "[0.000, 0.000, -4.000]"}));
}

BOOST_AUTO_TEST_CASE(what_blocks_each_body_point) {
  // The line to a height of 0.7 has dropped by 0.4 after 4 of its 10 m.
  const Explained text(
      scene("sight: {main: {range: 15, fov: 90, min_points: 2, ignores: [glass]}}",
            "thief: {at: [10, 0], body: {points: [1.7, 0.7]}}",
            "level: {boxes: {pane: {min: [2, 0, -1], max: [3, 3, 1], layer: glass},"
            " hedge: {min: [4, 0, -1], max: [5, 1.5, 1], layer: leaves}}}"),
      0);
  BOOST_TEST(text.has({"points:", "1", "2", "2"}));
  BOOST_TEST(text.has({"[10.000, 1.700, 0.000]", "passes"}));
  BOOST_TEST(text.has({"[10.000, 0.700, 0.000]", "occluded"}));
  BOOST_TEST(text.has({"hedge", "leaves", "[4.000, 1.300, 0.000]"}));
}

BOOST_AUTO_TEST_CASE(a_held_verdict_is_explained_by_its_own_sample) {
  const Explained text(edited(glimpse_scenario, {{"fov: 90", "fov: 90, interval: 0.75s"}}), 2200);
  BOOST_TEST(text.has({"thief:", "[-5.000, 0.000, 0.000]"}));
  BOOST_TEST(text.has({"angle: 0.000"}));
  BOOST_TEST(text.has({"main: sees", "1.500", "2.250"}));
  BOOST_TEST(text.has({"target", "10.000 m"}));
}

BOOST_AUTO_TEST_CASE(hearing_touch_and_damage) {
  const Explained text(
      scene("hearing: {range: 10, muffle: 0.5}, touch: true", "thief: {at: [6, 0]}",
            "level: {boxes: {wall: {min: [4, 0, -1], max: [5, 3, 1]}}}\n"
            "noises: [{t: 1s, source: thief, loudness: 2}, {t: 2s, source: thief}]\n"
            "damage: [{t: 3s, source: thief, victim: guard}]"),
      4000);
  BOOST_TEST(text.has({"not hear", "2.000 s"}));
  BOOST_TEST(text.has({"0.5", "wall", "[4.000, 1.700, 0.000]"}));
  BOOST_TEST(text.has({"6.000", "1.000", "outside", "5.000"}));
  BOOST_TEST(text.has({"heard", "1.000 s"}));
  BOOST_TEST(text.has({"touch:", "6.000", "5.400", "outside", "0.600"}));
  BOOST_TEST(text.has({"damage:", "3.000 s"}));
}

BOOST_AUTO_TEST_CASE(lengths_are_in_the_authors_space) {
  const Explained text("space: unreal\n" + scene("sight: {main: {range: 1000, fov: 90}}",
                                                 "thief: {at: [1200, 0, 0]}"),
                       0);
  BOOST_TEST(text.has({"thief:", "[1200.0, 0.0, 0.0]"}));
  BOOST_TEST(text.has({"1200.0 cm", "200.0 cm", "outside", "1000.0 cm"}));
}

BOOST_AUTO_TEST_CASE(each_timer_ends_when_the_state_changes) {
  const std::string slow =
      edited(glimpse_scenario, {{"      sight",
                                 "      acquire: {delay: 0.5s}\n      release: {delay: 0.3s}\n"
                                 "      memory: {lost: 0.4s}\n      sight"}});
  BOOST_TEST(Explained(slow, 1450).has({"acquire.delay", "1.000", "1.500"}));
  BOOST_TEST(Explained(slow, 1450).has({"becomes detected", "1.500"}));
  BOOST_TEST(Explained(slow, 2000).has({"release.delay", "2.000", "2.300"}));
  BOOST_TEST(Explained(slow, 2000).has({"becomes lost", "2.300"}));
  BOOST_TEST(Explained(slow, 2300).has({"memory.lost", "2.300", "2.700"}));
  BOOST_TEST(Explained(slow, 2300).has({"becomes forgotten", "2.700"}));
}

BOOST_AUTO_TEST_CASE(the_meter_rises_waits_and_falls) {
  const std::string metered = edited(
      glimpse_scenario,
      {{"90}}", "90, gain: 40}}\n      meter: {suspicious: 30, decay: 20, decay_delay: 0.5s}"}});
  BOOST_TEST(Explained(metered, 1200).has({"gain: 40.000"}));
  BOOST_TEST(Explained(metered, 1200).has({"meter: 10.000", "8.000", "30.000"}));
  const Explained waiting(metered, 2450);
  BOOST_TEST(waiting.has({"meter: 40.000"}));
  BOOST_TEST(waiting.has({"memory.suspicious", "1.950"}));
  BOOST_TEST(waiting.has({"meter.decay_delay", "2.000", "2.500"}));
  BOOST_TEST(Explained(metered, 2500).has({"meter: 39.000", "40.000"}));
}

BOOST_AUTO_TEST_CASE(a_failed_span_is_explained_where_it_turns) {
  const auto tick_of = [](const std::string& yaml, const std::string& check) {
    const Scenario scenario = scenario_from_text(yaml + "expect: [{" + check + "}]");
    return find_turning_points(scenario, {}).at(0).tick.count;
  };
  BOOST_TEST(tick_of(glimpse_scenario, "sequence: []") == 20);
  BOOST_TEST(tick_of(glimpse_scenario, "sequence: [detected, suspicious]") == 40);
  BOOST_TEST(tick_of(glimpse_scenario, "changes: 1") == 40);
  // The meter never fills, and is highest on the last tick in sight.
  const std::string slow = edited(
      glimpse_scenario, {{"90}}", "90, gain: 40}}\n      meter: {decay: 20, decay_delay: 0}"}});
  BOOST_TEST(tick_of(slow, "becomes: detected") == 39);
}

BOOST_AUTO_TEST_CASE(the_hops_of_an_alert) {
  const std::string posts = scene(
      "sight: {main: {range: 10, fov: 90}}, alerts: {range: 9, delay: 0.5s, expiry: 3s, hops: 2}",
      "thief: {at: [5, 0]}, ann: {archetype: guard, at: [-8, 0], facing: 180}, "
      "bob: {archetype: guard, at: [-16, 0], facing: 180}, cyd: {archetype: guard, at: [-24, 0], "
      "facing: 180}");
  const Explained held(posts, 1000, "bob");
  BOOST_TEST(held.has({"alert:", "3.000"}));
  BOOST_TEST(held.has({"guard", "sight", "0.000 s", "[5.000, 0.000, 0.000]"}));
  BOOST_TEST(held.has({"hop 1", "guard", "ann", "0.500"}));
  BOOST_TEST(held.has({"hop 2", "ann", "bob"}));
  BOOST_TEST(held.has({"bob", "16.000", "7.000", "outside", "9.000"}));
  BOOST_TEST(Explained(posts, 700, "bob").has({"ann", "0.500", "1.000"}));
  BOOST_TEST(Explained(posts, 4000, "cyd").has({"bob", "1.000", "hop"}));
}

BOOST_AUTO_TEST_CASE(the_primary_among_several) {
  const Explained text(
      scene("sight: {main: {range: 10, fov: 90}}", "thief: {at: [5, 0]}, rat: {at: [2, 0]}"), 4000);
  BOOST_TEST(text.has({"primary", ": rat"}));
  BOOST_TEST(text.has({"thief:", "detected", "sight", "5.000"}));
}

BOOST_AUTO_TEST_CASE(margins_of_ranges_from_the_apex) {
  // From the apex the point is 4 m ahead and 3 m aside.
  const Explained text(
      scene("sight: {main: {range: 4.5, fov: 100, min_range: 2, apex_behind: 1, range_from: apex}}",
            "thief: {at: [3, 0, 3]}"),
      0);
  BOOST_TEST(text.has({"from the apex", "5.000", "0.500", "4.500"}));
  BOOST_TEST(text.has({"3.000", "beyond", "min_range", "2.000"}));
}

BOOST_AUTO_TEST_CASE(each_shapes_margin) {
  // From the apex the point is 4 m ahead and 4 m up. From the eye it is 5 m off.
  const Explained text(
      scene("sight: {main: {range: 9, fov: 100, vertical_fov: 60, min_range: 6, apex_behind: 1, "
            "fov_by_distance: [{distance: 0, factor: 1}, {distance: 10, factor: 0}]}}",
            "thief: {at: [3, 4, 0]}"),
      0);
  BOOST_TEST(text.has({"too_near"}));
  BOOST_TEST(text.has({"apex", "[-1.000, 1.700, 0.000]"}));
  BOOST_TEST(text.has({"1.000", "min_range", "6.000"}));
  BOOST_TEST(text.has({"25.000", "inside", "25.000"}));
  BOOST_TEST(text.has({"vertical", "45.000", "15.000", "outside", "30.000"}));
}

BOOST_AUTO_TEST_CASE(each_factor_of_the_gain) {
  const Explained text(
      scene("meter: {decay: 1}, sight: {main: {range: 20, fov: 90, gain: 100, by_stance: {crouch: "
            "{factor: 0.1}}, "
            "gain_by_distance: [{distance: 0, factor: 1}, {distance: 20, factor: 0}], "
            "gain_by_angle: [{angle: 0, factor: 0.8}, {angle: 45, factor: 0}], "
            "gain_by_light: [{light: 0, factor: 0}, {light: 1, factor: 1}], "
            "gain_by_speed: [{speed: 0, factor: 2}, {speed: 1, factor: 3}]}}",
            "thief: {at: [10, 0], stance: crouch, body: {stances: {crouch: {eye: 1.7}}}}",
            "level: {volumes: {shade: {kind: light, min: [9, -1, -1], max: [11, 3, 1], light: "
            "0.25}}}"),
      0);
  BOOST_TEST(text.has({"gain: 2.000", "100.000"}));
  BOOST_TEST(text.has({"x 0.5 ", "distance", "10.000"}));
  BOOST_TEST(text.has({"x 0.8 ", "angle", "0.000"}));
  BOOST_TEST(text.has({"x 0.25 ", "light", "0.25", "shade"}));
  BOOST_TEST(text.has({"x 2 ", "speed", "0.000"}));
  BOOST_TEST(text.has({"x 0.1 ", "crouch"}));
}

BOOST_AUTO_TEST_CASE(smoke_hiding_absence_and_being_disabled) {
  const std::string room = edited(
      scene("sight: {main: {range: 20, fov: 90}}", "thief: {at: [10, 0], present: [[0, 2]]}",
            "level: {volumes: {bush: {kind: hiding, min: [9, 0, -1], max: [11, 2, 1], reveal: 3, "
            "present: [[0, 1]]}, fog: {kind: smoke, min: [4, 0, -1], max: [5, 2, 1]}}}"),
      {{"at: [0, 0]", "at: [0, 0], disabled: [[3, never]]"}});
  BOOST_TEST(Explained(room, 0).has({"bush", "10.000", "7.000", "outside", "reveal"}));
  BOOST_TEST(Explained(room, 1000).has({"(smoke)"}));
  BOOST_TEST(Explained(room, 1000).has({"fog"}));
  BOOST_TEST(Explained(room, 2000).has({"(absent)"}));
  BOOST_TEST(Explained(room, 3000).has({"(disabled)"}));
}

BOOST_AUTO_TEST_CASE(thin_smoke_tells_its_depth_and_what_it_leaves) {
  const std::string room = scene(
      "sight: {main: {range: 20, fov: 90, gain: 50}}, meter: {decay: 1}", "thief: {at: [10, 0]}",
      "level: {volumes: {fog: {kind: smoke, min: [4, 0, -1], max: [7, 2, 1], density: 0.2}}}");
  BOOST_TEST(Explained(room, 0).has({"3.000", "fog", "density 0.2", "0.6"}));
  BOOST_TEST(Explained(room, 0).has({"gain: 20.000", "50.000"}));
  BOOST_TEST(Explained(room, 0).has({"x 0.4 ", "thin smoke"}));
}

BOOST_AUTO_TEST_CASE(a_body_or_a_hiding_place_in_the_way_is_named) {
  const std::string crowd = scene("sight: {main: {range: 20, fov: 90, blocked_by: [friendly]}}",
                                  "thief: {at: [10, 0]}, zed: {team: npc, at: [4, 0.2]}", "");
  BOOST_TEST(Explained(crowd, 0).has({"blocked by the body of zed"}));
  const std::string locker = scene("touch: true", "thief: {at: [0.5, 0]}",
                                   "level: {volumes: {locker: {kind: hiding, min: [0.2, 0, -1], "
                                   "max: [1, 2, 1], stops_touch: true}}}");
  BOOST_TEST(Explained(locker, 0).has({"no contact", "locker", "stops touch"}));
}

BOOST_AUTO_TEST_CASE(kinds_of_noise_and_doors) {
  const Explained text(
      scene("hearing: {rings: [{range: 5}, {range: 40, kinds: [shot]}]}", "thief: {at: [12, 0]}",
            "noises: [{t: 1s, source: thief, kind: shot}]\n"
            "level: {boxes: {gate: {min: [4, 0, -1], max: [5, 3, 1], muffle: 0.25}}}"),
      4000);
  BOOST_TEST(text.has({"not hear", "shot"}));
  BOOST_TEST(text.has({"x 0.25", "gate"}));
  BOOST_TEST(text.has({"5.000 m:", "kind"}));
  BOOST_TEST(text.has({"40.000 m:", "12.000", "2.000", "outside", "10.000"}));
}

BOOST_AUTO_TEST_CASE(wind_ups_channels_and_muffled_shouts) {
  const std::string pair = scene(
      "sight: {main: {range: 10, fov: 90}}, alerts: {range: 10, expiry: 9s, windup: 1s, muffle: "
      "0.5, channel: radio}",
      "thief: {at: [5, 0]}, mate: {archetype: guard, at: [-8, 0]}");
  BOOST_TEST(Explained(pair, 500).has({"alerts.windup", "0.000", "1.000"}));
  BOOST_TEST(Explained(pair, 500, "mate").has({"guard", "winding", "1.000"}));
  const auto mate = [&](TextEdits edits, const std::string& more = "") {
    return Explained(edited(pair, edits) + more, 4000, "mate");
  };
  BOOST_TEST(mate({}).has({"hop 1", "guard", "mate", "1.050"}));
  BOOST_TEST(
      mate({{"at: [0, 0]", "at: [0, 0], disabled: [[0.5, 9]]"}}).has({"cancelled", "0.500"}));
  BOOST_TEST(mate({{"sight: {", "listens: [horn], sight: {"}}, "unmatched: [horn]")
                 .has({"radio", "mate", "[horn]"}));
  BOOST_TEST(mate({}, "level: {boxes: {wall: {min: [-5, 0, -1], max: [-4, 3, 1]}}}")
                 .has({"3.000", "outside", "5.000", "wall", "[-4.000,"}));
}

BOOST_AUTO_TEST_CASE(how_a_mode_was_entered) {
  BOOST_TEST(Explained(boxer, 500).has({"mode: rest", "0.000"}));
  BOOST_TEST(Explained(boxer, 500).has({"wait", "rest", "running"}));
  BOOST_TEST(Explained(boxer, 500).has({"action: none"}));
  BOOST_TEST(Explained(boxer, 2000).has({"mode: box", "1.000", "rest"}));
  BOOST_TEST(Explained(boxer, 2000).has({".yaml:11:"}));
  BOOST_TEST(Explained(boxer, 2000).has({"{state: detected, in_mode_for: 1.000 s}"}));
}

BOOST_AUTO_TEST_CASE(why_this_action_or_none) {
  const Explained crossing(boxer, 1700);
  BOOST_TEST(crossing.has({"action: cross", "utility", "1.500", "fists"}));
  BOOST_TEST(crossing.has({"cross:", "0.6 =", "weight 0.8", "distance 0.5", "chain 1.5"}));
  BOOST_TEST(crossing.has({"jab:", "(cooldown)", "3.500"}));
  BOOST_TEST(crossing.has({"bite:", "(condition)", "{health_below: 0.5}"}));
  BOOST_TEST(Explained(edited(boxer, {{"cooldown: 2s", "cooldown: never"}}), 1700)
                 .has({"jab:", "(cooldown)", "never"}));
  BOOST_TEST(Explained(boxer, 2500).has({"action: none", "cross", "2.000"}));
  BOOST_TEST(Explained(boxer, 2500).has({"cross:", "(cooldown)", "5.000"}));
}

}  // namespace sightline
