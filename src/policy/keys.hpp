// Every policy key, described once: name, help and limits. The unit is the member's type, and the
// default is the member's initial value.
#pragma once

#include "core/key.hpp"
#include "policy/policy.hpp"

namespace sightline {

inline constexpr Limits meter_value{0, full_meter.count};
inline constexpr Limits meter_speed{0, points(million).count, "instant"};
inline constexpr Limits cone_angle{0, degrees(360).count};
inline constexpr Limits gate_speed{0, metres(1000).count};
inline constexpr Limits body_offset{-metres(1000).count, metres(1000).count};
inline constexpr Limits long_span = any_span.above_zero().or_word("never");

void visit_keys(Is<Body> auto& body, auto&& visit) {
  visit(Key{"eye", "Height of the eye above the feet.", body_offset}, body.eye);
  visit(Key{"points", "What others can see: heights, or `[forward, up, right]` turned by facing.",
            body_offset, false, "eye"},
        body.points);
  visit(Key{"radius", "Reach of touch.", {0, body_offset.max}}, body.radius);
}

void visit_keys(Is<SightPolicy> auto& sight, auto&& visit) {
  visit(Key{"range", "From the eye to a body point.", any_length, true}, sight.range);
  visit(Key{"fov", "The whole angle of the round cone.", cone_angle, true}, sight.fov);
  visit(Key{"lose_range", "Replaces `range` as `lose_while` says; not below it.", any_length, false,
            "range"},
        sight.lose_range, sight.range);
  visit(Key{"lose_fov", "Replaces `fov` as `lose_while` says; not below it.", cone_angle, false,
            "fov"},
        sight.lose_fov, sight.fov);
  visit(Key{"lose_while", "Widen while the pair is detected, or while this sight sees."},
        sight.lose_while);
  visit(Key{"interval", "Time between samples; at least one tick.", any_span}, sight.interval);
  visit(Key{"los", "What can block the line of sight."}, sight.los);
  visit(Key{"ignores", "Layers that do not block this sight."}, sight.ignores);
  visit(Key{"min_points", "Body points that must be in view.", any_count}, sight.min_points);
  visit(Key{"min_speed", "A target must reach this speed to be seen.", gate_speed},
        sight.min_speed);
  visit(Key{"lose_speed", "It is then seen until it drops below this; not above `min_speed`.",
            gate_speed, false, "min_speed"},
        sight.lose_speed, sight.min_speed);
  visit(Key{"gain", "Meter points gained in a second of seeing.", meter_speed}, sight.gain);
}

void visit_keys(Is<Ring> auto& ring, auto&& visit) {
  visit(Key{"range", "Reach for a noise of loudness 1.", any_length, true}, ring.range);
  visit(Key{"amount", "Meter points for each noise.", meter_value}, ring.amount);
  visit(Key{"acquires", "Whether a noise in this ring detects at once."}, ring.acquires);
}

void visit_keys(Is<HearingPolicy> auto& hearing, auto&& visit) {
  visit(Key{"rings",
            "The smallest that reaches a noise hears it. One ring's keys may stand here "
            "instead."},
        hearing.rings);
  visit(Key{"cap", "Noise lifts the meter no higher.", meter_value}, hearing.cap);
  visit(Key{"propagation", "Measure straight, or by the shortest walk."}, hearing.propagation);
  visit(Key{"muffle", "The part of a ring's range that is left through a wall.", {0, billion}},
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

}  // namespace sightline
