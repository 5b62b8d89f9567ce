// Each call that sets what the senses read, with the rule of docs/model.md that shows its effect.
#include <array>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <set>

#include "runtime/capi/test_world.hpp"

using namespace sightline;

namespace {

// A guard at the origin, looking along +X, and a thief. Both have their eye 1.7 m up.
struct Duel {
  explicit Duel(const std::string& keys, const sightline_level* level = nullptr)
      : world("{tick_rate: 10, archetypes: {guard: {" + keys + "}}}", level) {}

  // The first event of a kind in the last tick.
  sightline_event first(sightline_event_kind kind) const {
    for (std::size_t index = 0; index < sightline_event_count(world); ++index) {
      if (world.event(index).kind == kind) return world.event(index);
    }
    return {};
  }
  bool sees(sightline_vec3 feet) const {
    world.move(thief, {feet, 0, 0});
    world.run();
    return world.pair(guard, thief).visible;
  }
  // Why a thief who is in view is lost by going there.
  sightline_why why_lost(sightline_vec3 feet) const {
    sees(feet);
    return first(SIGHTLINE_EVENT_SIGHT).why;
  }
  double gain_in_a_tick(sightline_vec3 feet) const {
    world.ok(sightline_forget(world, guard, thief));
    sees(feet);
    return world.pair(guard, thief).meter;
  }
  bool hears(double x, const char* kind = nullptr) const {
    const sightline_vec3 place{x, 0, 0};
    world.ok(sightline_report_noise_of_kind(world, 0, thief, kind, 1, &place));
    world.run();
    return first(SIGHTLINE_EVENT_HEARD).kind != 0;
  }
  void set(const std::vector<sightline_volume>& volumes) const {
    world.ok(sightline_set_volumes(world, volumes.data(), volumes.size()));
  }
  void hurt() const { world.ok(sightline_report_damage(world, 0, thief, guard)); }

  TestWorld world;
  sightline_actor guard = world.add("guard", "guard", at(0));
  sightline_actor thief = world.add("thief", nullptr, at(-50));
};

std::string one_sight(const std::string& keys) {
  return "meter: {decay: 10}, sight: {main: {range: 20, " + keys + "}}";
}

// The ticks on which an alert was accepted.
std::string alert_ticks(const TestWorld& world, int ticks) {
  std::string text;
  for (; ticks > 0; --ticks) {
    const std::string events = world.run();
    if (events.find(" alert;") != std::string::npos) text += events.substr(0, events.find(' ') + 1);
  }
  return text;
}

}  // namespace

BOOST_AUTO_TEST_CASE(separate_angles_make_a_window_and_a_whole_turn_makes_a_wedge) {
  const Duel window(one_sight("half_angle: 45, vertical_fov: 60"));
  BOOST_TEST(window.sees({5, 4, 5}));  // 45 degrees aside and 29.5 up, so 52 from the view.
  BOOST_TEST(window.first(SIGHTLINE_EVENT_SIGHT).angle == 45);
  BOOST_TEST(window.why_lost({5, 0, 5.001}) == SIGHTLINE_WHY_ANGLE);
  BOOST_TEST(window.sees({10, -5.7735, 0}));
  BOOST_TEST(!window.sees({10, -5.7738, 0}));
  window.world.move(window.guard, {{}, 0, 360 - 40});
  BOOST_TEST(window.sees({10, -10, 0}));
  BOOST_TEST(!window.sees({10, 0, 0}));

  const Duel wedge(one_sight("fov: 90, vertical_fov: 360"));
  BOOST_TEST(wedge.sees({0.1, 19, 0.1}));
  BOOST_TEST(wedge.sees({0, -5, 0}));
  BOOST_TEST(!wedge.sees({-0.1, 19, 0}));
}

