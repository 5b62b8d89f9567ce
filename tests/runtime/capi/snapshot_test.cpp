#include <boost/test/unit_test.hpp>

#include "harness/platform/files.hpp"
#include "harness/reference/traces.hpp"
#include "harness/scenario/object_motion.hpp"
#include "runtime/capi/handles.hpp"
#include "runtime/capi/results.hpp"
#include "runtime/capi/test_world.hpp"
#include "runtime/core/random.hpp"
#include "runtime/snapshot/snapshot.hpp"
#include "runtime/world/limits.hpp"

using namespace sightline;

namespace {

// Plays a generated scenario's paths, while dice add, remove and forget actors and move doors.
// What it does on a tick depends only on that tick and on the world, so it can replay any part.
class Churn {
 public:
  Churn(generated::Kind kind, std::uint64_t seed)
      : scenario_(generated::load(kind, seed)), seed_(seed) {}

  std::int64_t ticks() const { return std::min<std::int64_t>(scenario_.last_tick().count, 80); }

  TestWorld new_world() const { return TestWorld(&policy_, &level_, &navmesh_); }

  // Some frames bring several ticks due, so that snapshots are taken in the middle of frames too.
  void prepare_tick(const TestWorld& world) const {
    const Ticks tick{sightline_next_tick(world)};
    Random dice(seed_ << 16 | tick.count);
    if (sightline_ticks_due(world) == 0) {
      const Ticks last_due = tick + Ticks{dice.between(0, 3)};
      world.ok(sightline_set_clock(world, scenario_.tick_rate().time_up(last_due).count));
    }
    for (const Actor& actor : scenario_.actors) act(world, actor, tick, dice);
    if (const std::int64_t objects = std::ssize(scenario_.doors); objects > 0 && dice.one_in(9)) {
      const Door& door = scenario_.doors[dice.between(0, objects - 1)];
      world.ok(sightline_set_object_present(world, door.object, dice.one_in(2)));
    }
    // Only now and then, so that a pose has to outlast snapshots.
    if (tick.count % 5 != 0) return;
    for (const Door& door : scenario_.doors) {
      const ObjectPose pose = object_pose(door, TickRate::instant(tick), scenario_.tick_rate());
      const sightline_vec3 offset = to_game(pose.offset);
      const sightline_vec3 hinge = to_game(pose.hinge);
      world.ok(sightline_set_object_pose(world, door.object, &offset,
                                         static_cast<double>(pose.turn.count) / 1e3, &hinge));
    }
  }

  std::string run_tick(const TestWorld& world) const {
    world.ok(seed_ % 2 == 0 ? sightline_run_tick(world) : sightline_run_frame(world, 1));
    return world.events_in_full();
  }

 private:
  void act(const TestWorld& world, const Actor& actor, Ticks tick, Random& dice) const {
    const Pose exact =
        MotionPlayer(actor.motion, scenario_.tick_rate()).pose_at(TickRate::instant(tick));
    const sightline_pose pose{to_game(exact.feet), static_cast<double>(exact.facing.count) / 1e3,
                              static_cast<double>(exact.pitch.count) / 1e3};
    const ActorSpec& spec = actor.spec;
    const sightline_actor id = sightline_find_actor(world, spec.name.c_str());
    if (id == SIGHTLINE_NOBODY) {
      if (tick.count > 0 && !dice.one_in(3)) return;
      const Archetype* kind =
          spec.archetype ? &scenario_.policy->archetypes[*spec.archetype] : nullptr;
      world.add(spec.name, kind != nullptr ? kind->name.c_str() : nullptr, pose, spec.team.c_str());
      return;
    }
    world.move(id, pose);
    const std::int64_t soon = sightline_next_tick_time(world) + dice.between(0, 300) * millisecond;
    const auto& other_name =
        scenario_.name_of(static_cast<ActorId>(dice.between(0, std::ssize(scenario_.actors) - 1)));
    const sightline_actor other = sightline_find_actor(world, other_name.c_str());
    if (dice.one_in(15)) world.ok(sightline_report_noise(world, soon, id, 1, nullptr));
    if (dice.one_in(40) && other != 0) world.ok(sightline_report_damage(world, soon, id, other));
    if (dice.one_in(20) && spec.archetype) world.ok(sightline_forget(world, id, other));
    if (dice.one_in(40)) world.ok(sightline_remove_actor(world, id));
  }

