// Every policy key, described once. The unit is the member's type, and the default is the member's
// initial value. The reader and its checks, the schema, a job, a snapshot's fingerprint, `mutate`
// and the manual's table all follow from these tables.
#pragma once

#include "runtime/core/key.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::inline policy {

inline constexpr Limits meter_value{0, full_meter.count};
inline constexpr Limits meter_speed{0, greatest_gain.count, "instant"};
inline constexpr Limits cone_angle{0, degrees(360).count};
inline constexpr Limits gate_speed{0, metres(1000).count};
inline constexpr Limits body_offset{-metres(1000).count, metres(1000).count};
inline constexpr Limits long_span = any_span.above_zero().or_word("never");
inline constexpr Limits any_fraction{0, factor_one.count};
inline constexpr Limits any_gain_factor{0, thousand* factor_one.count};
inline constexpr Limits any_density{0, thousand* factor_one.count};
inline constexpr Limits any_half_angle{0, degrees(180).count};

// Keys that are other ways to write the ones below, and so have no member.
inline constexpr Key extends_key{"extends",
                                 "Another archetype, whose keys are this one's defaults."};
inline constexpr Key half_angle_key{"half_angle", "Half of `fov`, written in its place.",
                                    any_half_angle};
inline constexpr Key lose_half_angle_key{
    "lose_half_angle", "Half of `lose_fov`, written in its place.", any_half_angle};

constexpr Key place_key(Micrometres) {
  return {"distance", "From the eye to the body point.", any_length, true};
}
constexpr Key place_key(Nanodegrees) {
  return {"angle", "From the view direction.", any_half_angle, true};
}
constexpr Key place_key(Billionths) {
  return {"light", "The light on the target.", any_fraction, true};
}
constexpr Key place_key(MicrometresPerSecond) {
  return {"speed", "The target's speed.", gate_speed, true};
}

template <class Value>
concept IsKnot = Is<Value, Knot<decltype(Value::place)>>;

void visit_keys(IsKnot auto& knot, auto&& visit) {
  visit(place_key(knot.place), knot.place);
  visit(Key{"factor", "The curve's value there.", any_gain_factor, true}, knot.factor);
}

void visit_keys(Is<Stance> auto& stance, auto&& visit) {
  visit(Key{"eye", "Height of the eye in this stance, or `[forward, up, right]` to lean.",
            body_offset, true},
        stance.eye);
  visit(
      Key{"eye_forward", "How far the eye leans along the facing.", body_offset}.of_feature("lean"),
      stance.eye_forward);
  visit(Key{"eye_right", "How far it leans to the right.", body_offset}.of_feature("lean"),
        stance.eye_right);
  visit(Key{"points", "What others can see in this stance.", body_offset, false, "eye"},
        stance.points);
}

void visit_keys(Is<StanceRule> auto& rule, auto&& visit) {
  visit(Key{"factor", "Multiplies the gain.", any_gain_factor}, rule.factor);
  visit(Key{"min_points", "Replaces the sight's.", any_count.or_word("same")}, rule.min_points);
}

void visit_keys(Is<Body> auto& body, auto&& visit) {
  visit(Key{"eye", "Height of the eye above the feet.", body_offset}, body.eye);
  visit(Key{"points", "What others can see: heights, or `[forward, up, right]` turned by facing.",
            body_offset, false, "eye"},
        body.points);
  visit(
      Key{"radius", "Reach of touch, and half the width that blocks sight.", {0, body_offset.max}},
      body.radius);
  visit(Key{"stances", "Its stances other than `stand`, by name."}.of_feature("stances"),
        body.stances);
}

