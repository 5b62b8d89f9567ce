// NPCs that act, as a game meets them.
#include "sightline/behavior.h"

#include <fmt/format.h>

#include <array>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <set>

#include "harness/platform/files.hpp"
#include "runtime/capi/allocations.hpp"
#include "runtime/capi/test_world.hpp"
#include "runtime/core/random.hpp"
#include "runtime/core/units.hpp"

using namespace sightline;

namespace {

constexpr const char* acting_policy = R"(
tick_rate: 10
archetypes:
  guard:
    sight: {main: {range: 8, fov: 140}}
    hearing: {range: 12}
    memory: {suspicious: 2s, lost: 2s}
    behavior:
      graph: guard
      actions: sword
      reactions: pain
      roles: {}
      triggers: [{when: {health_below: 0.5}, effects: {become: coward, add_world_tags: rout}}]
  coward:
    extends: guard
    behavior: {graph: runaway, triggers: []}
behavior:
  roles: {attackers: 1, flankers: 1}
  graphs:
    guard:
      start: patrol
      transitions:
        - {when: {aware: detected}, to: fight}
        - {when: {aware: suspicious}, to: hunt}
        - {when: {custom: in_the_mood}, to: dance}
        - {to: patrol}
      modes:
        patrol: {tasks: patrol}
        dance: {tasks: {do: custom, name: dance, speed: 1}}
        hunt: {graph: hunt}
        fight: {tasks: fight}
    hunt:
      start: look
      modes:
        look: {tasks: {do: watch, pause: 0.3s}, transitions: [{after: succeeded, to: search}]}
        search: {tasks: {do: search, pause: 0.3s}}
    runaway:
      start: run
      modes: {run: {tasks: {do: flee, distance: 3}, transitions: [{after: [succeeded, failed], to: run}]}}
  action_sets:
    sword:
      jitter: 0.2
      actions:
        cut: {duration: 0.4s, stamina: 0.2, cooldown: 0.2s, strike: {reach: 4}, scorers: [zeal]}
        stab: {duration: 0.3s, follows: cut, recovery: 0.2s, when: {tags: {none: merry}}}
    pain:
      actions: {flinch: {reacts_to: [hit, parried], duration: 0.2s}}
)";

bool in_the_mood(void* /*game*/, const sightline_context* context) {
  return sightline_knows_tag(context, SIGHTLINE_TAGS_OF_SELF, "merry") &&
         !sightline_knows_tag(context, SIGHTLINE_TAGS_OF_WORLD, "rout");
}

struct Company {
  // Guards of the release passed through each other.
  static std::string with_collides(const std::string& stated) {
    std::string policy = acting_policy;
    return policy.insert(policy.find("roles: {}"), "movement: {collides: " + stated + "}\n      ");
  }

  explicit Company(const std::string& policy = acting_policy) : world(policy) {
    const auto score = [](void* game, const sightline_context* context, const char* /*action*/) {
      static_cast<Company*>(game)->scored = *context;
      return static_cast<Company*>(game)->zeal;
    };
    // Heads along +Z for three ticks, counted in its memory.
    const auto dance = [](void* game, const sightline_context* context, sightline_task_call* call) {
      auto& company = *static_cast<Company*>(game);
      company.reentry = sightline_enlist(company.world, context->actor, nullptr);
      company.cancellations += call->cancelled ? 1 : 0;
      call->goes = true;
      call->go_to = {context->pose.feet.x, 0, company.floor};
      return sightline_task_status{++call->memory[0] < 3 ? SIGHTLINE_TASK_RUNNING
                                                         : SIGHTLINE_TASK_SUCCEEDED};
    };
    const std::array<sightline_extension, 3> extensions{{{"in_the_mood", nullptr, in_the_mood},
                                                         {"zeal", this, nullptr, score},
                                                         {"dance", this, nullptr, nullptr, dance}}};
    world.ok(sightline_start_behavior(world, extensions.data(), extensions.size()));
    const sightline_part tough{.health = 1000};
    world.ok(sightline_enlist(world, hero, &tough));
    world.ok(sightline_enlist(world, guard, nullptr));
  }
  Company(const Company&) = delete;
  Company& operator=(const Company&) = delete;

  sightline_conduct conduct(sightline_actor actor) const {
    sightline_conduct result;
    world.ok(sightline_get_conduct(world, actor, &result, sizeof result));
    return result;
  }
  sightline_behavior_event event(std::size_t index) const {
    sightline_behavior_event result;
    world.ok(sightline_get_behavior_event(world, index, &result, sizeof result));
    return result;
  }
  sightline_behavior_event first(sightline_behavior_event_kind kind) const {
    for (std::size_t index = 0; index < sightline_behavior_event_count(world); ++index) {
      if (event(index).kind == kind) return event(index);
    }
    return {};
  }

