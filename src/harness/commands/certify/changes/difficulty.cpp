#include "harness/commands/certify/changes/difficulty.hpp"

#include <algorithm>
#include <map>

#include "harness/trace/requirements/sight_bounds.hpp"

namespace sightline::inline cmd_certify {
namespace {

using KindList = std::vector<std::string_view>;

const std::map<Difficulty, KindList>& kinds_by_difficulty() {
  // clang-format off
  static const std::map<Difficulty, KindList> kinds{
      {Difficulty::harder, {
          "policy.attitudes", "archetypes.detects", "archetypes.sight", "archetypes.hearing",
          "archetypes.touch", "archetypes.alerts", "archetypes.listens", "body.radius",
          "archetypes.notices_disabled",
          "sight.range", "sight.fov", "sight.lose_range", "sight.lose_fov", "sight.los",
          "sight.ignores", "sight.gain", "sight.vertical_fov", "sight.fov_by_distance",
          "sight.apex_behind", "sight.when", "sight.gain_by_distance", "sight.gain_by_angle",
          "sight.gain_by_light", "sight.gain_by_speed", "by_stance.factor",
          "rings.range", "rings.amount", "rings.acquires", "rings.kinds", "rings.when",
          "hearing.cap", "hearing.muffle", "hearing.ignores",
          "meter.decay_delay", "release.delay", "memory.suspicious", "memory.lost",
          "alerts.range", "alerts.expiry", "alerts.hops", "alerts.from", "alerts.muffle",
          "alerts.ignores",
          "behavior.health", "behavior.stamina_recovery", "behavior.aggression", "movement.speed",
          "movement.turn_rate", "roles.attackers", "roles.flankers", "actions.strike",
          "actions.parries", "strike.to", "strike.damage", "strike.radius", "strike.reach",
          "strike.length", "strike.thrust"}},
      {Difficulty::easier, {
          "sight.interval", "sight.min_points", "sight.min_speed", "sight.lose_speed",
          "sight.min_range", "by_stance.min_points", "rings.scatter", "hearing.propagation",
          "sight.blocked_by",
          "meter.suspicious", "meter.decay", "acquire.threshold", "acquire.delay",
          "acquire.samples", "reacquire.threshold", "reacquire.delay", "reacquire.samples",
          "release.threshold", "alerts.delay", "alerts.repeat", "alerts.windup",
          "movement.collides", "actions.cooldown", "actions.recovery", "actions.stamina",
          "actions.interruptible", "strike.from", "strike.interval"}},
      {Difficulty::either, {
          "policy.tick_rate", "archetypes.team", "body.eye", "body.points", "stances.eye",
          "stances.eye_forward", "stances.eye_right",
          "stances.points", "sight.lose_while", "sight.point", "alerts.channel",
          "sight.range_from", "primary.priority", "primary.hold", "primary.margin"}}};
  // clang-format on
  return kinds;
}

// As if more were harder.
Difficulty rise_of(const KeyNode& before, const KeyNode& after) {
  if (before.text.empty() || after.text.empty()) {
    const KeyNode& present = after.text.empty() ? before : after;
    // A number that is left out is not a lesser one.
    if (present.is_leaf) return Difficulty::either;
    return after.text.empty() ? Difficulty::easier : Difficulty::harder;
  }
  Difficulty rise = Difficulty::same;
  if (before.curve) {
    for (const Curve<Micrometres>* curve : {&*before.curve, &*after.curve}) {
      for (const auto& [place, factor] : *curve) {
        rise = rise | difficulty_of(factor_at(*before.curve, place).count,
                                    factor_at(*after.curve, place).count);
      }
    }
  } else if (before.items) {
    if (!std::ranges::includes(*before.items, *after.items)) rise = rise | Difficulty::harder;
    if (!std::ranges::includes(*after.items, *before.items)) rise = rise | Difficulty::easier;
  } else {
    const bool is_ordered = before.number && after.number && before.number != after.number;
    rise = is_ordered ? difficulty_of(*before.number, *after.number) : Difficulty::either;
  }
  return rise;
}

// Of the smallest ring that hears it; -1 if none does.
std::int64_t weight_of_noise(const std::vector<Ring>& rings, const std::string& kind,
                             State alertness, Micrometres distance) {
  const auto lists_kind = [&](const Ring& ring) { return lists(ring.kinds, kind); };
  const bool is_listed = std::ranges::any_of(rings, lists_kind);
  for (const Ring& ring : rings) {
    if (ring.range >= distance && lists(ring.when, alertness) &&
        (is_listed ? lists_kind(ring) : ring.kinds.empty())) {
      return ring.acquires ? full_meter.count + 1 : ring.amount.count;
    }
  }
  return -1;
}

}  // namespace

std::optional<Difficulty> difficulty_of_more(std::string_view kind) {
  for (const auto& [difficulty, kinds] : kinds_by_difficulty()) {
    if (lists(kinds, kind)) return difficulty;
  }
  return std::nullopt;
}

Difficulty difficulty_of(const KeyNode& before, const KeyNode& after) {
  const Difficulty more = difficulty_of_more(after.kind).value_or(Difficulty::either);
  if (more == Difficulty::either) return more;
  return more == Difficulty::harder ? rise_of(before, after) : rise_of(after, before);
}

Difficulty difficulty_of(std::vector<Ring> before, std::vector<Ring> after) {
  std::set<std::string> kinds{""};
  std::set<Micrometres> distances;
  for (std::vector<Ring>* rings : {&before, &after}) {
    std::ranges::stable_sort(*rings, {}, &Ring::range);
    for (const Ring& ring : *rings) {
      kinds.insert(ring.kinds.begin(), ring.kinds.end());
      distances.insert(ring.range);
    }
  }
  Difficulty all = Difficulty::same;
  for (const std::string& kind : kinds) {
    for (const State alertness : every_state) {
      for (const Micrometres distance : distances) {
        all = all | difficulty_of(weight_of_noise(before, kind, alertness, distance),
                                  weight_of_noise(after, kind, alertness, distance));
      }
    }
  }
  return all;
}

}  // namespace sightline::inline cmd_certify
