// Snapshots and memory, in a world where everything that the senses read keeps changing.
#include <array>
#include <boost/test/unit_test.hpp>
#include <set>
#include <span>

#include "harness/platform/files.hpp"
#include "runtime/capi/allocations.hpp"
#include "runtime/capi/test_world.hpp"
#include "runtime/core/random.hpp"
#include "runtime/core/units.hpp"

using namespace sightline;

namespace {

constexpr const char* changing_policy = R"(
tick_rate: 10
archetypes:
  plain:
    body: {points: [1.6, [0.1, 1, 0.2]], stances: {crouch: {eye: 0.8}}}
    sight: {main: {range: 6, lose_range: 7, fov: 120, gain: 400}, slow: {range: 3, fov: 360, interval: 0.3s}}
    hearing: {rings: [{range: 5, amount: 30}, {range: 9, amount: 60, kinds: [shot], scatter: 1}]}
    touch: true
    meter: {suspicious: 20, decay: 200}
    memory: {suspicious: 0.4s, lost: 0.4s}
    alerts: {range: 8, expiry: 0.6s, hops: 2, from: suspicious, muffle: 0.5}
  rich:
    extends: plain
    sight:
      main: {vertical_fov: 40, min_range: 1, when: [unknown, forgotten, suspicious]}
      slow:
        gain: 300
        gain_by_light: [{light: 0, factor: 0}, {light: 1, factor: 1}]
        gain_by_speed: [{speed: 0, factor: 0.5}, {speed: 3, factor: 1}]
      keen: {range: 8, fov: 90, apex_behind: 1, when: [lost, detected]}
    touch: false
    alerts: {windup: 0.3s, delay: 0.2s, repeat: 0.2s}
)";

// What it does on a tick depends only on that tick, so it can go on from any snapshot.
struct Fair {
  static constexpr int size = 9;

  explicit Fair(std::uint64_t dice_seed) : seed(dice_seed) {
    world.ok(sightline_set_seed(world, ~seed));
    const sightline_pose pose = at(3, 1);
    for (int index = 0; index < size; ++index) {
      const std::string name = std::to_string(index);
      if (index < 2) {
        world.ok(sightline_add_clue(world, name.c_str(), index + 1, {}, {}, &pose, &actors[index]));
      } else {
        actors[index] = world.add(name, index % 2 > 0 ? "rich" : "plain", at(index - 4, index % 3),
                                  index < 5 ? "rebels" : nullptr);
      }
    }
  }

  // None of these allocates.
  void stir() const {
    Random dice(seed << 20 | sightline_next_tick(world));
    const auto up_to = [&](std::int64_t most) {
      return static_cast<double>(dice.between(0, most));
    };
    const std::int64_t soon = sightline_next_tick_time(world) + dice.between(0, 200) * millisecond;
    for (const sightline_actor actor : std::span(actors).subspan(2)) {
      const sightline_actor other = actors[dice.between(0, size - 1)];
      const sightline_pose pose{{up_to(16) / 2 - 4, 0, up_to(4) / 2}, up_to(360), 0};
      const auto presence = static_cast<sightline_presence>(dice.between(0, 5));
      const std::int64_t roll = dice.between(0, 30);
      if (roll < 3) world.move(actor, pose);
      if (roll == 3) world.ok(sightline_set_head(world, actor, up_to(180) - 90));
      if (roll == 4)
        world.ok(sightline_set_stance(world, actor, presence > 2 ? "crouch" : "stand"));
      if (roll == 5) world.ok(sightline_set_light(world, actor, up_to(2) / 2));
      if (roll == 6) world.ok(sightline_set_presence(world, actor, presence > 2 ? 0 : presence));
      if (roll == 7) world.ok(sightline_report_noise_of_kind(world, soon, other, "shot", 1, {}));
      if (roll == 8) world.ok(sightline_report_hidden_damage(world, soon, other, actor));
      if (roll == 9) world.ok(sightline_forget(world, actor, other));
    }
  }

