// A snapshot's state: the order of its values, and the range of each on its own. A released
// version is frozen, so state that is added later goes under `if (archive_.since(version))`.
#pragma once

#include <algorithm>
#include <tuple>

#include "runtime/policy/keys.hpp"
#include "runtime/world/limits.hpp"
#include "runtime/world/simulation_state.hpp"

namespace sightline::inline snapshot {

// The archive is a ByteWriter over a constant state, or a ByteReader over an empty one.
template <class Archive>
class Layout {
 public:
  Layout(Archive& archive, TickRate rate)
      : archive_(archive), rate_(rate), times_{0, latest_clock(rate).count} {}

  void state(auto& state, auto& observers) {
    archive_.optional(state.clock, [&](auto& clock) { archive_.number(clock.count, times_); });
    const Ticks most_run = state.clock ? rate_.ticks_down(*state.clock) + Ticks{1} : Ticks{};
    archive_.number(state.next_tick.count, {0, most_run.count});
    const Instant now = rate_.instant(state.clock.value_or(Nanoseconds{}));
    archive_.number(state.last_pose_time.count, {0, now.count});
    past_ = {0, state.next_tick.count};
    future_ = {state.next_tick.count, (state.next_tick + rate_.ticks_up(max_time)).count + 1};

    archive_.number(state.actors_added, {0, last_serial});
    archive_.list(state.actors, [&](auto& item) { actor(item, state.actors_added); });
    ids_ = {0, static_cast<std::int64_t>(state.actors.size()) - 1};
    archive_.list(state.poses, [&](auto& item) { pose(item); });
    archive_.list(observers, [&](auto& item) { observer(item); });
    schedules(state);
    changes(state);
    if (archive_.since(3)) flag(state.staggered);
  }

  void volumes(auto& volumes) {
    archive_.list(volumes, [&](auto& volume) {
      choice(volume.kind);
      point(volume.min);
      point(volume.max);
      archive_.text(volume.layer);
      archive_.number(volume.factor.count, any_fraction);
      archive_.number(volume.reveal.count, any_length);
      archive_.text(volume.name);
      if (!archive_.since(3)) return;
      archive_.optional(volume.density,
                        [&](auto& density) { archive_.number(density.count, any_density); });
      flag(volume.see_out);
      flag(volume.stops_touch);
    });
  }

  // From here to `private` are the values that behaviour's state has too. They come after state().
  void flag(auto& value) { archive_.number(value, {0, 1}); }
  void id(auto& value) { archive_.number(value, ids_); }
  void index(auto& value) { archive_.number(value, {0, INT32_MAX}); }
  template <class Enum>
  void choice(Enum& value) {
    archive_.number(value, {0, std::ssize(all_words<std::remove_const_t<Enum>>) - 1});
  }

  void point(auto& at) {
    for (auto* coordinate : {&at.x, &at.y, &at.z}) archive_.number(*coordinate, any_coordinate);
  }

  void pose(auto& pose) {
    point(pose.feet);
    archive_.number(pose.facing.count, any_turn);
    archive_.number(pose.pitch.count, any_turn);
    archive_.number(pose.head.count, any_turn);
  }

  void time(auto& value) { archive_.number(value.count, times_); }
  void past_tick(auto& tick) { archive_.number(tick.count, past_); }

 private:
  void body(auto& body) {
    archive_.number(body.eye.count, body_offset);
    archive_.number(body.radius.count, {0, body_offset.max});
    body_points(body.points);
    archive_.list(body.stances, [&](auto& stance) {
      archive_.text(stance.name);
      archive_.number(stance.eye.count, body_offset);
      body_points(stance.points);
      if (!archive_.since(3)) return;
      archive_.number(stance.eye_forward.count, body_offset);
      archive_.number(stance.eye_right.count, body_offset);
    });
  }

  void body_points(auto& points) {
    archive_.list(points, [&](auto& at) {
      for (auto* part : {&at.forward, &at.up, &at.right}) archive_.number(part->count, body_offset);
    });
  }

  void actor(auto& actor, std::int64_t actors_added) {
    archive_.text(actor.spec.name);
    archive_.number(actor.serial, {1, actors_added});
    flag(actor.removed);
    if (actor.removed) return archive_.number(actor.reusable_from.count, {0, future_.max});
    archive_.optional(actor.spec.archetype, [&](auto& archetype) { index(archetype); });
    archive_.text(actor.spec.team);
    body(actor.spec.body);
    archive_.optional(actor.last_feet, [&](auto& feet) { point(feet); });
    archive_.number(actor.speed.count, {0, million * billion});
    archive_.list(actor.open_gates, [&](auto& open) { flag(open); });
    choice(actor.spec.kind);
    choice(actor.presence);
    index(actor.stance);
    archive_.number(actor.light.count, any_fraction);
    if (archive_.since(3)) archive_.optional(actor.feet_before, [&](auto& feet) { point(feet); });
  }

