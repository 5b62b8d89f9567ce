#include "harness/commands/certify/generator/inert.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "harness/trace/requirements/worst_case.hpp"

namespace sightline::inline cmd_certify {
namespace {

using Reason = std::optional<std::string>;

Reason when(bool holds, std::string_view reason) {
  return holds ? Reason(reason) : std::nullopt;
}

template <class Items, class Test>
bool any(const Items& items, const Test& test) {
  return std::any_of(items.begin(), items.end(), test);
}

// Each rule says why one version does not depend on the key, anywhere on the way to the other.
class Rules {
 public:
  Rules(const Policy& policy, const Archetype& archetype, const KeyPath& key)
      : policy_(policy), archetype_(archetype), key_(key), timing_(archetype, policy.tick_rate) {}

  Reason find() const;

 private:
  bool is_instant(Millipoints speed) const { return speed.count >= timing_.level(full_meter); }
  Ticks ticks(Nanoseconds span) const { return policy_.tick_rate.ticks_up(span); }
  bool fills_at_once(Millipoints threshold) const {
    return !any(archetype_.sights, [&](const SightPolicy& sight) {
      return least_gain(sight).count < timing_.level(threshold) && !is_outshone(sight);
    });
  }
  // Whether another sight has filled the meter whenever this one sees.
  bool is_outshone(const SightPolicy& sight) const {
    return any(archetype_.sights, [&](const SightPolicy& other) {
      return is_instant(least_gain(other)) && sees_every_sample_of(other, sight, policy_.tick_rate);
    });
  }
  Reason of_suspicion() const;
  Reason of_body() const;
  Reason of_sight() const;
  Reason of_edge(const SightPolicy& sight) const;
  template <class Place>
  Reason of_knot(const Curve<Place>& curve, Place least, Place most, bool is_all_or_none) const;
  Reason of_factor(const SightPolicy& sight) const;
  Reason of_hearing() const;
  Reason of_meter() const;
  Reason of_acquiring(const AcquirePolicy& acquire) const;
  Reason of_release() const;
  Reason of_alerts() const;
  Reason of_priority() const;