  void upset() const {
    Random dice(seed << 40 | sightline_next_tick(world));
    const sightline_actor actor = actors[dice.between(2, size - 1)];
    const std::array<sightline_volume, 4> volumes{
        {{SIGHTLINE_VOLUME_LIGHT, {-4, 0, 0}, {-2, 1, 2}, nullptr, 0.3},
         {SIGHTLINE_VOLUME_DOOR, {1, 0, -9}, {1, 3, 9}, nullptr, 0.5},
         {SIGHTLINE_VOLUME_HIDING, {2, 0, 0}, {4, 1, 2}, nullptr, 1, 1},
         {SIGHTLINE_VOLUME_SMOKE, {-1, 0, 0}, {0, 3, 1}}}};
    const std::int64_t roll = dice.between(0, 9);
    const bool heads = dice.one_in(2);
    if (roll == 0) world.ok(sightline_set_volumes(world, volumes.data(), heads ? 4 : 2));
    if (roll == 1) world.ok(sightline_set_team(world, actor, heads ? "rebels" : "npc"));
    if (roll == 2) world.ok(sightline_set_attitude(world, "rebels", "npc", heads ? 2 : 0));
    if (roll == 3) world.ok(sightline_set_archetype(world, actor, heads ? "rich" : "plain"));
    if (roll == 4) world.ok(sightline_define_stance(world, actor, "crouch", heads ? 3 : 1, {}, 0));
  }

  void prepare() const {
    stir();
    upset();
    world.advance_to_next_tick();
  }

  std::string run_tick() const {
    world.ok(sightline_run_tick(world));
    return world.events_in_full();
  }

  std::uint64_t seed;
  TestWorld world{changing_policy, walls({nullptr}).get()};
  std::array<sightline_actor, size> actors{};
};

}  // namespace

// A restored world has no caches, so this also holds every sleeping verdict to a fresh one.
BOOST_AUTO_TEST_CASE(a_changing_world_goes_on_the_same_from_a_snapshot_of_any_tick) {
  std::set<sightline_why> reasons;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const Fair unbroken(seed);
    const Fair restored(seed);
    for (int tick = 0; tick < 300; ++tick) {
      unbroken.prepare();
      restored.prepare();
      restored.world.ok(restored.world.restore(restored.world.save()));
      BOOST_TEST_REQUIRE(unbroken.run_tick() == restored.run_tick());
      BOOST_TEST_REQUIRE((unbroken.world.save() == restored.world.save()));
      for (std::size_t index = 0; index < sightline_event_count(unbroken.world); ++index) {
        reasons.insert(unbroken.world.event(index).why);
      }
    }
  }
  BOOST_TEST(reasons.size() == 11U);  // Only `still` and `off_navmesh` cannot occur.
}

// Never replace this file: it stands for the save games that players already have.
BOOST_AUTO_TEST_CASE(a_released_snapshot_opens) {
  const Fair played(1);
  for (int tick = 0; tick < 60; ++tick) {
    played.prepare();
    played.run_tick();
  }
  played.prepare();
  const Fair later(1);
  later.world.ok(later.world.restore(
      read_file(SIGHTLINE_SOURCE_DIR "/tests/runtime/capi/version2.snapshot", million)));
  BOOST_TEST(sightline_next_tick(later.world) == 60);
  for (int tick = 0; tick < 20; ++tick) {
    BOOST_TEST_REQUIRE(played.run_tick() == later.run_tick());
    played.prepare();
    later.prepare();
  }
}

BOOST_AUTO_TEST_CASE(a_damaged_snapshot_of_a_changing_world_is_refused_or_harmless) {
  const Fair fair(2);
  for (int tick = 0; tick < 40; ++tick) {
    fair.prepare();
    fair.run_tick();
  }
  fair.world.ok(sightline_set_archetype(fair.world, fair.actors[3], "plain"));
  for (const sightline_actor actor : {fair.actors[2], fair.actors[6]}) {
    fair.world.ok(sightline_set_presence(fair.world, actor, SIGHTLINE_PRESENCE_DISABLED));
  }
  BOOST_TEST(causes_of_refusal(fair.world, {2, -2}).size() > 15U);
}

BOOST_AUTO_TEST_CASE(a_steady_tick_of_a_changing_world_allocates_nothing) {
  const Fair fair(3);
  for (int tick = 0; tick < 300; ++tick) {
    fair.prepare();
    fair.run_tick();
  }
  const std::int64_t warm = allocations.made;
  std::size_t events = 0;
  for (int tick = 0; tick < 300; ++tick) {
    fair.stir();
    fair.world.advance_to_next_tick();
    fair.world.ok(sightline_run_tick(fair.world));
    events += sightline_event_count(fair.world);
  }
  const std::int64_t steady = allocations.made - warm;
  BOOST_TEST(steady == 0);
  BOOST_TEST(events > 300U);
}