  void evidence(auto& evidence) {
    point(evidence.at);
    past_tick(evidence.tick);
    archive_.number(evidence.sense, {0, static_cast<int>(Sense::hearing)});
  }

  void alert(auto& alert) {
    for (auto* actor : {&alert.target, &alert.origin, &alert.sender}) id(*actor);
    evidence(alert.observation);
    archive_.number(alert.expires.count, future_);
    archive_.number(alert.hops, any_count);
    archive_.number(alert.hops_left, {0, any_count.max - alert.hops});
  }

  void pair(auto& pair) {
    id(pair.target);
    choice(pair.state);
    flag(pair.seen);
    archive_.number(pair.meter.count, {0, full_meter.count * rate_.per_second});
    for (auto* tick : {&pair.last_fed, &pair.entered, &pair.streak}) {
      archive_.number(tick->count, past_);
    }
    archive_.optional(pair.evidence, [&](auto& item) { evidence(item); });
    for (auto& tick : pair.last_offer) archive_.number(tick.count, {-never_ticks.count, past_.max});
    archive_.optional(pair.alert, [&](auto& item) { alert(item); });
  }

  void observer(auto& observer) {
    archive_.list(observer.sightings, [&](auto& of_one_sight) {
      archive_.list(of_one_sight, [&](auto& sighting) {
        id(sighting.target);
        archive_.number(sighting.samples, past_);
        point(sighting.at);
        archive_.number(sighting.gain.count, {0, instant.count});
      });
    });
    archive_.list(observer.touching, [&](auto& target) { id(target); });
    archive_.list(observer.memory.pairs, [&](auto& item) { pair(item); });
    archive_.list(observer.memory.forgotten, [&](auto& target) { id(target); });
    archive_.number(observer.memory.primary, {0, nobody});
    archive_.list(observer.memory.wind_ups, [&](auto& wind_up) {
      id(wind_up.target);
      archive_.number(wind_up.ends.count, future_);
    });
  }

  void changes(auto& state) {
    archive_.number(state.seed, {INT64_MIN, INT64_MAX});
    flag(state.sides_changed);
    archive_.list(state.attitudes, [&](auto& rule) {
      archive_.list(rule.teams, [&](auto& team) { archive_.text(team); });
      choice(rule.is);
    });
    archive_.list(state.ended_sights, [&](auto& ended_sight) {
      id(ended_sight.observer);
      id(ended_sight.target);
      index(ended_sight.archetype);
      index(ended_sight.sight);
      choice(ended_sight.why);
    });
  }

  void schedules(auto& state) {
    const auto noise_key = [](const Noise& noise) {
      return std::tuple(noise.time, noise.source, noise.loudness, noise.at, noise.kind);
    };
    archive_.list(in_order(state.noises, noise_key), [&](auto& noise) {
      time(noise.time);
      id(noise.source);
      archive_.number(noise.loudness.count, {0, max_loudness.count});
      archive_.optional(noise.at, [&](auto& at) { point(at); });
      index(noise.kind);
    });
    const auto damage_key = [](const Damage& damage) {
      return std::tuple(damage.time, damage.source, damage.victim, damage.hidden);
    };
    archive_.list(in_order(state.damage, damage_key), [&](auto& damage) {
      time(damage.time);
      id(damage.source);
      id(damage.victim);
      flag(damage.hidden);
    });
    const auto alert_key = [](const AlertInFlight& flight) {
      const Alert& alert = flight.alert;
      return std::tuple(flight.arrives, flight.receiver, alert.target, alert.origin, alert.sender,
                        alert.observation.tick, alert.hops, alert.expires, alert.hops_left);
    };
    archive_.list(in_order(state.alerts, alert_key), [&](auto& flight) {
      archive_.number(flight.arrives.count, future_);
      id(flight.receiver);
      alert(flight.alert);
    });
    archive_.list(state.forgettings, [&](auto& forgetting) {
      id(forgetting.observer);
      id(forgetting.target);
      choice(forgetting.from);
    });
  }

  // A heap's order depends on its history and on the standard library, so it is written sorted.
  // That is a heap too.
  template <class Item, class KeyOf>
  static std::vector<Item> in_order(const std::vector<Item>& heap, const KeyOf& key) {
    std::vector<Item> items = heap;
    std::sort(items.begin(), items.end(),
              [&](const Item& a, const Item& b) { return key(a) < key(b); });
    return items;
  }
  template <class Item, class KeyOf>
  static std::vector<Item>& in_order(std::vector<Item>& unread, const KeyOf& /*key*/) {
    return unread;
  }

  Archive& archive_;
  TickRate rate_;
  Limits times_;
  Limits past_;
  Limits future_;
  Limits ids_;
};

}  // namespace sightline::inline snapshot
