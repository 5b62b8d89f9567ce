// Encounters that could break `never_detects_under` and `survives_cover`.
#include <algorithm>

#include "harness/commands/certify/generator/cone.hpp"
#include "harness/commands/certify/promises/counterexamples.hpp"
#include "runtime/senses/hearing.hpp"

namespace sightline::inline cmd_certify {
namespace {

// Contact is no part of either promise.
Micrometres out_of_touch(const Archetype& archetype) {
  return archetype.touch ? archetype.body.radius + Body{}.radius : Micrometres{};
}

// Has the observer lose the target by damage, on the tick before `first`. Gives that.
Ticks begin_after_loss(Encounter& encounter, Ticks earliest, const SightPolicy* sight) {
  const Ticks release = release_time(encounter.archetype(), encounter.rate());
  const Ticks first = next_sample(earliest + release + Ticks{1}, sight, encounter.rate());
  const Ticks struck = first - release - Ticks{1};
  encounter.show(struck, struck + Ticks{1});
  encounter.scene().add_hit(Encounter::target, struck);
  return first;
}

// As many as fill the meter, on one tick, from as far as the ring hears them.
void add_din(Encounter& encounter, const Ring& ring, Ticks tick, Billionths loudness) {
  const Millipoints cap = encounter.archetype().hearing->cap;
  const std::int64_t count = ring.acquires ? 1 : divide_up(cap.count, ring.amount.count);
  const Point at{whole_millimetres(ring_reach(ring.range, loudness)).count};
  RepeatedNoise& noise =
      encounter.scene().add_noise(Encounter::target, tick, at, std::max<std::int64_t>(1, count));
  noise.first.loudness = loudness;
  if (!ring.kinds.empty()) noise.kind = ring.kinds.front();
}

struct Ambush {
  bool after_loss = false;
  const Ring* ring = nullptr;
  const SightPolicy* sight = nullptr;
  State alertness = State::unknown;
};

bool try_ambush(CounterexampleSearch& search, Encounter encounter, const Ambush& ambush,
                Micrometres beyond) {
  const auto& [after_loss, ring, sight, alertness] = ambush;
  const TickRate rate = encounter.rate();
  const Ticks ready = encounter.raise_alertness(alertness);
  const Ticks first =
      after_loss ? begin_after_loss(encounter, ready, sight) : next_sample(ready, sight, rate);
  encounter.place(sight != nullptr ? best_pose(*sight, beyond) : TargetPose{-(beyond + metres(1))},
                  first - Ticks{1});
  encounter.show(first);
  if (ring != nullptr) add_din(encounter, *ring, first, search.requirement().bounds.loudness);
  return search.breaks(encounter, first + rate.ticks_up(search.requirement().time));
}

// The target shows at `pose` until it is detected, steps to `later`, and hides on the next sample.
bool try_hiding(CounterexampleSearch& search, Encounter encounter, const SightPolicy& sight,
                const TargetPose& pose, const std::optional<TargetPose>& later, bool after_loss) {
  const TickRate rate = encounter.rate();
  const Ticks interval = sight.interval_ticks(rate);
  const bool starts_by_itself =
      lists(sight.when, State::unknown) && lists(sight.when, State::suspicious);
  const Ticks ready =
      encounter.raise_alertness(starts_by_itself ? State::unknown : std::ranges::max(sight.when));
  const Ticks first =
      after_loss ? begin_after_loss(encounter, ready, &sight) : next_sample(ready, &sight, rate);
  encounter.place(pose, first - Ticks{1});
  Encounter staying = encounter;
  staying.show(first);
  const std::optional<Ticks> detected = search.first_detection(staying, first);
  if (!detected) encounter.scene().add_hit(Encounter::target, first);
  Ticks gone = next_sample(detected.value_or(first) + Ticks{1}, &sight, rate);
  if (later) {
    encounter.place(*later, gone);
    gone += interval;
  }
  encounter.show(first, gone);
  const Ticks cover = rate.ticks_up(search.requirement().time);
  // Glimpses between one cover and the next drain the meter.
  for (int glimpses = search.requirement().bounds.least_meter ? 50 : 0; glimpses > 0; --glimpses) {
    const Ticks again = next_sample(gone + cover, &sight, rate) + interval;
    encounter.show(gone + cover, again);
    gone = again;
  }
  encounter.show(gone + cover);
  return search.breaks(encounter,
                       gone + cover + interval + release_time(encounter.archetype(), rate));
}

// The far end and the side of a cone, where it may gain least or be alone.
std::vector<TargetPose> edges_of(const SightPolicy& sight, const TargetPose& pose,
                                 Micrometres range, Nanodegrees fov) {
  const auto side_at = [&](Micrometres distance) {
    const Int128 whole = Int128{fov.count} * factor_at(sight.fov_by_distance, distance).count;
    return Millidegrees{static_cast<std::int64_t>(whole / billion / million / 2)};
  };
  std::vector<TargetPose> poses(3, pose);
  poses[0].paces_inwards = poses[2].paces_inwards = true;
  poses[1].bearing = side_at(pose.distance);
  poses[2].bearing = side_at(whole_millimetres(range));
  for (TargetPose* end : {&poses.front(), &poses.back()}) {
    end->distance = range_along(sight, whole_millimetres(range), end->bearing);
  }
  return poses;
}

}  // namespace

bool try_ambushes(CounterexampleSearch& search, const Encounter& empty) {
  const Archetype& archetype = empty.archetype();
  const DetectionScope& scope = search.requirement().scope;
  const Micrometres beyond =
      std::max(scope.beyond.value_or(Micrometres{}), out_of_touch(archetype));
  std::vector<const SightPolicy*> sights;
  for (const SightPolicy& sight : archetype.sights) {
    if (peak_of(sight, beyond).sees) sights.push_back(&sight);
  }
  sights.push_back(nullptr);
  std::vector<const Ring*> rings{nullptr};
  if (scope.noise && archetype.hearing) {
    for (const Ring& ring : archetype.hearing->rings) {
      if (ring.acquires || ring.amount.count > 0) rings.push_back(&ring);
    }
  }
  for (const bool after_loss : {false, true}) {
    if (after_loss && !scope.reacquisition) break;
    for (const State alertness : every_state) {
      if (alertness != State::unknown && !archetype.follows_alertness()) break;
      for (const Ring* ring : rings) {
        for (const SightPolicy* sight : sights) {
          if (sight == nullptr && (ring == nullptr || !ring->acquires)) continue;
          if (try_ambush(search, empty, {after_loss, ring, sight, alertness}, beyond)) return true;
        }
      }
    }
  }
  return false;
}

bool try_cover(CounterexampleSearch& search, const Encounter& empty) {
  // Reacquisition may leave less on the meter.
  for (const bool after_loss : {false, true}) {
    for (const SightPolicy& sight : empty.archetype().sights) {
      if (!peak_of(sight).sees) continue;
      const TargetPose best = best_pose(sight, out_of_touch(empty.archetype()));
      if (try_hiding(search, empty, sight, best, {}, after_loss)) return true;
      for (const TargetPose& edge : edges_of(sight, best, sight.range, sight.fov)) {
        if (try_hiding(search, empty, sight, edge, {}, after_loss)) return true;
      }
      for (const TargetPose& edge : edges_of(sight, best, sight.lose_range, sight.lose_fov)) {
        if (!after_loss && try_hiding(search, empty, sight, best, edge, false)) return true;
      }
    }
  }
  return false;
}

}  // namespace sightline::inline cmd_certify