BOOST_AUTO_TEST_CASE(a_cone_may_narrow_be_blind_nearby_and_start_behind_the_eye) {
  const Duel narrowing(one_sight(
      "fov: 180, fov_by_distance: [{distance: 2, factor: 1}, {distance: 10, factor: 0.2}]"));
  BOOST_TEST(narrowing.sees({0, 0, 2}));
  BOOST_TEST(!narrowing.sees({0, 0, 2.001}));
  BOOST_TEST(narrowing.sees({3.6, 0, 4.8}));   // At 6 m the limit is 54 degrees, and this is 53.1.
  BOOST_TEST(!narrowing.sees({3.9, 0, 5.2}));  // At 6.5 m it is 49.5.

  const Duel offset(one_sight("fov: 90, apex_behind: 2, min_range: 1"));
  BOOST_TEST(offset.sees({0, 0, 2}));
  BOOST_TEST(offset.why_lost({0, 0, 2.001}) == SIGHTLINE_WHY_ANGLE);
  BOOST_TEST(offset.sees({-1, 0, 0}));
  BOOST_TEST(offset.why_lost({0.999, 0, 0}) == SIGHTLINE_WHY_TOO_NEAR);
  BOOST_TEST(offset.sees({20, 0, 0}));
}

BOOST_AUTO_TEST_CASE(a_head_turns_the_view_and_stays_turned) {
  const Duel duel(one_sight("fov: 20"));
  BOOST_TEST(!duel.sees({0, 0, 5}));
  duel.world.ok(sightline_set_head(duel.world, duel.guard, 90));
  BOOST_TEST(duel.sees({0, 0, 5}));
  duel.world.move(duel.guard, at(0, 0, 90));
  BOOST_TEST(duel.sees({-5, 0, 0}));
}

BOOST_AUTO_TEST_CASE(five_factors_multiply_the_gain) {
  const Duel duel(one_sight(R"(fov: 200, gain: 100,
      gain_by_distance: [{distance: 5, factor: 1}, {distance: 15, factor: 0}],
      gain_by_angle: [{angle: 0, factor: 1}, {angle: 90, factor: 0.1}],
      gain_by_light: [{light: 0, factor: 0}, {light: 1, factor: 1}],
      gain_by_speed: [{speed: 0, factor: 1}, {speed: 2, factor: 3}],
      by_stance: {sneak: {factor: 0.5}})"));
  const TestWorld& world = duel.world;
  BOOST_TEST(duel.gain_in_a_tick({10, 0, 0}) == 5);
  BOOST_TEST(duel.gain_in_a_tick({9.9, 0, 0}) == 10.2);  // 0.51 x 2, at 1 m/s.
  BOOST_TEST(duel.gain_in_a_tick({0, 0, 5}) == 3);
  world.ok(sightline_set_light(world, duel.thief, 0.5));
  BOOST_TEST(duel.gain_in_a_tick({0, 0, 5}) == 0.5);
  world.ok(sightline_define_stance(world, duel.thief, "sneak", 1.7, nullptr, 0));
  world.ok(sightline_set_stance(world, duel.thief, "sneak"));
  world.ok(sightline_define_stance(world, duel.thief, "crawl", 0.2, nullptr, 0));
  BOOST_TEST(duel.gain_in_a_tick({0, 0, 5}) == 0.25);
  const sightline_volume dark{SIGHTLINE_VOLUME_LIGHT, {-1, 0, 0}, {1, 1, 5}, nullptr, 0};
  duel.set({{SIGHTLINE_VOLUME_LIGHT, {0, 0, 5}, {1, 1, 6}, nullptr, 0.2}, dark});
  BOOST_TEST(duel.gain_in_a_tick({0, 0, 5}) == 0.1);
  duel.set({dark});
  BOOST_TEST(duel.why_lost({0, 0, 5}) == SIGHTLINE_WHY_FAINT);
}

BOOST_AUTO_TEST_CASE(grass_hides_what_crouches_in_it_and_smoke_what_is_behind_it) {
  const Duel duel(one_sight("fov: 90, ignores: [steam]"));
  const TestWorld& world = duel.world;
  duel.set({{SIGHTLINE_VOLUME_HIDING, {1, 0, -1}, {9, 1, 1}, nullptr, 1, 3}});
  BOOST_TEST(duel.sees({5, 0, 0}));
  world.ok(sightline_define_stance(world, duel.thief, "crouch", 1, nullptr, 0));
  world.ok(sightline_set_stance(world, duel.thief, "crouch"));
  BOOST_TEST(duel.why_lost({5, 0, 0}) == SIGHTLINE_WHY_HIDDEN);
  BOOST_TEST(duel.sees({2.9, 0, 0}));

  duel.set({{SIGHTLINE_VOLUME_SMOKE, {4, 0, 2}, {6, 3, 4}},
            {SIGHTLINE_VOLUME_SMOKE, {-9, 0, -9}, {9, 3, 9}, "steam"}});
  BOOST_TEST(duel.why_lost({12, 0, 4}) == SIGHTLINE_WHY_SMOKE);  // It grazes the edge at (6, 2).
  BOOST_TEST(duel.sees({12, 0, 3.999999}));
  BOOST_TEST(duel.sees({3.999999, 0, 3}));
  BOOST_TEST(!duel.sees({4, 0, 3}));
  duel.set({});
  BOOST_TEST(duel.sees({4, 0, 3}));
}

BOOST_AUTO_TEST_CASE(a_sight_may_ask_for_a_quota_by_stance_or_for_one_point) {
  const std::array<sightline_body_point, 2> points{{{0, 1.7, 0}, {0, 1.7, 9}}};  // One is in view.
  for (const auto& [keys, seen] : {std::pair("min_points: 2", false),
                                   {"min_points: 2, by_stance: {lean: {min_points: 1}}", true},
                                   {"min_points: 2, point: 1", true},
                                   {"point: 7", false}}) {
    const Duel duel(one_sight(std::string("fov: 90, ") + keys));
    duel.world.ok(sightline_define_stance(duel.world, duel.thief, "lean", 1, points.data(), 2));
    duel.world.ok(sightline_set_stance(duel.world, duel.thief, "lean"));
    BOOST_TEST(duel.sees({5, 0, 0}) == seen, keys);
  }
}

BOOST_AUTO_TEST_CASE(a_clue_is_never_detected_but_sharpens_the_senses) {
  const Duel duel(R"(touch: true, sight: {
      calm: {range: 5, fov: 90, when: [unknown]}, keen: {range: 20, fov: 90, when: [suspicious, detected]}},
      hearing: {range: 9, acquires: true})");
  const TestWorld& world = duel.world;
  const sightline_pose underfoot = at(0.1);
  sightline_actor stone = SIGHTLINE_NOBODY;
  world.ok(sightline_add_clue(world, "stone", SIGHTLINE_CLUE_SOUND, {}, {}, &underfoot, &stone));
  world.move(duel.thief, at(10));
  BOOST_TEST(world.run() == "");
  world.ok(sightline_report_noise(world, 0, stone, 1, nullptr));
  BOOST_TEST(world.run(2) ==
             "1 guard>stone heard;1 guard>stone state 0>2;1 guard>stone primary;"
             "2 guard>thief sight;2 guard>thief state 0>4;2 guard>thief primary;");
  sightline_actor body = SIGHTLINE_NOBODY;
  world.ok(sightline_add_clue(world, "body", SIGHTLINE_CLUE_OBJECT, {}, {}, &underfoot, &body));
  BOOST_TEST(world.run(9) == "3 guard>body sight;3 guard>body touch;3 guard>body state 0>2;");
}