  Scenario scenario_;
  std::uint64_t seed_;
  sightline_policy policy_{*scenario_.policy};
  sightline_level level_{scenario_.level.collision};
  sightline_navmesh navmesh_{scenario_.level.navmesh};
};

constexpr const char* snapshot_policy = R"(
tick_rate: 10
attitudes: [{teams: [npc, deer], is: neutral}]
archetypes:
  guard:
    body: {points: [1.6, [0.1, 1, 0.2]]}
    sight: {main: {range: 10, fov: 90, gain: 250, ignores: [glass]}}
    hearing: {range: 5, amount: 10}
    touch: true
    meter: {decay: 10}
    reacquire: {threshold: 50}
    alerts: {range: 50, expiry: 2s, delay: 0.3s, repeat: 0.2s, hops: 2}
  frog:
    sight: {main: {range: 10, fov: 90, min_speed: 1, ignores: [glass]}}
)";

// Something of every kind that a snapshot holds.
struct Busy {
  Busy() {
    const sightline_actor scout = world.add("scout", "guard", at(0));
    const sightline_actor frog = world.add("frog", "frog", at(0, 1), "pond");
    world.ok(sightline_set_object_present(world, 1, false));
    const sightline_vec3 aside{0, 0, 1};
    world.ok(sightline_set_object_pose(world, 0, &aside, 5, &aside));
    world.move(thief, at(4.5));
    world.run();
    world.move(thief, at(5));
    world.run(7);  // The scout detects on tick 3, and sends alerts on ticks 3, 5 and 7.
    world.ok(sightline_remove_actor(world, scout));
    world.ok(sightline_forget(world, frog, thief));
    const sightline_vec3 nearby{-20, 0, 3};
    world.ok(sightline_report_noise(world, SIGHTLINE_SECOND, thief, 2, &nearby));
    world.ok(sightline_report_damage(world, 12 * SIGHTLINE_SECOND / 10, thief, guard));
    world.ok(sightline_set_clock(world, 95 * SIGHTLINE_SECOND / 100));
  }

  Owned<sightline_level> level = walls({"glass", nullptr});
  TestWorld world{snapshot_policy, level.get()};
  sightline_actor guard = world.add("guard", "guard", at(-20, 0, 180));
  sightline_actor thief = world.add("thief", nullptr, at(5));
  sightline_actor watch = world.add("watch", "guard", at(4.6, 0.2), "watch");
};

}  // namespace

BOOST_AUTO_TEST_CASE(a_world_that_is_restored_on_every_tick_goes_on_with_the_same_bytes) {
  using enum generated::Kind;
  std::size_t events = 0;
  for (const generated::Kind kind : {lattice, creep, keep, relay, stroll}) {
    for (const std::uint64_t seed : seeds(5)) {
      const Churn churn(kind, seed);
      const TestWorld unbroken = churn.new_world();
      std::string saved = unbroken.save();
      for (std::int64_t tick = 0; tick <= churn.ticks(); ++tick) {
        const TestWorld fresh = churn.new_world();
        fresh.ok(fresh.restore(saved));
        churn.prepare_tick(unbroken);
        churn.prepare_tick(fresh);
        if (tick % 2 == 0) fresh.ok(fresh.restore(fresh.save()));
        BOOST_TEST_REQUIRE(churn.run_tick(unbroken) == churn.run_tick(fresh));
        events += sightline_event_count(fresh);
        saved = fresh.save();
        BOOST_TEST_REQUIRE((saved == unbroken.save()));
      }
    }
  }
  BOOST_TEST(events > 400 * seeds(5).size());
}

BOOST_AUTO_TEST_CASE(rolling_back_replays_the_same_events_with_the_same_ids) {
  const Churn churn(generated::Kind::relay, 5);
  const TestWorld world = churn.new_world();
  const auto play = [&] {
    std::string events;
    for (int tick = 0; tick < 8; ++tick) {
      churn.prepare_tick(world);
      events += churn.run_tick(world);
    }
    return events + world.save();
  };
  for (int round = 0; round < 8; ++round) {
    const std::string saved = world.save();
    const std::string first = play();
    world.ok(world.restore(saved));
    BOOST_TEST(sightline_event_count(world) == 0U);
    BOOST_TEST((play() == first));
  }
}

BOOST_FIXTURE_TEST_CASE(what_is_pending_in_a_snapshot_happens_after_it, Busy) {
  const TestWorld later(snapshot_policy, level.get());
  later.ok(later.restore(world.save()));
  BOOST_TEST(sightline_find_actor(later, "thief") == thief);
  BOOST_TEST(sightline_next_tick(later) == 8);
  BOOST_TEST(sightline_ticks_due(later) == 2);
  const sightline_pair pair = later.pair(guard, thief);
  BOOST_TEST(pair.state == SIGHTLINE_STATE_SUSPICIOUS);
  BOOST_TEST(pair.last_known.tick == 3);
  BOOST_TEST(pair.last_known.sense == SIGHTLINE_SENSE_ALERT);
  const std::string events = later.run(40);
  BOOST_TEST(events == world.run(40));
  for (const char* due :
       {"8 frog>thief state 3>1;", "8 guard>thief alert;", "10 guard>thief heard;",
        "12 guard>thief damage;", "27 guard>thief expired;"}) {
    BOOST_TEST(events.find(due) != std::string::npos, due << " is not in " << events);
  }
}

