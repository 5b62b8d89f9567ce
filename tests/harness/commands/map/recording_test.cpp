// The recording's answers, held against the runtime with the target really standing there.
#include <boost/test/unit_test.hpp>

#include "harness/coverage/exposure.hpp"
#include "harness/scenario/play/replay.hpp"
#include "support/scenario_text.hpp"
#include "support/test_folder.hpp"

namespace sightline {
namespace {

constexpr const char* busy_hall = R"(policy:
  archetypes:
    guard:
      sight:
        focus: {range: 9, fov: 50, vertical_fov: 40, interval: 0.15s, gain: 90, min_points: 2,
                gain_by_light: [{light: 0.2, factor: 0}, {light: 1, factor: 1}]}
        wide: {range: 14, fov: 150, interval: 0.1s, gain: 30, ignores: [glass],
               gain_by_distance: [{distance: 4, factor: 1}, {distance: 12, factor: 0}]}
        MORE
      touch: true
      meter: {suspicious: 20, decay: 15, decay_delay: 0.5s}
      acquire: {delay: 0.2s, samples: 2}
      memory: {suspicious: 1s}
duration: 12s
stagger: true
level:
  boxes:
    pillar: {min: [3, 0, -1], max: [4, 3, 1]}
    counter: {min: [-4, 0, 3], max: [4, 1.2, 3.3]}
    pane: {min: [-5, 0, -4], max: [0, 3, -3.9], layer: glass}
    door: {min: [6, 0, -9], max: [6.1, 3, 9], present: [[0, 3s], [8s, never]]}
  volumes:
    lamp: {kind: light, min: [0, -1, -9], max: [9, 3, 0], light: 0.9, present: [[2s, 9s]]}
    smoke: {kind: smoke, min: [-3, 0, -2], max: [-2, 3, 2], present: [[5s, 7s]]}
actors:
  guard:
    archetype: guard
    at: [-6, 0]
    disabled: [[6s, 6.5s]]
    path: [{t: 4s, at: [1, -2], facing: 60}, {t: 5s, pitch: -15}, {t: 12s, at: [-4, 2], facing: 500}]
  thief: {at: [0, 0], light: 0.3, body: {points: [1.7, [0.3, 1, 0.2], 0.3]}}
)";

Exposure played_exposure(const Scenario& scenario) {
  Exposure exposure;
  Replay replay(scenario);
  while (replay.next_tick()) {
    const Pair pair = replay.simulation().pair(0, 1);
    const Ticks now = replay.tick();
    if (pair.seen || !replay.simulation().observer(0).touching.empty())
      exposure.watched.push_back({now, now + Ticks{1}});
    if (pair.state >= State::suspicious) exposure.noticed = std::min(exposure.noticed, now);
    if (pair.state == State::detected) exposure.detected = std::min(exposure.detected, now);
  }
  join_spans(exposure.watched);
  return exposure;
}

std::vector<TickSpan> glimpsed_spans(TargetProbe& probe) {
  std::vector<TickSpan> spans;
  for (Ticks tick; tick <= probe.recording().last_tick(); tick += Ticks{1}) {
    const Glimpse glimpse = probe.glimpse(0, tick);
    if (glimpse.sees || glimpse.touches) spans.push_back({tick, tick + Ticks{1}});
  }
  join_spans(spans);
  return spans;
}

// `watched` is of an observer that knows nothing, so it is the run's only if no sight cares.
void check_against_runs(const std::string& more_sights, TextEdits edits = {}) {
  Scenario scenario = scenario_from_text(edited(edited(busy_hall, edits), {{"MORE", more_sights}}));
  const CastRecording recording(scenario, 1);
  TargetProbe probe(recording);
  std::array<int, 3> outcomes{};
  for (std::int64_t place = 0; place < 100; ++place) {
    const Point feet{(place % 10) * 1'700'000 - 7'000'000, 0, (place / 10) * 1'300'000 - 6'000'000};
    probe.place({feet + Point{0, 200'000, 0}});  // In the same light.
    const SightVerdicts shared = share_verdicts(probe, 0, {201'000});
    probe.place({feet});
    scenario.actors[1].motion.position[0].value = feet;
    const Exposure found = find_exposure(probe, 0, place % 2 == 0 ? &shared : nullptr);
    const Exposure played = played_exposure(scenario);
    BOOST_TEST_CONTEXT("place " << place) {
      BOOST_TEST(found.noticed.count == played.noticed.count);
      BOOST_TEST(found.detected.count == played.detected.count);
      BOOST_TEST((found.watched == find_watched(probe, 0)));
      BOOST_TEST((found.watched == glimpsed_spans(probe)));
      if (more_sights.empty()) BOOST_TEST((found.watched == played.watched));
    }
    ++outcomes[played.detected != never_ticks ? 2 : played.noticed != never_ticks ? 1 : 0];
  }
  for (const int count : outcomes) BOOST_TEST(count > 0);
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_probe_is_watched_noticed_and_detected_on_the_ticks_of_a_real_run) {
  check_against_runs("");
}

BOOST_AUTO_TEST_CASE(so_it_is_with_a_swinging_door_thin_smoke_and_a_body_in_the_way) {
  check_against_runs(
      "", {{"    pillar:",
            "    gate: {min: [-3, 0, -3], max: [-3, 3, 1], hinge: [-3, 1], "
            "path: [{t: 10s, turn: 170}]}\n    pillar:"},
           {"    smoke:",
            "    mist: {kind: smoke, min: [-1, 0, -9], max: [1, 3, 9], density: 0.2}\n    smoke:"},
           {"min_points: 2,", "min_points: 2, blocked_by: [friendly],"},
           {"  thief:",
            "  valet: {team: npc, body: {eye: 2}, at: [-4, 0], path: [{t: 9s, at: [4, -2]}]}\n  "
            "thief:"}});
}

BOOST_AUTO_TEST_CASE(so_it_is_with_sights_that_follow_what_the_observer_knows) {
  check_against_runs(R"(wary: {range: 6, fov: 300, gain: 25, when: [suspicious, forgotten]}
        holding: {range: 5, fov: 30, lose_range: 8, lose_fov: 200, lose_while: seen, gain: 35})");
}

}  // namespace sightline