void visit_keys(Is<SightPolicy> auto& sight, auto&& visit) {
  visit(Key{"range", "From the eye or the apex to a body point.", any_length, true}, sight.range);
  visit(Key{"fov", "The whole angle of the cone.", cone_angle, true}, sight.fov);
  visit(Key{"lose_range", "Replaces `range` as `lose_while` says; not below it.", any_length, false,
            "range"}
            .at_least("range"),
        sight.lose_range, sight.range);
  visit(Key{"lose_fov", "Replaces `fov` as `lose_while` says; not below it.", cone_angle, false,
            "fov"}
            .at_least("fov"),
        sight.lose_fov, sight.fov);
  visit(Key{"lose_while", "Widen while the pair is detected, or while this sight sees."},
        sight.lose_while);
  visit(Key{"vertical_fov", "The whole angle up and down, which makes `fov` the level one.",
            cone_angle.or_word("round")}
            .of_feature("sight_shapes"),
        sight.vertical_fov);
  visit(Key{"fov_by_distance", "A curve, never above 1, that multiplies `fov` and `lose_fov`."}
            .of_feature("sight_shapes"),
        sight.fov_by_distance);
  visit(Key{"min_range", "It is blind nearer than this; not above `range`.", any_length}
            .at_most("range")
            .of_feature("sight_shapes"),
        sight.min_range);
  visit(Key{"apex_behind", "Angles are measured from so far behind the eye.", {0, body_offset.max}}
            .of_feature("sight_shapes"),
        sight.apex_behind);
  visit(Key{"range_from", "Where `range`, `lose_range` and `min_range` are measured from."}
            .of_feature("apex_range"),
        sight.range_from);
  visit(Key{"interval", "Time between samples; at least one tick.", any_span}, sight.interval);
  visit(Key{"when", "It works while the observer's most aware pair is in one of these."}.of_feature(
            "alertness"),
        sight.when);
  visit(Key{"los", "What can block the line of sight."}, sight.los);
  visit(Key{"ignores", "Layers that do not block this sight."}, sight.ignores);
  visit(Key{"blocked_by", "The attitudes of those whose bodies block this sight."}.of_feature(
            "blocking_bodies"),
        sight.blocked_by);
  visit(Key{"min_points", "Body points that must be in view.", any_count}, sight.min_points);
  visit(Key{"point", "The only body point that it tests, counted from 1.", any_count.or_word("all")}
            .of_feature("sight_shapes"),
        sight.point);
  visit(Key{"min_speed", "A target must reach this speed to be seen.", gate_speed},
        sight.min_speed);
  visit(Key{"lose_speed", "It is then seen until it drops below this; not above `min_speed`.",
            gate_speed, false, "min_speed"}
            .at_most("min_speed"),
        sight.lose_speed, sight.min_speed);
  visit(Key{"gain", "Meter points gained in a second of seeing.", meter_speed}, sight.gain);
  visit(Key{"gain_by_distance", "A curve that multiplies the gain."}.of_feature("gain_factors"),
        sight.gain_by_distance);
  visit(Key{"gain_by_angle", "A curve that multiplies the gain."}.of_feature("gain_factors"),
        sight.gain_by_angle);
  visit(Key{"gain_by_light", "A curve that multiplies the gain."}.of_feature("gain_factors"),
        sight.gain_by_light);
  visit(Key{"gain_by_speed", "A curve that multiplies the gain."}.of_feature("gain_factors"),
        sight.gain_by_speed);
  visit(Key{"by_stance", "What the target's stance changes, by its name."}.of_feature("stances"),
        sight.by_stance);
}

void visit_keys(Is<Ring> auto& ring, auto&& visit) {
  visit(Key{"range", "Reach for a noise of loudness 1.", any_length, true}, ring.range);
  visit(Key{"amount", "Meter points for each noise.", meter_value}, ring.amount);
  visit(Key{"acquires", "Whether a noise in this ring detects at once."}, ring.acquires);
  visit(Key{"kinds", "The kinds of noise that it hears; with none, those that no ring lists."}
            .of_feature("noise_kinds"),
        ring.kinds);
  visit(Key{"when", "It works while the observer's most aware pair is in one of these."}.of_feature(
            "alertness"),
        ring.when);
  visit(Key{"scatter", "The heard position is off by up to this much.", {0, body_offset.max}}
            .of_feature("scatter"),
        ring.scatter);
}

void visit_keys(Is<HearingPolicy> auto& hearing, auto&& visit) {
  visit(Key{"rings",
            "The smallest that reaches a noise hears it. One ring's keys may stand here "
            "instead."},
        hearing.rings);
  visit(Key{"cap", "Noise lifts the meter no higher.", meter_value}, hearing.cap);
  visit(Key{"propagation", "Measure straight, or by the shortest path."}, hearing.propagation);
  visit(Key{"muffle", "The part of a ring's range that is left through a wall.", any_fraction},
        hearing.muffle);
  visit(Key{"ignores", "Layers that do not muffle."}, hearing.ignores);
}

void visit_keys(Is<MeterPolicy> auto& meter, auto&& visit) {
  visit(Key{"suspicious", "A sensed target is suspicious from this value on.", meter_value},
        meter.suspicious);
  visit(Key{"decay", "Meter points lost in a second.", meter_speed.above_zero()}, meter.decay);
  visit(Key{"decay_delay", "Time without feeding before decay starts.", any_span},
        meter.decay_delay);
}

void visit_keys(Is<AcquirePolicy> auto& acquire, auto&& visit) {
  visit(Key{"threshold", "The meter must be at least this.", meter_value}, acquire.threshold);
  visit(Key{"delay", "For so long, with the target seen.", any_span}, acquire.delay);
  visit(Key{"samples", "Samples in a row on which one sight saw.", any_count}, acquire.samples);
}

