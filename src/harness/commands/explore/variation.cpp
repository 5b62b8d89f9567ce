#include "harness/commands/explore/variation.hpp"

#include <algorithm>

#include "harness/commands/explore/editing.hpp"
#include "harness/commands/explore/ground.hpp"
#include "harness/commands/explore/npc_variation.hpp"

namespace sightline::inline cmd_explore {
namespace {

constexpr int tries = 12;
constexpr Micrometres longest_segment = metres(12);
// How far from the scenario's own paths a target strays. A navmesh vouches for more.
constexpr Micrometres detour = metres(4);
constexpr Micrometres detour_on_navmesh = metres(10);

// Varies how one observer and one of its targets meet. Each draw is a statement of its own or in
// braces, since the order in which a call's arguments are worked out differs between compilers.
class Encounter {
 public:
  Encounter(Scenario& run, const Scenario& original, Random& random, ActorId observer,
            ActorId target)
      : run_(run), original_(original), random_(random), observer_(observer), target_(target) {}

  void retime() {
    retime(run_.actors[observer_].motion);
    retime(run_.actors[target_].motion);
    const auto nudge = [&](Nanoseconds& time, Nanoseconds latest) {
      time = std::clamp(time + span(-1000, 1000), Nanoseconds{}, std::min(latest, max_time));
    };
    for (RepeatedNoise& noise : run_.noises) nudge(noise.first.time, noise.until);
    for (Damage& hit : run_.damage) nudge(hit.time, never);
  }

  // The target leaves its path, and creeps, walks or runs about near the pair's own.
  void wander() {
    stop_at(run_.actors[target_].motion, any_time());
    for (std::int64_t segments = random_.between(2, 6); segments > 0; --segments) {
      const Point from = path().back().value;
      const std::optional<Point> to = next_stop(from);
      if (!to) break;
      const std::int64_t millimetres_a_second = random_.between(500, 6000);
      go(*to, milliseconds(distance(from, *to).count * 100 / millimetres_a_second * 10 + 10));
      if (random_.one_in(2)) go(*to, span(100, 2000));
    }
  }

