#include "runtime/world/agents/behavior_system.hpp"

#include <boost/test/unit_test.hpp>
#include <set>

#include "harness/scenario/play/replay.hpp"
#include "support/scenario_text.hpp"

namespace sightline {
namespace {

template <class Change>
Scenario with_registry(const std::string& yaml, const Change& change) {
  Scenario scenario = scenario_from_text(yaml);
  const auto script = std::make_shared<BehaviorScript>(*scenario.behavior);
  change(script->registry);
  scenario.behavior = script;
  return scenario;
}

// The hero is 3 m off and 45 degrees to the right. The ogre has 0.75 of its health.
constexpr const char* ogre_duel = R"(
policy:
  archetypes:
    ogre:
      sight: {main: {range: 20, fov: 360}}
      behavior:
        actions: club
        aggression: 3
        movement: {speed: 0, turn_rate: 0}
        triggers: [{when: {}, effects: {add_threat: 1}}]
  behavior:
    action_sets:
      club:
        actions:
          brace: {weight: 0.1, defensive: true}
          finish: {only_follows: true, follows: smash}
          gloat: {when: {target_tags: {any: down}}}
          leap: {distance: [5, 6, 8, 9]}
          smash:
            weight: 2
            distance: [0, 0, 2, 4]
            angle: [0, 0, 30, 90]
            health: [0, 0, 0.5, 1]
            target_health: [0, 1, 1, 1]
            scorers: mood
            cooldown: 5s
            strike: {damage: 0}
duration: 1s
actors:
  hero: {at: [3, 0], facing: 180}
  ogre: {archetype: ogre, at: [0, 0], facing: -45}
behavior:
  stand_ins: {mood: {score: 4}}
  cues: [{t: 0, actor: hero, hits: ogre, damage: 25}]
)";

}  // namespace