BOOST_FIXTURE_TEST_CASE(every_cut_and_every_changed_byte_is_refused, Busy) {
  const std::string saved = world.save();
  for (std::size_t index = 0; index < saved.size(); ++index) {
    std::string changed = saved;
    changed[index] = static_cast<char>(changed[index] ^ 1 << index % 8);
    BOOST_TEST(world.restore(changed) == SIGHTLINE_BAD_DATA);
    BOOST_TEST(world.restore(saved.substr(0, index)) == SIGHTLINE_BAD_DATA);
    if (index < 16) continue;
    BOOST_TEST(world.restore(with_right_checksum(saved.substr(0, index))) == SIGHTLINE_BAD_DATA);
  }
  BOOST_TEST(world.restore(with_right_checksum(saved + '\0')) == SIGHTLINE_BAD_DATA);
  BOOST_TEST((world.save() == saved));
}

BOOST_FIXTURE_TEST_CASE(damage_under_a_right_checksum_is_refused_or_harmless, Busy) {
  BOOST_TEST(causes_of_refusal(world, {2, -2, 1, 0x40}).size() > 15U);
}

BOOST_FIXTURE_TEST_CASE(a_snapshot_is_bound_to_its_policy_level_and_version, Busy) {
  const std::string saved = world.save();
  const auto restored_with = [&](const std::string& old_text, const std::string& new_text) {
    std::string text = snapshot_policy;
    return TestWorld(text.replace(text.find(old_text), old_text.size(), new_text), level.get())
        .restore(saved);
  };
  BOOST_TEST(restored_with("range: 10,", "range: 1000cm, lose_fov: 90, los: collision,") == 0);
  for (const auto& [old_text, new_text] : {std::pair("range: 10,", "range: 10.000001,"),
                                           {"fov: 90,", "fov: 90, lose_fov: 91,"},
                                           {"main", "mains"},
                                           {"0.2]", "0.3]"},
                                           {"neutral", "friendly"},
                                           {"[glass]", "[]"},
                                           {"touch: true", "touch: false"},
                                           {"reacquire", "acquire"},
                                           {"amount: 10", "amount: 11"},
                                           {"hops: 2", "hops: 1"}}) {
    BOOST_TEST(restored_with(old_text, new_text) == SIGHTLINE_MISMATCH, new_text);
  }
  BOOST_TEST(TestWorld(snapshot_policy).restore(saved) == SIGHTLINE_MISMATCH);
  std::string from_the_future = saved;
  from_the_future[8] = 2 * 63;
  BOOST_TEST(world.restore(with_right_checksum(from_the_future)) == SIGHTLINE_MISMATCH);
}

BOOST_AUTO_TEST_CASE(a_world_runs_to_its_last_tick_months_or_years_on) {
  for (const std::int64_t rate : {1, 7, 1000}) {
    const Owned<sightline_policy> tuning =
        policy_from("{tick_rate: " + std::to_string(rate) +
                    ", archetypes: {frog: {sight: {a: {range: 9, fov: 90, min_speed: 1}}}}}");
    Simulation aged(tuning->policy, {});
    const Ticks start = last_possible_tick - Ticks{2};
    aged.resume({.clock = tuning->policy->tick_rate.time_up(start), .next_tick = start});
    std::string bytes;
    write_snapshot(aged, tuning->fingerprint, bytes);

    const TestWorld world(tuning.get());
    world.ok(world.restore(bytes));
    const sightline_actor frog = world.add("frog", "frog", at(0));
    const sightline_actor fly = world.add("fly", nullptr, at(3));
    world.run();
    world.move(fly, at(5));
    world.run(2);
    BOOST_TEST(world.pair(frog, fly).last_known.tick == last_possible_tick.count - 1);
    BOOST_TEST(world.pair(frog, fly).age_ns == SIGHTLINE_SECOND / rate);
    BOOST_TEST(sightline_set_clock(world, sightline_next_tick_time(world)) ==
               SIGHTLINE_BAD_ARGUMENT);
    world.ok(world.restore(world.save()));
  }
}