  // The target shifts from foot to foot where it came into view or left it.
  void sway() {
    const std::vector<Nanoseconds> edges = sight_flips();
    if (edges.empty()) return;
    const Nanoseconds time = std::max(Nanoseconds{}, pick(edges) - span(0, 100));
    if (!random_.one_in(4) && !is_driven(run_, observer_))
      stop_at(run_.actors[observer_].motion, time);
    stop_at(run_.actors[target_].motion, time);
    const Point middle = path().back().value;
    const Point reach = offset({300'000});
    const std::optional<Point> left = walk_towards(run_.level, middle, middle + reach);
    const std::optional<Point> right = walk_towards(run_.level, middle, middle - reach);
    const Nanoseconds step = span(100, 300);
    for (int swing = 0; swing < 4; ++swing) {
      go(left.value_or(middle), step);
      go(right.value_or(middle), step);
    }
  }

 private:
  std::vector<Keyframe<Point>>& path() { return run_.actors[target_].motion.position; }

  template <class Item>
  Item pick(const std::vector<Item>& items) {
    return items[static_cast<std::size_t>(random_.between(0, std::ssize(items) - 1))];
  }
  // In hundredths of a second, between two counts of milliseconds.
  Nanoseconds span(std::int64_t low, std::int64_t high) {
    return milliseconds(random_.between(low / 10, high / 10) * 10);
  }
  Nanoseconds any_time() { return span(0, original_.duration.count / million); }
  Point offset(Micrometres most) {
    const std::int64_t centimetres = most.count / 10'000;
    return {random_.between(-centimetres, centimetres) * 10'000, 0,
            random_.between(-centimetres, centimetres) * 10'000};
  }

  void go(Point to, Nanoseconds taking) {
    const Nanoseconds arrival = path().back().time + taking;
    if (arrival > max_time) return;
    path().push_back({arrival, to});
    run_.duration = std::max(run_.duration, arrival);
  }

  void retime(Motion& motion) {
    const std::int64_t percent = random_.between(50, 200);
    const Nanoseconds delay = span(0, 1000);
    const auto warp = [&](auto& channel) {
      for (std::size_t index = 1; index < channel.size(); ++index) {
        const Nanoseconds scaled =
            milliseconds(channel[index].time.count / million * percent / 100);
        channel[index].time = std::max(delay + scaled, channel[index - 1].time + milliseconds(1));
      }
      while (channel.back().time > max_time) channel.pop_back();
    };
    warp(motion.position);
    warp(motion.facing);
    warp(motion.pitch);
    if (!motion.head.empty()) warp(motion.head);
  }

  std::optional<Point> next_stop(Point from) {
    for (int attempt = 0; attempt < tries; ++attempt) {
      const Motion& guide = original_.actors[random_.one_in(2) ? target_ : observer_].motion;
      const Point anchor = pose_of(guide, any_time()).feet;
      Point way = anchor + offset(run_.level.navmesh ? detour_on_navmesh : detour) - from;
      // Among walls, only short segments are clear.
      const Micrometres longest{longest_segment.count / (1 + attempt / 3)};
      while (!within({}, way, longest)) way = {way.x / 2, way.y / 2, way.z / 2};
      const auto to = walk_towards(run_.level, from, to_whole_millimetres(from + way));
      if (to) return to;
    }
    return std::nullopt;
  }

  std::vector<Nanoseconds> sight_flips() const {
    std::vector<Nanoseconds> times;
    for (Replay replay(run_); replay.next_tick();) {
      for (const Event& event : replay.simulation().events()) {
        if (event.observer != observer_ || event.target != target_ || event.tick.count == 0 ||
            !std::holds_alternative<SightFlipped>(event.what)) {
          continue;
        }
        times.push_back(milliseconds(run_.tick_rate().nearest_millisecond(event.tick)));
      }
    }
    return times;
  }

  Scenario& run_;
  const Scenario& original_;
  Random& random_;
  ActorId observer_;
  ActorId target_;
};

FrameRate any_frame_rate(Random& random) {
  if (random.one_in(2)) return {.fps = random.between(10, 240)};
  return {random.one_in(2) ? FrameRate::Kind::jitter : FrameRate::Kind::hitch};
}

}  // namespace

ReplayOptions replay_options_of(const Scenario& run) {
  if (run.loop.poses == PoseMode::tick) return {};
  return {.rate = run.loop.rates.front()};
}

Variations::Variations(const Scenario& scenario, Nanoseconds tail)
    : scenario_(scenario), played_(with_played_paths(scenario)), tail_(tail) {
  for (ActorId actor = 0; actor < scenario.actors.size(); ++actor) {
    if (scenario.actors[actor].spec.archetype && !targets_of(actor).empty()) {
      observers_.push_back(actor);
    }
  }
  if (observers_.empty() && !scenario.behavior) {
    throw InputError({scenario.file}, "no observer has a target, so there is nothing to explore");
  }
}

std::vector<ActorId> Variations::targets_of(ActorId observer) const {
  std::vector<ActorId> targets;
  for (ActorId actor = 0; actor < scenario_.actors.size(); ++actor) {
    if (forms_pair(*scenario_.policy, scenario_.actors[observer].spec,
                   scenario_.actors[actor].spec)) {
      targets.push_back(actor);
    }
  }
  return targets;
}

void Variations::vary_encounter(Scenario& run, Random& random) const {
  const ActorId observer = observers_[random.next() % observers_.size()];
  // On a large level most targets are out of reach, so half of the runs take the nearest.
  const std::vector<ActorId> targets = targets_of(observer);
  const auto apart = [&](ActorId target) {
    return squared_length(scenario_.actors[target].motion.position.front().value -
                          scenario_.actors[observer].motion.position.front().value);
  };
  const ActorId target =
      random.one_in(2)
          ? targets[random.next() % targets.size()]
          : *std::min_element(targets.begin(), targets.end(),
                              [&](ActorId a, ActorId b) { return apart(a) < apart(b); });

  if (is_driven(run, observer)) provoke(run, played_, observer, target, random);
  Encounter encounter(run, played_, random, observer, target);
  if (random.one_in(2)) encounter.retime();
  if (is_driven(run, target)) return;
  if (!random.one_in(4)) encounter.wander();
  if (random.one_in(2)) encounter.sway();
}

Scenario Variations::vary(std::uint64_t seed) const {
  Random random(seed);
  Scenario run = scenario_;
  if (run.behavior) vary_npcs(run, played_, random);
  if (!observers_.empty()) vary_encounter(run, random);
  run.duration = std::min(max_time, run.duration + (random.one_in(2) ? tail_ : seconds(1)));
  if (random.one_in(3)) run.loop = {PoseMode::frame, {any_frame_rate(random)}};
  return run;
}

}  // namespace sightline::inline cmd_explore