  // Guards come and go, and the hero fights them. It depends only on the tick and the world.
  void brawl(std::uint64_t seed) const {
    Random dice(seed << 20 | sightline_next_tick(world));
    const auto spot = [&] { return static_cast<double>(dice.between(-9, 9)); };
    const std::string name = std::to_string(dice.between(1, 4));
    const sightline_actor one = sightline_find_actor(world, name.c_str());
    if (one == SIGHTLINE_NOBODY) {
      const std::array<sightline_vec3, 2> round{{{spot(), 0, spot()}, {spot(), 0, spot()}}};
      const sightline_part part{.group = "watch", .patrol = round.data(), .patrol_count = 2};
      return world.ok(sightline_enlist(world, world.add(name, "guard", at(round[1].x)), &part));
    }
    const std::int64_t soon = sightline_next_tick_time(world) + dice.between(0, 300) * millisecond;
    const std::int64_t roll = dice.between(0, 29);
    if (roll < 2) world.move(hero, {{roll == 0 ? spot() : 90, 0, spot()}, 20 * spot(), 0});
    if (roll == 2) world.ok(sightline_cue_hit(world, soon, hero, one, 30));
    if (roll == 3) world.ok(sightline_cue_parry(world, soon, hero, one));
    if (roll == 4) world.ok(sightline_cue_action(world, soon, hero, "cut"));
    if (roll == 5) world.ok(sightline_cue_tag(world, soon, one, "merry", dice.one_in(2)));
    if (roll == 6) world.ok(sightline_cue_tag(world, soon, SIGHTLINE_NOBODY, "rout", false));
    if (roll == 7) world.ok(sightline_cue_threat(world, soon, one, 0.7));
    if (roll == 8) world.ok(sightline_cue_sets(world, soon, one, "sword", "pain"));
    if (roll == 9) world.ok(sightline_report_noise(world, soon, hero, 9, nullptr));
    if (roll == 10) world.ok(sightline_remove_actor(world, one));
  }

  std::string run_tick() const {
    std::string text = world.run();
    for (std::size_t index = 0; index < sightline_behavior_event_count(world); ++index) {
      const sightline_behavior_event it = event(index);
      text += fmt::format("{} {} {} {} {} {} {};", it.kind, it.actor, it.target,
                          it.name ? it.name : "", it.factors.score, it.health, it.at.x);
    }
    return text;
  }