BOOST_AUTO_TEST_CASE(a_choice_keeps_each_factor_and_each_reason) {
  const Scenario scenario = scenario_from_text(ogre_duel);
  Replay replay(scenario);
  replay.next_tick();
  const Decisions& record = replay.behavior_system()->decisions();
  BOOST_TEST_REQUIRE(record.choices.size() == 1U);
  BOOST_TEST(record.choices[0].chosen == "smash");
  const auto candidates = record.candidates_of(record.choices[0]);
  BOOST_TEST(candidates[0].factors.score.count == 200'000'000);
  BOOST_TEST(word(candidates[1].reject_reason) == "no_combo");
  BOOST_TEST(word(candidates[2].reject_reason) == "condition");
  BOOST_TEST(word(candidates[3].reject_reason) == "zero_score");
  const Factors& smash = candidates[4].factors;
  BOOST_TEST(smash.distance.count == 500'000'000);
  BOOST_TEST(smash.angle.count == 750'000'000);
  BOOST_TEST(smash.health.count == 500'000'000);
  BOOST_TEST(smash.runtime.count == 12 * billion);
  BOOST_TEST(smash.score.count == 4'500'000'000);

  while (replay.next_tick()) {
    BOOST_TEST(record.choices.size() == (replay.tick().count == 20 ? 1U : 0U));
  }
  BOOST_TEST(record.choices[0].chosen == "finish");
  BOOST_TEST(record.candidates[1].factors.chain.count == 1'500'000'000);
  BOOST_TEST(word(record.candidates[4].reject_reason) == "cooldown");
}

BOOST_AUTO_TEST_CASE(jitter_is_fixed_within_a_window_and_differs_between_actors) {
  const Scenario scenario = scenario_from_text(R"(
policy:
  archetypes: {bird: {behavior: {actions: calls}}}
  behavior:
    action_sets:
      calls:
        interval: 0
        jitter: 0.1
        actions: {chirp: {needs_sight: false, duration: 0, novelty_cost: 0}}
duration: 9.95s
behavior: {}
actors: {a: {archetype: bird, at: [0, 0]}, b: {archetype: bird, at: [0, 0]}}
)");
  std::set<std::int64_t> draws;
  for (Replay replay(scenario); replay.next_tick();) {
    for (const Candidate& chirp : replay.behavior_system()->decisions().candidates) {
      BOOST_TEST(std::abs(chirp.factors.jitter.count - billion) <= billion / 10);
      draws.insert(chirp.factors.jitter.count);
    }
    BOOST_TEST(std::ssize(draws) == 2 * (replay.tick().count / 20 + 1));
  }
}

BOOST_AUTO_TEST_CASE(a_games_task_moves_the_body_keeps_its_memory_and_is_cancelled_once) {
  std::vector<std::int64_t> cancelled_after;
  const Scenario scenario = with_registry(
      R"(
policy:
  archetypes: {dog: {behavior: {graph: dog, movement: {speed: 2}}}}
  behavior:
    graphs:
      dog:
        start: fetch
        modes:
          fetch:
            tasks: {do: custom, name: fetch}
            transitions: [{when: {custom: far_out}, to: sit}]
          sit: {}
duration: 3s
actors: {dog: {archetype: dog, at: [0, 0]}}
behavior: {stand_ins: {fetch: {status: failed}, far_out: {holds: false}}}
)",
      [&](BehaviorRegistry& registry) {
        registry.conditions["far_out"] = [](const DecisionContext& context) {
          return context.pose.feet.x >= metres(2).count && context.speed.count == 2000;
        };
        registry.tasks["fetch"] = [&](const DecisionContext& /*context*/, TaskCall& call) {
          if (call.cancelled) cancelled_after.push_back(call.memory[0]);
          ++call.memory[0];
          call.go_to = Point{metres(10).count, 0, 0};
          return TaskStatus::running;
        };
      });
  Replay replay(scenario);
  while (replay.next_tick()) {
    BOOST_TEST(replay.behavior_system()->mode(0).text() ==
               (replay.tick().count < 20 ? "fetch" : "sit"));
  }
  BOOST_TEST(replay.behavior_system()->pose(0).feet.x == metres(2).count);
  BOOST_TEST(cancelled_after == std::vector<std::int64_t>{20});
}

BOOST_AUTO_TEST_CASE(a_name_that_nobody_registered_is_refused_before_the_first_tick) {
  const Scenario scenario =
      with_registry(ogre_duel, [](BehaviorRegistry& registry) { registry.scorers.clear(); });
  BOOST_CHECK_EXCEPTION(Replay{scenario}, InputError,
                        [](const InputError& error) { return error.place().line == 25; });
}

BOOST_AUTO_TEST_CASE(a_slow_sight_shows_nothing_of_its_target_between_samples) {
  std::set<std::int64_t> facings;
  const Scenario scenario = with_registry(
      R"(
policy:
  archetypes:
    guard:
      sight: {main: {range: 20, fov: 360, interval: 1s}}
      behavior: {triggers: [{when: {custom: spy}, effects: {}}]}
duration: 1.95s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief: {at: [5, 0], path: [{t: 2s, facing: 200}]}
behavior: {stand_ins: {spy: {holds: false}}}
)",
      [&](BehaviorRegistry& registry) {
        registry.conditions["spy"] = [&](const DecisionContext& context) {
          return facings.insert(context.knows.observed->pose.facing.count).second;
        };
      });
  for (Replay replay(scenario); replay.next_tick();) {
  }
  BOOST_TEST((facings == std::set<std::int64_t>{0, 100'000}));
}

BOOST_AUTO_TEST_CASE(a_copy_of_the_state_goes_on_as_the_original_does) {
  const Scenario scenario = scenario_from_text(R"(
policy:
  archetypes:
    orc:
      sight: {main: {range: 30, fov: 200}}
      behavior: {actions: axe, reactions: pain, roles: {}, health: 40}
    elf:
      team: wood
      sight: {main: {range: 30, fov: 360, interval: 0.2s}}
      behavior: {actions: axe, health: 200}
  behavior:
    roles: {attackers: 1, flankers: 1}
    action_sets:
      axe:
        jitter: 0.5
        actions:
          chop: {distance: [0, 0, 4, 4], stamina: 0.3, strike: {reach: 4}}
          hack: {distance: [0, 0, 4, 4], follows: chop, recovery: 0.5s, strike: {reach: 4}}
      pain: {actions: {reel: {reacts_to: hit, duration: 0.3s, task: {do: flee, distance: 1}}}}
duration: 12s
behavior: {}
actors:
  a: {archetype: orc, at: [0, 0]}
  b: {archetype: orc, at: [0, 1]}
  c: {archetype: orc, at: [0, -3]}
  elf: {archetype: elf, at: [12, 0]}
)");
  Replay replay(scenario);
  Workers workers;
  replay.next_tick();
  std::int64_t hits = 0;
  while (replay.tick() < scenario.last_tick()) {
    Simulation simulation(scenario.policy, scenario.level);
    simulation.resume(replay.simulation().state(), replay.simulation().observers());
    BehaviorSystem copy(simulation, {});
    copy.resume(replay.behavior_system()->state());
    for (ActorId actor = 0; actor < 4; ++actor) simulation.set_pose(actor, copy.pose(actor));
    simulation.step(TickRate::instant(simulation.next_tick()), workers);
    copy.step();

    replay.next_tick();
    const BehaviorSystem& original = *replay.behavior_system();
    BOOST_TEST(copy.events().size() == original.events().size());
    for (ActorId actor = 0; actor < 4; ++actor) {
      BOOST_TEST((copy.pose(actor) == original.pose(actor)));
      BOOST_TEST(copy.health(actor) == original.health(actor));
      BOOST_TEST(copy.action(actor) == original.action(actor));
    }
    for (const BehaviorEvent& event : copy.events()) {
      hits += std::holds_alternative<HitLanded>(event.what) ? 1 : 0;
    }
  }
  BOOST_TEST(hits > 5);
}

}  // namespace sightline