BOOST_AUTO_TEST_CASE(kinds_of_noise_have_their_own_rings_and_doors_shorten_them) {
  const Duel duel(R"(hearing: {ignores: [curtain], rings: [
      {range: 10}, {range: 40, kinds: [shot]}, {range: 2, kinds: [breath]}]})");
  BOOST_TEST(duel.hears(10, "cough"));
  BOOST_TEST(!duel.hears(10.001));
  BOOST_TEST(duel.hears(40, "shot"));
  BOOST_TEST(!duel.hears(3, "breath"));
  duel.set({{SIGHTLINE_VOLUME_DOOR, {1, 0, -1}, {1.1, 2, 1}, nullptr, 0.5},
            {SIGHTLINE_VOLUME_DOOR, {2, 0, -1}, {2.1, 2, 1}, nullptr, 0.8},
            {SIGHTLINE_VOLUME_DOOR, {3, 0, -1}, {3.1, 2, 1}, "curtain", 0}});
  BOOST_TEST(duel.hears(4));
  BOOST_TEST(!duel.hears(4.001));
  BOOST_TEST(duel.hears(-10));
}

BOOST_AUTO_TEST_CASE(scatter_fills_its_circle_and_follows_the_seed) {
  std::set<std::pair<double, double>> places;
  double furthest = 0;
  for (const std::uint64_t seed : {1, 2, 1}) {
    const Duel duel("hearing: {range: 10, scatter: 2}");
    duel.world.ok(sightline_set_seed(duel.world, seed));
    for (int tick = 0; tick < 50; ++tick) {
      duel.hears(10);
      const sightline_event heard = duel.first(SIGHTLINE_EVENT_HEARD);
      const sightline_vec3 place = duel.world.pair(duel.guard, duel.thief).last_known.at;
      BOOST_TEST((heard.distance == 10 && heard.evidence.at.x == place.x && place.y == 0));
      places.emplace(place.x, place.z);
      furthest = std::max(furthest, std::hypot(place.x - 10, place.z));
    }
  }
  BOOST_TEST(places.size() == 100U);
  BOOST_TEST((furthest > 1.9 && furthest <= 2));
}