  const Policy& policy_;
  const Archetype& archetype_;
  const KeyPath& key_;
  Timing timing_;
};

Reason Rules::of_body() const {
  const auto& all = policy_.archetypes;
  const bool touch = any(all, [](const Archetype& one) { return one.touch; });
  const bool sight = any(all, [](const Archetype& one) { return !one.sights.empty(); });
  const bool muffle = any(all, [](const Archetype& one) {
    return (one.hearing && one.hearing->muffle < factor_one) ||
           (one.alerts && one.alerts->muffle < factor_one);
  });
  const bool blocks = any(all, [](const Archetype& one) {
    return any(one.sights, [](const SightPolicy& own) { return !own.blocked_by.empty(); });
  });
  if (key_[1] == "radius") return when(!touch && !blocks, "no archetype has touch");
  if (lists(key_, "points")) return when(!sight, "no archetype has a sight");
  return when(!touch && !sight && !muffle, "no sense draws a line from or to an eye");
}

Reason Rules::of_sight() const {
  const auto& sights = archetype_.sights;
  const SightPolicy& sight = *std::find_if(
      sights.begin(), sights.end(), [&](const SightPolicy& one) { return one.name == key_[1]; });
  for (const SightPolicy& other : sights) {
    if (&other != &sight && sees_every_sample_of(other, sight, policy_.tick_rate) &&
        other.interval_ticks(policy_.tick_rate) == sight.interval_ticks(policy_.tick_rate) &&
        (least_gain(other) >= peak_of(sight).gain || is_instant(least_gain(other)))) {
      return fmt::format("sight '{}' sees all that it sees, as often and with no less gain",
                         other.name);
    }
  }
  if (key_[2] == "lose_while") {
    return when(sight.lose_range == sight.range && sight.lose_fov == sight.fov,
                "the sight has no wider cone to switch to");
  }
  if (key_[2] == "range_from" && sight.apex_behind.count == 0) return "the apex is at the eye";
  if (sight.when.empty()) return "it never works";
  if (key_.back() == "min_points") return when(sight.point != unstated, "it tests one point");
  if (key_.size() == 5) return of_factor(sight);
  if (Reason reason = of_edge(sight)) return reason;
  return when(key_[2] == "gain" && is_outshone(sight),
              "whenever it sees, the meter is full at once");
}

Reason Rules::of_edge(const SightPolicy& sight) const {
  const std::string& key = key_[2];
  const bool is_range = key == "range" || key == "lose_range";
  const bool is_angle = key == "fov" || key == "lose_fov" || key.ends_with("half_angle");
  const bool is_wider = key.starts_with("lose_");
  if (!is_range && !is_angle) return std::nullopt;
  if (is_wider && sight.lose_while == LoseWhile::detected && !lists(sight.when, State::detected)) {
    return "it does not work while a target is detected";
  }
  const auto has_faded = [](const auto& curve, auto edge) {
    return !curve.empty() && curve.back().factor.count == 0 && curve.back().place <= edge;
  };
  // The far end is nearest to the eye straight ahead.
  const Micrometres margin = sight.range_offset();
  const Nanodegrees half{(is_wider ? sight.lose_fov : sight.fov).count / 2};
  return when(is_range ? has_faded(sight.gain_by_distance,
                                   (is_wider ? sight.lose_range : sight.range) - margin)
                       : sight.fov_by_distance.empty() && has_faded(sight.gain_by_angle, half),
              "its gain has fallen to 0 by this edge");
}

// A knot bears only on the curve between its neighbours.
template <class Place>
Reason Rules::of_knot(const Curve<Place>& curve, Place least, Place most,
                      bool is_all_or_none) const {
  const std::size_t index = std::stoul(key_[3]) - 1;
  const Knot<Place>& before = curve[index == 0 ? 0 : index - 1];
  const Knot<Place>& after = curve[std::min(index + 1, curve.size() - 1)];
  const Billionths factor = curve[index].factor;
  if ((index > 0 && before.place >= most) || (index + 1 < curve.size() && after.place <= least)) {
    return "the sight sees nothing that is measured near this knot";
  }
  if (is_all_or_none && std::min({before.factor, factor, after.factor}).count > 0) {
    return "an instant gain heeds only a factor of 0";
  }
  return when(key_[4] != "factor" && before.factor == factor && after.factor == factor,
              "the curve is level on both sides of this knot");
}

Reason Rules::of_factor(const SightPolicy& sight) const {
  const std::string& key = key_[2];
  const bool at_once = sight.gain == instant;
  if (key == "fov_by_distance") {
    return of_knot(sight.fov_by_distance, sight.least_distance(), sight.lose_reach(), false);
  }
  if (key == "gain_by_distance") {
    return of_knot(sight.gain_by_distance, sight.least_distance(), sight.lose_reach(), at_once);
  }
  if (key == "gain_by_angle") {
    return of_knot(sight.gain_by_angle, {}, {sight.lose_fov.count / 2}, at_once);
  }
  if (key == "gain_by_light") return of_knot(sight.gain_by_light, {}, factor_one, at_once);
  if (key == "gain_by_speed") {
    return of_knot(sight.gain_by_speed, sight.lose_speed, {never.count}, at_once);
  }
  const auto shows = [&](const StanceRule& rule) {
    return rule.name == key_[3] && rule.factor.count > 0;
  };
  return when(at_once && any(sight.by_stance, shows), "an instant gain heeds only a factor of 0");
}

Reason Rules::of_hearing() const {
  const HearingPolicy& hearing = *archetype_.hearing;
  if (key_[1] == "cap") {
    const auto feeds = [](const Ring& ring) { return !ring.acquires && ring.amount.count > 0; };
    return when(!any(hearing.rings, feeds), "no ring adds to the meter without detecting");
  }
  if (key_.size() < 4 || key_[3] != "amount") return std::nullopt;
  const Ring& ring = hearing.rings[std::stoul(key_[2]) - 1];
  if (ring.acquires) return "a ring that acquires fills the meter";
  return when(ring.amount.count > 0 && ring.amount >= hearing.cap, "one noise reaches the cap");
}

Reason Rules::of_meter() const {
  if (key_[1] == "decay") {
    return when(is_instant(archetype_.meter.decay), "one tick empties the meter");
  }
  if (key_[1] != "suspicious") return std::nullopt;
  if (!timing_.can_hesitate()) return "whatever it senses, it detects at once";
  const Millipoints threshold = archetype_.meter.suspicious;
  const auto& hearing = archetype_.hearing;
  const auto falls_short = [&](const Ring& ring) {
    return !ring.acquires && std::min(ring.amount, hearing->cap) < threshold;
  };
  return when(fills_at_once(threshold) && !(hearing && any(hearing->rings, falls_short)),
              "the first tick of every sense lifts the meter this high");
}

Reason Rules::of_acquiring(const AcquirePolicy& acquire) const {
  const auto& sights = archetype_.sights;
  if (sights.empty()) return "only a sight acquires by degrees, and it has none";
  if (key_[1] == "threshold") {
    return when(fills_at_once(acquire.threshold),
                "the first tick of every sight lifts the meter this high");
  }
  const auto takes_less = [&](const SightPolicy& sight) {
    return sight.interval_ticks(policy_.tick_rate) * (acquire.samples - 1) < ticks(acquire.delay);
  };
  if (key_[1] == "delay") {
    return when(fills_at_once(acquire.threshold) && !any(sights, takes_less),
                "`samples` always takes at least as long");
  }
  const Ticks sampling = sights[0].interval_ticks(policy_.tick_rate) * (acquire.samples - 1);
  return when(sights.size() == 1 && sampling <= ticks(acquire.delay),
              "`delay` always takes at least as long");
}

Reason Rules::of_release() const {
  if (key_[1] != "threshold") return std::nullopt;
  if (archetype_.release.delay == never) return "a detected target is never lost";
  if (!is_instant(archetype_.meter.decay)) return std::nullopt;
  if (archetype_.meter.decay_delay.count == 0) return "the meter empties on the first unfed tick";
  return when(fills_at_once(full_meter) && archetype_.release.threshold < full_meter,
              "while a target is detected, the meter is either full or empty");
}

Reason Rules::of_alerts() const {
  const AlertPolicy& alerts = *archetype_.alerts;
  const auto hop = [&](const Archetype& sender) {
    return sender.alerts ? std::max(Ticks{1}, ticks(sender.alerts->delay)) : never_ticks;
  };
  Ticks quickest = hop(archetype_);
  bool relays_others = false;
  for (const Archetype& other : policy_.archetypes) {
    if (other.name == archetype_.name || !other.alerts) continue;
    quickest = std::min(quickest, hop(other));
    relays_others = relays_others || other.alerts->hops > 1;
  }
  if (key_[1] == "ignores" && alerts.muffle == factor_one) return "walls do not muffle";
  if (key_[1] == "from" && !timing_.can_hesitate()) return "whatever it senses, it detects at once";
  if (!any(policy_.archetypes, [&](const Archetype& one) { return listens_to(one, archetype_); })) {
    return "no archetype listens to its channel";
  }
  const bool is_own_only =
      lists<std::string>({"expiry", "repeat", "hops", "from", "windup"}, key_[1]);
  if ((is_own_only || !relays_others) && hop(archetype_) >= ticks(alerts.expiry)) {
    return "its alerts expire before they arrive";
  }
  return when(key_[1] == "hops" && hop(archetype_) + quickest * alerts.hops >= ticks(alerts.expiry),
              "its alerts expire before they could make one more hop");
}

Reason Rules::of_priority() const {
  const auto is_had = [&](Sense sense) {
    if (sense == Sense::alert) {
      return any(policy_.archetypes,
                 [&](const Archetype& one) { return listens_to(archetype_, one); });
    }
    return sense == Sense::damage || (sense == Sense::touch && archetype_.touch) ||
           (sense == Sense::sight && !archetype_.sights.empty()) ||
           (sense == Sense::hearing && archetype_.hearing);
  };
  const std::vector<Sense>& priority = archetype_.primary.priority;
  if (key_[1] == "hold") {
    return when(!any(priority, [&](Sense sense) { return sense != Sense::alert && is_had(sense); }),
                "`priority` names none of its own senses");
  }
  if (key_[1] != "priority") return std::nullopt;
  const std::size_t second = std::stoul(key_[2]);
  return when(
      second < priority.size() && (!is_had(priority[second - 1]) || !is_had(priority[second])),
      "it lacks one of the two senses whose order this is");
}

// Only its own evidence ages in this memory, so a suspicion that an alert raises does not count.
Reason Rules::of_suspicion() const {
  if (!timing_.can_hesitate()) return "whatever it senses, it detects at once";
  const auto can_let_go = [&](const SightPolicy& sight) {
    return timing_.slowest_detection(sight) >= sight.interval_ticks(policy_.tick_rate);
  };
  const auto only_warns = [](const Ring& ring) { return !ring.acquires; };
  const auto& hearing = archetype_.hearing;
  return when(!any(archetype_.sights, can_let_go) && !(hearing && any(hearing->rings, only_warns)),
              "whatever it sees, it detects before the next sample");
}

Reason Rules::find() const {
  const std::string& section = key_.front();
  if (section == "body") return of_body();
  if (!archetype_.has_targets()) return "it detects nobody";
  const bool is_of_attitudes = section == "notices_disabled" || lists(key_, "blocked_by");
  const auto is_neutral = [](const AttitudeRule& rule) { return rule.is == Attitude::neutral; };
  if (is_of_attitudes && key_.back() == "neutral" && !any(policy_.attitudes, is_neutral)) {
    return "no two teams are neutral";
  }
  if (section == "notices_disabled") {
    const auto is_detected = [&](Attitude one) { return word(one) == key_.back(); };
    return when(any(archetype_.detects, is_detected), "it detects them, disabled or not");
  }
  if (section == "sight") return of_sight();
  if (section == "hearing") return of_hearing();
  if (section == "meter") return of_meter();
  if (section == "acquire") return of_acquiring(archetype_.acquire);
  if (section == "release") return of_release();
  if (section == "alerts") return of_alerts();
  if (section == "listens" && key_.size() == 2) {
    const auto sends = [&](const Archetype& one) {
      return one.alerts && one.alerts->channel == key_[1];
    };
    return when(!any(policy_.archetypes, sends), "no archetype sends on this channel");
  }
  if (section == "primary") return of_priority();
  if (archetype_.release.delay == never && (section == "reacquire" || key_.back() == "lost")) {
    return "a detected target is never lost";
  }
  if (section == "reacquire") return of_acquiring(archetype_.reacquire);
  return key_ == KeyPath{"memory", "suspicious"} ? of_suspicion() : std::nullopt;
}

}  // namespace

std::optional<std::string> why_alike(const Policy& policy, const Archetype& one,
                                     const Archetype& other, const KeyPath& key) {
  Reason reason = Rules(policy, one, key).find();
  if (!reason || reason != Rules(policy, other, key).find()) return std::nullopt;
  // `reacquire` follows `acquire` in the keys that it does not state.
  const auto keys_of = [](const AcquirePolicy& rule) {
    return std::tuple(rule.threshold, rule.delay, rule.samples);
  };
  if (key.front() == "acquire" && keys_of(one.reacquire) != keys_of(other.reacquire) &&
      !why_alike(policy, one, other, {"reacquire", key[1]})) {
    return std::nullopt;
  }
  return reason;
}

}  // namespace sightline::inline cmd_certify
