#include "loader/policy/policy_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "loader/policy/behavior_reader.hpp"
#include "loader/policy/policy_inheritance.hpp"
#include "loader/yaml/key_reader.hpp"
#include "runtime/policy/keys.hpp"
#include "runtime/world/limits.hpp"

namespace sightline::inline loader {

// The overloads of read_value are found through their arguments' namespace, so they are static
// here and not in an unnamed one.

static BodyPoint read_body_point(const Field& field, const Limits& limits) {
  if (!field.is_list()) return {.up = field.number<Micrometres>(limits)};
  const std::vector<Field> parts = field.items();
  if (parts.size() != 3) field.fail("a body point is a height, or [forward, up, right]");
  return {parts[0].number<Micrometres>(limits), parts[1].number<Micrometres>(limits),
          parts[2].number<Micrometres>(limits)};
}

static void read_value(const Field& field, const Limits& limits, std::vector<BodyPoint>& points) {
  points.clear();
  for (const Field& item : field.items(most_body_points))
    points.push_back(read_body_point(item, limits));
  if (points.empty()) field.fail("a body needs at least one point");
}

// An `eye` of three numbers is another way to write it and its lean.
static void read_stance_keys(const Field& field, Stance& stance) {
  field.allow_keys(key_names(stance));
  const Field eye = field.require("eye");
  if (!eye.is_list()) return read_known_keys(field, stance);
  const BodyPoint point = read_body_point(eye, body_offset);
  stance.eye_forward = point.forward;
  stance.eye = point.up;
  stance.eye_right = point.right;
  for (const std::string_view key : {"eye_forward", "eye_right"}) {
    if (const auto stray = field.find(key))
      stray->fail("state this or an 'eye' of three numbers, not both");
  }
  if (const auto points = field.find("points")) read_value(*points, body_offset, stance.points);
}

static void read_value(const Field& field, const Limits& /*limits*/, std::vector<Stance>& stances) {
  stances.clear();
  for (const Field& entry : field.named_entries(most_stances)) {
    if (entry.key() == standing_stance) {
      entry.fail_at_key(
          "stances: 'stand' is the body's own eye and points, so state those instead");
    }
    read_stance_keys(entry, stances.emplace_back(Stance{.name = std::string(entry.key())}));
  }
}

static void read_value(const Field& field, const Limits& /*limits*/,
                       std::vector<StanceRule>& rules) {
  for (const Field& entry : field.named_entries(most_stances)) {
    if (entry.is_scalar()) entry.fail("a stance takes a map, as in crouch: {factor: 0.5}");
    read_keys(entry, rules.emplace_back(StanceRule{.name = std::string(entry.key())}));
  }
}

template <class Place>
static void read_value(const Field& field, const Limits& /*limits*/, Curve<Place>& curve) {
  constexpr std::size_t most_knots = 1000;
  const std::string_view place = place_key(Place{}).name;
  for (const Field& item : field.items(most_knots)) {
    if (!item.is_map()) item.fail(fmt::format("a knot is a map of '{}' and 'factor'", place));
    Knot<Place> knot;
    read_keys(item, knot);
    if (!curve.empty() && knot.place <= curve.back().place) {
      item.require(place).fail("it must be above that of the knot before");
    }
    curve.push_back(knot);
  }
}

// `fov` or `lose_fov`, unless its half is written instead.
static bool read_as_half(const Field& field, const Key& key, Nanodegrees& fov) {
  if (key.name != "fov" && key.name != "lose_fov") return false;
  const Key& half_key = key.name == "fov" ? half_angle_key : lose_half_angle_key;
  const std::optional<Field> half = field.find(half_key.name);
  if (!half) return false;
  if (field.find(key.name)) half->fail(fmt::format("state this or '{}', not both", key.name));
  fov = half->number<Nanodegrees>(half_key.limits) * 2;
  return true;
}

// Holds each key within the others that its description names.
template <Described Value>
static void check_bounds(const Field& field, const Value& value) {
  visit_keys(value, [&]<class Member>(const Key& key, const Member& member, const auto&...) {
    if constexpr (requires { member.count; }) {
      const auto* least = find_member<Member>(value, key.not_below);
      const auto* most = find_member<Member>(value, key.not_above);
      if (least != nullptr && member < *least) {
        field.require(key.name).fail(fmt::format("it must not be below {}", key.not_below));
      }
      if (most != nullptr && member > *most) {
        field.require(key.name).fail(fmt::format("it must not be above {}", key.not_above));
      }
    }
  });
}

static void check_sight(const Field& field, const SightPolicy& sight) {
  const std::optional<Field> half = field.find(lose_half_angle_key.name);
  if (half && sight.lose_fov < sight.fov) half->fail("it must not be below the half angle");
  check_bounds(field, sight);
  for (std::size_t knot = 0; knot < sight.fov_by_distance.size(); ++knot) {
    if (sight.fov_by_distance[knot].factor <= factor_one) continue;
    field.require("fov_by_distance")
        .items()[knot]
        .require("factor")
        .fail("it must not be above 1; state the widest angle as fov");
  }
}

static void read_value(const Field& field, const Limits& /*limits*/,
                       std::vector<SightPolicy>& sights) {
  constexpr std::size_t most_sights = 256;
  std::vector<std::string_view> keys = key_names(SightPolicy{});
  keys.insert(keys.end(), {half_angle_key.name, lose_half_angle_key.name});
  for (const Field& entry : field.named_entries(most_sights)) {
    if (entry.is_scalar()) {
      entry.fail_at_key(
          "sight: each sight needs a name, as in sight: {main: {range: 10, fov: 90}}");
    }
    entry.allow_keys(keys);
    SightPolicy& sight = sights.emplace_back(SightPolicy{.name = std::string(entry.key())});
    visit_keys(sight, [&]<class Member>(const Key& key, Member& member, const auto&... same_as) {
      if constexpr (std::same_as<Member, Nanodegrees>) {
        if (read_as_half(entry, key, member)) return;
      }
      read_key(entry, key, member, same_as...);
    });
    check_sight(entry, sight);
  }
}

template <class Item>
static bool share_an_item(const std::vector<Item>& some, const std::vector<Item>& others) {
  return std::find_first_of(some.begin(), some.end(), others.begin(), others.end()) != some.end();
}

// Whether some noise would find the two rings equally fit to hear it.
static bool are_rivals(const Ring& one, const Ring& other) {
  return one.range == other.range && share_an_item(one.when, other.when) &&
         ((one.kinds.empty() && other.kinds.empty()) || share_an_item(one.kinds, other.kinds));
}

// Where each ring's keys stand.
static std::vector<Field> ring_fields(const Field& hearing) {
  const std::optional<Field> rings = hearing.find("rings");
  return rings ? rings->items() : std::vector{hearing};
}

static void read_value(const Field& field, const Limits& /*limits*/, HearingPolicy& hearing) {
  std::vector<std::string_view> keys = key_names(hearing);
  const std::vector<std::string_view> ring_keys = key_names(Ring{});
  keys.insert(keys.end(), ring_keys.begin(), ring_keys.end());
  field.allow_keys(keys);
  read_known_keys(field, hearing);

  const std::optional<Field> rings = field.find("rings");
  if (!rings) {
    read_known_keys(field, hearing.rings.emplace_back());
    return;
  }
  for (const std::string_view key : ring_keys) {
    if (const auto stray = field.find(key)) stray->fail("beside 'rings', this belongs in a ring");
  }
  if (hearing.rings.empty()) rings->fail("hearing needs at least one ring");
  for (auto ring = hearing.rings.begin(); ring != hearing.rings.end(); ++ring) {
    const auto is_twin = [&](const Ring& other) { return are_rivals(other, *ring); };
    if (std::none_of(hearing.rings.begin(), ring, is_twin)) continue;
    rings->items()[ring - hearing.rings.begin()].require("range").fail("two rings have this range");
  }
  std::sort(hearing.rings.begin(), hearing.rings.end(), [](const Ring& a, const Ring& b) {
    return std::tie(a.range, a.kinds, a.when) < std::tie(b.range, b.kinds, b.when);
  });
}

// The default decay and amount are instant, and would undo a gain in silence.
static void check_gain_is_not_undone(const Field& field, const Archetype& archetype) {
  const auto has_gain = [](const SightPolicy& sight) { return sight.gain != instant; };
  const auto sight = std::find_if(archetype.sights.begin(), archetype.sights.end(), has_gain);
  if (sight == archetype.sights.end()) return;
  const std::optional<Field> meter = field.find("meter");
  if (!meter || !meter->find("decay")) {
    field.require("sight")
        .require(sight->name)
        .require("gain")
        .fail("with a numeric gain, state meter.decay too; by default the meter empties at once");
  }
  if (!archetype.hearing) return;
  for (const Field& ring : ring_fields(field.require("hearing"))) {
    const std::optional<Field> acquires = ring.find("acquires");
    if (ring.find("amount") || (acquires && acquires->boolean())) continue;
    ring.fail(
        "with a numeric gain, state each ring's 'amount'; by default one noise fills the meter");
  }
}

static void read_value(const Field& field, const Limits& /*limits*/,
                       std::vector<Archetype>& archetypes) {
  std::vector<std::string_view> keys = key_names(Archetype{});
  keys.insert(keys.end(), {extends_key.name, "behavior"});
  for (const Field& entry : field.named_entries(most_archetypes)) {
    Archetype& archetype = archetypes.emplace_back(Archetype{.name = std::string(entry.key())});
    entry.allow_keys(keys);
    read_known_keys(entry, archetype);
    if (archetype.alerts && !entry.find("listens")) archetype.listens = {archetype.alerts->channel};
    check_gain_is_not_undone(entry, archetype);
    // A sense counts where it first stands, and ranks rely on there being at most five.
    std::vector<Sense> priority;
    for (const Sense sense : archetype.primary.priority) {
      if (std::count(priority.begin(), priority.end(), sense) == 0) priority.push_back(sense);
    }
    archetype.primary.priority = priority;
  }
}

static void check_attitudes(const Field& field, const Policy& policy) {
  const std::vector<Field> items = field.items();
  for (std::size_t index = 0; index < items.size(); ++index) {
    const auto& [teams, attitude] = policy.attitudes[index];
    if (teams.size() != 2) items[index].require("teams").fail("name exactly two teams");
  }
  for (std::size_t index = 0; index < items.size(); ++index) {
    const auto& [teams, attitude] = policy.attitudes[index];
    const Attitude first = policy.attitude(teams[0], teams[1]);
    if (first == attitude) continue;
    items[index].fail(
        fmt::format("an earlier rule makes '{}' and '{}' {}", teams[0], teams[1], word(first)));
  }
}

Policy read_policy(const Field& written) {
  Policy policy;
  std::vector<std::string_view> keys = key_names(policy);
  keys.insert(keys.end(), {"space", "behavior", "unmatched", "extends", "shared"});
  if (const auto extends = written.find("extends")) {
    extends->fail(
        "no other file can be read from here; 'sightline export POLICY' writes a policy as one "
        "file");
  }
  written.allow_keys(keys);
  policy.space = written.checked_space();
  const InheritedPolicy inherited(written);
  const Field& field = inherited.field();
  read_known_keys(field, policy);
  if (const auto attitudes = field.find("attitudes")) check_attitudes(*attitudes, policy);
  read_behavior(field, policy);
  return policy;
}

void read_body(const Field& field, Body& body) {
  read_keys(field, body);
}

}  // namespace sightline::inline loader