BOOST_AUTO_TEST_CASE(hidden_damage_stirs_the_victim_and_gives_nothing_away) {
  const Duel duel("meter: {suspicious: 30, decay: 10}, hearing: {range: 99, amount: 5}");
  const TestWorld& world = duel.world;
  world.ok(sightline_report_hidden_damage(world, 0, duel.thief, duel.guard));
  BOOST_TEST(world.run() == "0 guard>thief damage;0 guard>thief state 0>2;0 guard>thief primary;");
  BOOST_TEST(world.event(0).hidden);
  BOOST_TEST(world.pair(duel.guard, duel.thief).meter == 30);
  BOOST_TEST(world.pair(duel.guard, duel.thief).last_known.at.x == 0);
  world.ok(sightline_report_hidden_damage(world, 0, duel.thief, duel.guard));
  duel.hears(7);
  BOOST_TEST(world.pair(duel.guard, duel.thief).last_known.at.x == 7);
  world.ok(sightline_report_hidden_damage(world, 0, duel.thief, duel.guard));
  duel.hurt();
  BOOST_TEST(world.run() == "2 guard>thief damage;2 guard>thief state 2>4;");
  BOOST_TEST(!world.event(0).hidden);
}

BOOST_AUTO_TEST_CASE(an_alert_needs_its_channel_and_is_muffled_by_walls) {
  const TestWorld world(R"(
archetypes:
  guard: {alerts: {range: 10, expiry: 1s, channel: shout, muffle: 0.5}}
  deaf: {extends: guard, listens: []}
  clerk: {}
  dog: {listens: [shout]})",
                        walls({nullptr}).get());
  const sightline_actor guard = world.add("guard", "guard", at(0));
  world.add("a near", "guard", at(5));
  world.add("b far", "guard", at(5.001));
  world.add("c open", "dog", at(-10));
  world.add("d", "deaf", at(-1));
  world.add("e", "clerk", at(-1));
  world.ok(sightline_report_damage(world, 0, world.add("x", nullptr, at(50)), guard));
  world.run();
  BOOST_TEST(world.run() ==
             "1 a near>x alert;1 a near>x state 0>2;1 a near>x primary;"
             "1 c open>x alert;1 c open>x state 0>2;1 c open>x primary;1 guard>x state 4>3;");
}

BOOST_AUTO_TEST_CASE(an_alert_may_be_sent_on_suspicion_and_after_a_wind_up) {
  const std::string keys = "hearing: {range: 5}, alerts: {range: 99, expiry: 9s, ";
  for (const auto& [more, ticks] : {std::pair("from: detected", "3 "),
                                    {"from: suspicious", "1 3 "},
                                    {"windup: 0.5s", "8 "},
                                    {"from: suspicious, windup: 0.5s", "6 "}}) {
    const Duel duel(keys + more + "}");
    duel.world.add("friend", "guard", at(30));
    duel.hears(1);
    std::string accepted = alert_ticks(duel.world, 1);
    duel.hurt();
    BOOST_TEST(accepted + alert_ticks(duel.world, 12) == ticks, more);
  }
  for (const int takedown : {5, 6}) {
    const Duel duel(keys + "windup: 0.5s}");
    duel.world.add("friend", "guard", at(30));
    duel.hurt();
    duel.world.run(takedown);
    duel.world.ok(sightline_set_presence(duel.world, duel.guard, SIGHTLINE_PRESENCE_DISABLED));
    BOOST_TEST(alert_ticks(duel.world, 9) == (takedown == 5 ? "" : "6 "));
  }
}

