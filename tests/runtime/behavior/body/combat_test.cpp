#include <boost/test/unit_test.hpp>

#include "runtime/behavior/body/groups.hpp"
#include "runtime/behavior/body/melee.hpp"
#include "runtime/behavior/body/roles.hpp"
#include "runtime/behavior/body/threat.hpp"
#include "runtime/core/random.hpp"
#include "support/mset_writer.hpp"

namespace sightline {
namespace {

// Takes and gives the roles by their first letters: "aafw".
std::string roles_after(std::string roles, const std::vector<std::int64_t>& distances,
                        std::int64_t tick) {
  constexpr std::string_view letters = "nafw";
  std::vector<RoleClaim> claims;
  claims.reserve(roles.size());
  for (ActorId actor = 0; actor < roles.size(); ++actor) {
    claims.push_back({actor,
                      {distances[actor] * thousand},
                      static_cast<CombatRole>(letters.find(roles[actor]))});
  }
  assign_roles({}, claims, {{}, {tick}});
  for (std::size_t at = 0; at < claims.size(); ++at) roles[at] = word(claims[at].role).front();
  return roles;
}

// The first tick of the action on which a body that stands still is hit, or -1.
std::int64_t first_hit(const StrikeSettings& strike, Point feet, TickRate rate = {}) {
  for (Ticks tick; tick.count <= rate.per_second; tick += Ticks{1}) {
    if (sweep_hits(strike, tick, rate, {}, {}, {feet, feet, {300'000}, {1'700'000}})) {
      return tick.count;
    }
  }
  return -1;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(combat)

BOOST_AUTO_TEST_CASE(the_nearest_attack_and_a_holder_has_a_start) {
  BOOST_TEST(roles_after("nnnnnn", {9, 8, 7, 6, 5, 4}, 3) == "wffaaa");
  BOOST_TEST(roles_after("nnnnnn", {5, 5, 5, 5, 5, 5}, 0) == "aaaffw");
  BOOST_TEST(roles_after("aaaffw", {3, 3, 4, 4, 4, 3}, 20) == "aaaffw");
  BOOST_TEST(roles_after("aaaffw", {3, 3, 6, 4, 4, 3}, 20) == "aawffa");
}

BOOST_AUTO_TEST_CASE(between_reassignments_newcomers_take_only_free_places) {
  BOOST_TEST(roles_after("aaaffw", {9, 9, 9, 9, 9, 1}, 19) == "aaaffw");
  BOOST_TEST(roles_after("aafwnnn", {9, 9, 9, 1, 4, 3, 2}, 19) == "aafwwfa");
}

BOOST_AUTO_TEST_CASE(threat_rises_within_the_angle_and_decays_outside) {
  const TickRate rate{30};
  ThreatState threat;
  const auto run = [&](int ticks, const std::optional<Pose>& target) {
    for (; ticks > 0; --ticks) step_threat({}, threat, target, spot(3, 0, -3), rate);
    return threat_level(threat, rate).count;
  };
  BOOST_TEST(run(5, Pose{{}, {1}, {}}) == 0);
  run(17, Pose{});
  BOOST_TEST(!is_threatened({}, threat_level(threat, rate)));
  run(1, Pose{});
  BOOST_TEST(is_threatened({}, threat_level(threat, rate)));
  BOOST_TEST(run(60, Pose{}) == billion);
  BOOST_TEST(run(30, std::nullopt) == billion / 2);
  add_threat(threat, {-billion}, rate);
  BOOST_TEST(threat.scaled == 0);
}

BOOST_AUTO_TEST_CASE(a_blade_has_the_same_reach_at_every_tick_rate) {
  for (const std::int64_t per_second : {1, 5, 20, 240, 1000}) {
    BOOST_TEST(first_hit({}, spot(2.4, 0, 0), {per_second}) >= 0);
    BOOST_TEST(first_hit({}, spot(2.401, 0, 0), {per_second}) == -1);
    BOOST_TEST(first_hit({}, spot(-1, 0, 0), {per_second}) == -1);
  }
  // At 1.5 m the body starts asin(0.4 / 1.5) = 15.5 degrees off: 74.2 ms into 120 degrees in 200.
  BOOST_TEST(first_hit({}, spot(1.5, 0, 0), {1000}) == 75);
  BOOST_TEST(first_hit({.from = milliseconds(200)}, spot(1.5, 0, 0)) == 4);
}

BOOST_AUTO_TEST_CASE(shapes_differ_inside_the_tip_and_above_it) {
  const StrikeSettings ball{.shape = BladeShape::sphere};
  const StrikeSettings upright{.shape = BladeShape::capsule};
  BOOST_TEST(first_hit({}, spot(1, 0, 0)) > 0);
  BOOST_TEST(first_hit(ball, spot(1.599, 0, 0)) == -1);
  BOOST_TEST(first_hit(ball, spot(2, 1.6, 0)) == 2);
  BOOST_TEST(first_hit(ball, spot(2, 1.601, 0)) == -1);
  BOOST_TEST(first_hit(upright, spot(2, 2.1, 0)) == 2);
  BOOST_TEST(first_hit(upright, spot(2, 2.101, 0)) == -1);
  const StrikeSettings stab{.start_angle = {}, .end_angle = {}, .thrust = metres(4)};
  BOOST_TEST(first_hit(stab, spot(5, 0, 0)) == 3);
  BOOST_TEST(strike_reach(stab).count == 6'100'000);
}

BOOST_AUTO_TEST_CASE(a_runner_or_a_turn_cannot_slip_between_ticks) {
  const StrikeSettings held{.start_angle = {}, .end_angle = {}};
  const StruckBody runner{spot(1, 0, -5), spot(1, 0, 5), {300'000}, metres(2)};
  BOOST_TEST(sweep_hits(held, {1}, {}, {}, {}, runner));
  BOOST_TEST(!sweep_hits(held, {0}, {}, {}, {}, runner));
  BOOST_TEST(!sweep_hits(held, {5}, {}, {}, {}, runner));
  const StruckBody still{spot(1, 0, 0), spot(1, 0, 0), {300'000}, metres(2)};
  BOOST_TEST(sweep_hits(held, {1}, {}, {{}, {280'000}, {}}, {{}, {80'000}, {}}, still));
  BOOST_TEST(!sweep_hits(held, {1}, {}, {{}, {260'000}, {}}, {{}, {100'000}, {}}, still));
}

BOOST_AUTO_TEST_CASE(each_victim_is_hit_once_in_an_interval) {
  HitLog log;
  BOOST_TEST(admit_hit({}, log, 1, {{}, {0}}));
  BOOST_TEST(!admit_hit({}, log, 1, {{}, {19}}));
  BOOST_TEST(admit_hit({}, log, 2, {{}, {19}}));
  BOOST_TEST(admit_hit({}, log, 1, {{}, {20}}));
}

BOOST_AUTO_TEST_CASE(the_group_index_agrees_with_a_plain_search) {
  Random random(7);
  const auto anywhere = [&] {
    return Point{random.between(-60, 60) * million, 0, random.between(-60, 60) * million};
  };
  GroupIndex index;
  std::vector<Point> feet;
  for (ActorId actor = 0; actor < 300; ++actor) {
    index.add(actor, actor % 2, feet.emplace_back(anywhere()));
  }
  index.add(300, 3, spot(1, 0, 1));
  index.add(301, 3, spot(2, 3, -1));
  index.build();
  for (ActorId asker = 0; asker < 100; asker += 2) {
    const Micrometres radius = metres(random.between(0, 40));
    std::int64_t around = 0;
    for (ActorId other = 0; other < 300; other += 2) {
      const Int128 squared = squared_length(feet[other] - feet[asker]);
      around += squared <= Int128{radius.count} * radius.count ? 1 : 0;
    }
    std::int64_t visited = 0;
    index.visit_near(0, feet[asker], radius, [&](const GroupIndex::Member&) { ++visited; });
    BOOST_TEST(visited == around);
  }
  BOOST_TEST(index.count(1) == 150);
  BOOST_TEST((index.centroid(3) == spot(1.5, 1.5, 0)));
  BOOST_TEST(!index.centroid(2));
}

BOOST_AUTO_TEST_CASE(a_herd_keeps_its_direction_until_it_has_calmed) {
  FleeState herd;
  const auto flee = [&](Point danger, std::int64_t tick) {
    return flee_direction(herd, {}, danger, seconds(1), {{}, {tick}}).count;
  };
  BOOST_TEST(flee(spot(0, 0, -5), 0) == 90'000);
  BOOST_TEST(flee(spot(5, 0, 0), 20) == 90'000);
  BOOST_TEST(flee(spot(5, 0, 0), 41) == 180'000);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace sightline