void visit_keys(Is<ReleasePolicy> auto& release, auto&& visit) {
  visit(Key{"threshold", "The meter must be at most this.", meter_value}, release.threshold);
  visit(Key{"delay", "For so long, with the target unconfirmed.", any_span.or_word("never")},
        release.delay);
}

void visit_keys(Is<MemoryPolicy> auto& memory, auto&& visit) {
  visit(Key{"suspicious", "How long a suspicion lasts without evidence.", long_span},
        memory.suspicious);
  visit(Key{"lost", "How long a lost target is remembered.", long_span}, memory.lost);
}

void visit_keys(Is<AlertPolicy> auto& alerts, auto&& visit) {
  visit(Key{"range", "Reach, from feet to feet.", any_length, true}, alerts.range);
  visit(Key{"expiry", "Life, counted from the observation.", any_span.above_zero(), true},
        alerts.expiry);
  visit(Key{"delay", "Time on the way; at least one tick.", any_span}, alerts.delay);
  visit(Key{"repeat", "Time between alerts while the target is confirmed.", long_span},
        alerts.repeat);
  visit(Key{"hops", "How often this observer's alerts may be sent on, the first send included.",
            any_count},
        alerts.hops);
  visit(Key{"channel", "Only those who listen to it get the alerts."}.of_feature("alert_channels"),
        alerts.channel);
  visit(Key{"from", "The least state at which it sends."}.of_feature("early_alerts"), alerts.from);
  visit(Key{"windup", "Time before the first alert leaves, in which a takedown stops it.", any_span}
            .of_feature("windup"),
        alerts.windup);
  visit(
      Key{"muffle", "The part of the range that is left through a wall.", any_fraction}.of_feature(
          "muffled_alerts"),
      alerts.muffle);
  visit(Key{"ignores", "Layers that do not muffle."}.of_feature("layers"), alerts.ignores);
}

void visit_keys(Is<PrimaryPolicy> auto& primary, auto&& visit) {
  visit(Key{"priority", "The senses that rank targets, the strongest first."}, primary.priority);
  visit(Key{"hold", "How long a sense stays current.", any_span}, primary.hold);
  visit(Key{"margin", "A rival of equal rank must be nearer by more than this.", any_length},
        primary.margin);
}

void visit_keys(Is<Archetype> auto& archetype, auto&& visit) {
  visit(Key{"team", "The team of its actors."}, archetype.team);
  visit(Key{"detects", "The attitudes that it watches for."}, archetype.detects);
  visit(Key{"notices_disabled", "The attitudes of those who are clues to it while disabled."}
            .of_feature("disabled_clues"),
        archetype.notices_disabled);
  visit(Key{"body", "Its size, and what others can see of it."}, archetype.body);
  visit(Key{"sight", "Its cones, by name."}, archetype.sights);
  visit(Key{"hearing", "Its hearing."}, archetype.hearing);
  visit(Key{"touch", "Whether it senses contact."}, archetype.touch);
  visit(Key{"meter", "The awareness meter, which runs from 0 to 100."}, archetype.meter);
  visit(Key{"acquire", "When a target becomes detected."}, archetype.acquire);
  visit(Key{"reacquire",
            "Replaces `acquire` while the target is lost, key by key.",
            {},
            false,
            "acquire"},
        archetype.reacquire, archetype.acquire);
  visit(Key{"release", "When a detected target becomes lost."}, archetype.release);
  visit(Key{"memory", "When a target is forgotten."}, archetype.memory);
  visit(Key{"alerts", "How it tells its friends."}, archetype.alerts);
  visit(Key{"primary", "How it picks its primary target."}, archetype.primary);
  visit(
      Key{"listens", "The channels whose alerts it takes.", {}, false, "alerts.channel"}.of_feature(
          "alert_channels"),
      archetype.listens);
}

void visit_keys(Is<AttitudeRule> auto& rule, auto&& visit) {
  visit(Key{"teams", "Two teams, or one team twice.", {}, true}, rule.teams);
  visit(Key{"is", "Their attitude, both ways.", {}, true}, rule.is);
}

void visit_keys(Is<Policy> auto& policy, auto&& visit) {
  visit(Key{"tick_rate", "Ticks in a second.", {1, 1000}}, policy.tick_rate.per_second);
  visit(Key{"attitudes", "Exceptions to: friendly to one's own team, hostile to the rest."},
        policy.attitudes);
  visit(Key{"archetypes", "The kinds of observer, by name.", {}, true}, policy.archetypes);
}

}  // namespace sightline::inline policy