BOOST_AUTO_TEST_CASE(a_disabled_observer_stops_at_once_and_an_absent_target_at_the_next_sample) {
  const Duel duel("touch: true, hearing: {range: 9}, " + one_sight("fov: 90, interval: 0.3s"));
  const TestWorld& world = duel.world;
  BOOST_TEST(duel.sees({0.5, 0, 0}));
  world.ok(sightline_set_presence(world, duel.guard, SIGHTLINE_PRESENCE_DISABLED));
  duel.hurt();
  BOOST_TEST(world.run() == "1 guard>thief sight off;1 guard>thief touch;1 guard>thief state 4>3;");
  BOOST_TEST(world.event(0).why == SIGHTLINE_WHY_DISABLED);
  BOOST_TEST(!duel.hears(1));
  world.move(duel.thief, at(5));
  world.run();
  world.ok(sightline_set_presence(world, duel.guard, SIGHTLINE_PRESENCE_ACTIVE));
  BOOST_TEST(world.run(3) == "6 guard>thief sight;6 guard>thief state 3>4;");
  world.ok(sightline_set_presence(world, duel.thief, SIGHTLINE_PRESENCE_ABSENT));
  duel.hurt();
  BOOST_TEST(world.run(3) == "9 guard>thief sight off;9 guard>thief state 4>3;");
  BOOST_TEST(world.event(0).why == SIGHTLINE_WHY_ABSENT);
  BOOST_TEST(!duel.hears(1));
  world.ok(sightline_set_presence(world, duel.thief, SIGHTLINE_PRESENCE_ACTIVE));
  BOOST_TEST(world.run(2) == "12 guard>thief sight;12 guard>thief state 3>4;");
}

BOOST_AUTO_TEST_CASE(a_change_of_side_or_archetype_ends_sight_and_leaves_memory) {
  const TestWorld world(R"(
archetypes:
  guard: {sight: {main: {range: 9, fov: 90}, wide: {range: 9, fov: 360}}}
  boss: {extends: guard, sight: {wide: none, zoom: {range: 90, fov: 9}}})");
  const sightline_actor guard = world.add("guard", "guard", at(0));
  const sightline_actor spy = world.add("spy", nullptr, at(5));
  world.run();
  world.ok(sightline_set_archetype(world, guard, "boss"));
  BOOST_TEST(world.run() == "1 guard>spy sight off;1 guard>spy sight;");
  BOOST_TEST(world.event(0).sight == "wide");
  BOOST_TEST(world.event(0).why == SIGHTLINE_WHY_INACTIVE);
  BOOST_TEST(world.event(1).sight == "zoom");
  world.ok(sightline_set_team(world, spy, "npc"));
  BOOST_TEST(world.run() == "2 guard>spy sight off;2 guard>spy sight off;2 guard>spy state 4>3;");
  world.ok(sightline_set_attitude(world, "npc", "npc", SIGHTLINE_ATTITUDE_HOSTILE));
  BOOST_TEST(world.run() == "3 guard>spy sight;3 guard>spy sight;3 guard>spy state 3>4;");
}

BOOST_AUTO_TEST_CASE(thin_smoke_dims_a_held_sample_across_a_snapshot) {
  const Duel duel(one_sight("fov: 90, gain: 100, interval: 0.5s"));
  const TestWorld& world = duel.world;
  const sightline_volume fog{SIGHTLINE_VOLUME_SMOKE, {2, 0, -1}, {5, 3, 1}};
  const sightline_volume_options thin{.density = 0.25, .thin = true};
  world.ok(sightline_set_volumes_with_options(world, &fog, &thin, 1));
  BOOST_TEST(duel.gain_in_a_tick({9, 0, 0}) == 2.5);
  world.ok(world.restore(world.save()));
  world.run(7);
  BOOST_TEST(world.pair(duel.guard, duel.thief).meter == 20);
  // The sample of tick 5 stands for two ticks more.
  duel.set({});
  world.run(3);
  BOOST_TEST(world.pair(duel.guard, duel.thief).meter == 35);
}