  TestWorld world;
  sightline_actor guard = world.add("guard", "guard", at(0));
  sightline_actor hero = world.add("hero", nullptr, at(-50));
  double zeal = 5;
  double floor = 9;
  int cancellations = 0;
  sightline_context scored{};
  sightline_status reentry = SIGHTLINE_OK;
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(a_games_condition_starts_its_task_which_moves_the_npc, Company) {
  world.run();
  BOOST_TEST(conduct(guard).mode.names[0] == "patrol");
  BOOST_TEST((conduct(guard).driven && !conduct(hero).driven));
  world.ok(sightline_cue_tag(world, 0, guard, "merry", true));
  world.run();
  BOOST_TEST(first(SIGHTLINE_BEHAVIOR_TAG).name == "merry");
  BOOST_TEST(first(SIGHTLINE_BEHAVIOR_MODE).to_mode.names[0] == "dance");
  BOOST_TEST(first(SIGHTLINE_BEHAVIOR_TRAVEL).goal.z == 9);
  BOOST_TEST(reentry == SIGHTLINE_WRONG_TIME);
  world.move(guard, at(0, 1));
  world.run(9);
  BOOST_TEST(conduct(guard).pose.feet.z == 1.2);  // Two of its three steps follow the push.
  BOOST_TEST(cancellations == 0);
}

BOOST_FIXTURE_TEST_CASE(a_patrol_stops_wait_and_facing_outlast_a_snapshot, Company) {
  std::array<sightline_patrol_stop, 2> stops{
      {{{3, 0, 0}, 2 * SIGHTLINE_SECOND, 90, true, true}, {.at = {9, 0, 0}}}};
  world.ok(sightline_set_patrol(world, guard, stops.data(), stops.size()));
  const Company restored;
  restored.world.ok(restored.world.restore(world.save()));
  restored.world.run(30);  // Ten steps, and twenty ticks of waiting.
  BOOST_TEST(restored.conduct(guard).pose.feet.x == 3);
  BOOST_TEST(restored.conduct(guard).pose.facing == 90);
  restored.world.run();
  BOOST_TEST(restored.conduct(guard).pose.feet.x == 3.3);
  stops[0].wait_ns = -1;
  BOOST_TEST(sightline_set_patrol(world, guard, stops.data(), 1) == SIGHTLINE_BAD_ARGUMENT);
}

BOOST_FIXTURE_TEST_CASE(a_task_that_asks_for_no_place_is_cancelled, Company) {
  floor = NAN;
  world.ok(sightline_cue_tag(world, 0, guard, "merry", true));
  world.run(5);
  BOOST_TEST(cancellations == 1);
  BOOST_TEST(conduct(guard).pose.feet.z == 0);
}

BOOST_AUTO_TEST_CASE(a_games_scorer_knows_what_the_npc_knows_and_sways_its_choice) {
  for (const auto& [zeal, action] : {std::pair(5.0, "cut"), {1e300, "cut"}, {NAN, "stab"}}) {
    Company company;
    company.zeal = zeal;
    company.world.move(company.hero, at(3, 4));
    while (company.conduct(company.guard).action == nullptr) company.world.run();
    const sightline_behavior_event start = company.first(SIGHTLINE_BEHAVIOR_ACTION_STARTED);
    BOOST_TEST(start.name == action);
    BOOST_TEST(start.target == company.hero);
    BOOST_TEST(start.factors.runtime == (zeal > 0 ? std::min(zeal, 1e6) : 1));
    BOOST_TEST((company.scored.target == company.hero && company.scored.last_known.z == 4));
    BOOST_TEST(company.conduct(company.guard).role == SIGHTLINE_ROLE_ATTACKER);
  }
}

BOOST_FIXTURE_TEST_CASE(a_cued_hit_costs_health_is_sensed_and_may_change_the_archetype, Company) {
  world.ok(sightline_cue_hit(world, 100 * millisecond, hero, guard, 60));
  world.run(2);
  BOOST_TEST(first(SIGHTLINE_BEHAVIOR_HIT).health == 40);
  BOOST_TEST(first(SIGHTLINE_BEHAVIOR_ARCHETYPE).name == "coward");
  BOOST_TEST(world.run().starts_with("2 guard>hero damage;"));
  BOOST_TEST(conduct(guard).action == "flinch");
}

BOOST_AUTO_TEST_CASE(behaviour_goes_on_the_same_from_a_snapshot_of_any_tick) {
  std::set<sightline_behavior_event_kind> kinds;
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    const Company unbroken;
    const Company restored;
    for (int tick = 0; tick < 300; ++tick) {
      unbroken.brawl(seed);
      restored.brawl(seed);
      restored.world.ok(restored.world.restore(restored.world.save()));
      BOOST_TEST_REQUIRE(unbroken.run_tick() == restored.run_tick());
      BOOST_TEST_REQUIRE((unbroken.world.save() == restored.world.save()));
      for (std::size_t index = 0; index < sightline_behavior_event_count(unbroken.world); ++index) {
        kinds.insert(unbroken.event(index).kind);
      }
    }
  }
  BOOST_TEST(kinds.size() == 8U);
}

// Never replace this file: the release f251407 saved it, from this brawl, and it stands for the
// save games that players already have. One guard is attacking, one flinches as it runs, and three
// search.
BOOST_AUTO_TEST_CASE(a_released_snapshot_of_behaviour_goes_on_as_an_unbroken_run_does) {
  constexpr int saved_before_tick = 269;
  const Company unbroken(Company::with_collides("false"));
  for (int tick = 0; tick < saved_before_tick; ++tick) {
    unbroken.brawl(1);
    unbroken.run_tick();
  }
  unbroken.brawl(1);

  const std::string released =
      read_file(SIGHTLINE_SOURCE_DIR "/tests/runtime/capi/version2_behavior.snapshot", million);
  // The release told a stated `true` from the default, and nothing else.
  BOOST_TEST(Company().world.restore(released) == SIGHTLINE_OK);
  BOOST_TEST(Company(Company::with_collides("true")).world.restore(released) == SIGHTLINE_MISMATCH);
  const Company restored(Company::with_collides("false"));
  restored.world.ok(restored.world.restore(released));
  BOOST_TEST(sightline_next_tick(restored.world) == saved_before_tick);
  BOOST_TEST(restored.conduct(sightline_find_actor(restored.world, "3")).action == "flinch");
  std::size_t behavior_events = 0;
  for (int tick = 0; tick < 100; ++tick) {
    BOOST_TEST_REQUIRE(unbroken.run_tick() == restored.run_tick());
    BOOST_TEST_REQUIRE(unbroken.world.events_in_full() == restored.world.events_in_full());
    behavior_events += sightline_behavior_event_count(restored.world);
    unbroken.brawl(1);
    restored.brawl(1);
  }
  BOOST_TEST(behavior_events > 0U);
  BOOST_TEST((unbroken.world.save() == restored.world.save()));
}