BOOST_AUTO_TEST_CASE(an_eye_leans_with_the_facing_also_after_a_snapshot) {
  const Duel duel(one_sight("fov: 360"));
  const TestWorld& world = duel.world;
  const sightline_body_point eye{9, 1.7, 0};
  world.ok(sightline_define_leaning_stance(world, duel.guard, "peer", &eye, nullptr, 0));
  world.ok(sightline_set_stance(world, duel.guard, "peer"));
  world.ok(world.restore(world.save()));
  BOOST_TEST(duel.sees({29, 0, 0}));
  world.move(duel.guard, at(0, 0, 90));
  BOOST_TEST(!duel.sees({29, 0, 0}));
  BOOST_TEST(duel.sees({0, 0, 29}));
  BOOST_TEST(!duel.sees({0, 0, 29.001}));
}

BOOST_AUTO_TEST_CASE(a_snapshot_keeps_a_clue_and_a_hiding_place) {
  const Duel duel("touch: true, notices_disabled: [friendly]");
  const TestWorld& world = duel.world;
  const sightline_actor ally = world.add("ally", nullptr, at(0, 0.5), "npc");
  world.ok(sightline_set_presence(world, ally, SIGHTLINE_PRESENCE_DISABLED));
  const sightline_volume locker{SIGHTLINE_VOLUME_HIDING, {0.2, 0, -1}, {1, 2, 1}};
  const sightline_volume_options shut{.stops_touch = true};
  world.ok(sightline_set_volumes_with_options(world, &locker, &shut, 1));
  world.move(duel.thief, at(0.5));
  world.run();
  world.ok(world.restore(world.save()));
  world.run();
  BOOST_TEST(world.pair(duel.guard, ally).state == SIGHTLINE_STATE_SUSPICIOUS);
  BOOST_TEST(world.pair(duel.guard, duel.thief).state == SIGHTLINE_STATE_UNKNOWN);
}

BOOST_AUTO_TEST_CASE(options_that_do_not_fit_a_volume_are_refused) {
  const Duel duel("");
  const sightline_volume smoke{SIGHTLINE_VOLUME_SMOKE};
  for (const sightline_volume_options& options : {sightline_volume_options{.density = 1},
                                                  {.density = -1, .thin = true},
                                                  {.density = NAN, .thin = true},
                                                  {.stops_touch = true}}) {
    BOOST_TEST(sightline_set_volumes_with_options(duel.world, &smoke, &options, 1) ==
               SIGHTLINE_BAD_ARGUMENT);
  }
  BOOST_TEST(sightline_define_leaning_stance(duel.world, duel.guard, "peer", nullptr, nullptr, 0) ==
             SIGHTLINE_BAD_ARGUMENT);
}

BOOST_AUTO_TEST_CASE(bad_conditions_are_refused_and_change_nothing) {
  const Duel duel("");
  const TestWorld& world = duel.world;
  const sightline_actor guard = duel.guard;
  const std::string before = world.save();
  const std::array<sightline_volume, 4> volumes{
      {{4}, {SIGHTLINE_VOLUME_SMOKE, {0, 1, 0}}, {.factor = 1.1}, {.reveal = -1}}};
  const sightline_pose pose{};
  sightline_actor clue = SIGHTLINE_NOBODY;
  for (const sightline_status status :
       {sightline_set_head(world, guard, NAN), sightline_set_light(world, guard, -0.1),
        sightline_set_stance(world, guard, "crouch"), sightline_set_stance(world, guard, nullptr),
        sightline_define_stance(world, guard, "stand", 1, nullptr, 0),
        sightline_define_stance(world, guard, "crouch", 1, nullptr, 1),
        sightline_set_volumes(world, nullptr, 1), sightline_set_presence(world, guard, 3),
        sightline_set_team(world, guard, ""), sightline_set_attitude(world, "a", "b", -1),
        sightline_set_attitude(world, "a", nullptr, 0), sightline_set_archetype(world, guard, "x"),
        sightline_set_archetype(world, duel.thief, "guard"),
        sightline_add_clue(world, "clue", 0, nullptr, nullptr, &pose, &clue)}) {
    BOOST_TEST(status == SIGHTLINE_BAD_ARGUMENT);
  }
  for (const sightline_volume& volume : volumes) {
    BOOST_TEST(sightline_set_volumes(world, &volume, 1) == SIGHTLINE_BAD_ARGUMENT);
  }
  BOOST_TEST(sightline_set_light(world, 99, 1) == SIGHTLINE_UNKNOWN_ACTOR);
  BOOST_TEST((world.save() == before));
}