BOOST_FIXTURE_TEST_CASE(a_damaged_snapshot_of_behaviour_is_refused_or_harmless, Company) {
  for (int tick = 0; tick < 40; ++tick) {
    brawl(2);
    world.run();
  }
  for (const std::int64_t time : {std::int64_t{0}, 9 * SIGHTLINE_SECOND}) {
    world.ok(sightline_cue_hit(world, time, hero, guard, 1));
  }
  world.run(2);
  const std::set<std::string> causes = causes_of_refusal(world, {2});
  BOOST_TEST(causes.contains("the snapshot is damaged: a mode is in the wrong graph"));
  BOOST_TEST(causes.contains("the snapshot is of a policy with other behaviour"));
}

BOOST_FIXTURE_TEST_CASE(a_snapshot_of_behaviour_needs_a_world_that_has_started_it, Company) {
  const TestWorld idle(acting_policy);
  BOOST_TEST(idle.restore(world.save()) == SIGHTLINE_MISMATCH);
  const sightline_actor newcomer = idle.add("guard", "guard", at(0));
  BOOST_TEST(sightline_enlist(idle, newcomer, nullptr) == SIGHTLINE_WRONG_TIME);
  world.ok(world.restore(idle.save()));
  world.ok(sightline_enlist(world, newcomer, nullptr));
}

BOOST_AUTO_TEST_CASE(a_snapshot_is_bound_to_the_values_of_its_behaviour) {
  const auto started = [](const std::string& keys) {
    TestWorld world("archetypes: {guard: {behavior: {" + keys + "}}}");
    world.ok(sightline_start_behavior(world, nullptr, 0));
    return world;
  };
  const std::string saved = started("tags: [a], movement: {speed: 2}").save();
  BOOST_TEST(started("movement: {speed: 200cm/s}, health: 100, tags: a").restore(saved) == 0);
  BOOST_TEST(started("tags: [a], movement: {speed: 3}").restore(saved) == SIGHTLINE_MISMATCH);
  BOOST_TEST(started("tags: [b], movement: {speed: 2}").restore(saved) == SIGHTLINE_MISMATCH);
}

BOOST_FIXTURE_TEST_CASE(a_steady_fight_allocates_nothing, Company) {
  const auto fight = [&] {
    for (int tick = 0; tick < 150; ++tick) {
      world.move(hero, at(tick < 60 ? 3 : 90));
      if (tick == 0) world.ok(sightline_cue_hit(world, 0, hero, guard, 0));
      world.advance_to_next_tick();
      world.ok(sightline_run_tick(world));
    }
  };
  fight();
  fight();
  const std::int64_t health = conduct(hero).health;
  const std::int64_t warm = allocations.made;
  fight();
  const std::int64_t steady = allocations.made - warm;
  BOOST_TEST(steady == 0);
  BOOST_TEST(conduct(hero).health < health);
}

BOOST_FIXTURE_TEST_CASE(bad_directions_are_refused_and_change_nothing, Company) {
  const sightline_actor extra = world.add("extra", nullptr, at(9));
  const std::string before = world.save();
  const char* const unheard_of = "glum";
  const std::array<sightline_part, 3> parts{
      {{.health = -1}, {.tags = &unheard_of, .tag_count = 1}, {.patrol_count = 1}}};
  for (const sightline_part& part : parts) {
    BOOST_TEST(sightline_enlist(world, extra, &part) == SIGHTLINE_BAD_ARGUMENT);
  }
  for (const sightline_status status :
       {sightline_enlist(world, guard, nullptr), sightline_cue_hit(world, 0, hero, extra, 1),
        sightline_cue_hit(world, 0, hero, hero, 1), sightline_cue_hit(world, 0, hero, guard, -1),
        sightline_cue_parry(world, -1, hero, guard), sightline_cue_action(world, 0, hero, "jig"),
        sightline_cue_tag(world, 0, guard, nullptr, true), sightline_cue_threat(world, 0, guard, 2),
        sightline_cue_sets(world, 0, guard, "axe", nullptr),
        sightline_start_behavior(TestWorld("archetypes: {guard: {}}"), nullptr, 0)}) {
    BOOST_TEST(status == SIGHTLINE_BAD_ARGUMENT);
  }
  BOOST_TEST(sightline_start_behavior(world, nullptr, 0) == SIGHTLINE_WRONG_TIME);
  BOOST_TEST((world.save() == before));

  const TestWorld unprepared(acting_policy);
  BOOST_TEST(sightline_start_behavior(unprepared, nullptr, 0) == SIGHTLINE_BAD_ARGUMENT);
  BOOST_TEST(std::string(sightline_last_error(unprepared)).find("'in_the_mood'") !=
             std::string::npos);
}
