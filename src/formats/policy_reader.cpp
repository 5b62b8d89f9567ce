#include "formats/policy_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/key_reader.hpp"
#include "policy/keys.hpp"
#include "runtime/limits.hpp"

namespace sightline {

// The overloads of read_value are found through their arguments' namespace, so they are static
// here and not in an unnamed one.

static void read_value(const Field& field, const Limits& limits, std::vector<BodyPoint>& points) {
  points.clear();
  for (const Field& item : field.items(most_body_points)) {
    if (!item.is_list()) {
      points.push_back({.up = item.number<Micrometres>(limits)});
      continue;
    }
    const std::vector<Field> parts = item.items();
    if (parts.size() != 3) item.fail("a body point is a height, or [forward, up, right]");
    points.push_back({parts[0].number<Micrometres>(limits), parts[1].number<Micrometres>(limits),
                      parts[2].number<Micrometres>(limits)});
  }
  if (points.empty()) field.fail("a body needs at least one point");
}

static void read_value(const Field& field, const Limits& /*limits*/,
                       std::vector<SightPolicy>& sights) {
  constexpr std::size_t most_sights = 256;
  for (const Field& entry : field.named_entries(most_sights)) {
    if (entry.is_scalar()) {
      entry.fail_at_key(
          "sight: each sight needs a name, as in sight: {main: {range: 10, fov: 90}}");
    }
    SightPolicy& sight = sights.emplace_back(SightPolicy{.name = std::string(entry.key())});
    read_keys(entry, sight);
    if (sight.lose_range < sight.range)
      entry.require("lose_range").fail("it must not be below range");
    if (sight.lose_fov < sight.fov) entry.require("lose_fov").fail("it must not be below fov");
    if (sight.lose_speed > sight.min_speed) {
      entry.require("lose_speed").fail("it must not be above min_speed");
    }
  }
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
    const auto is_twin = [&](const Ring& other) { return other.range == ring->range; };
    if (std::none_of(hearing.rings.begin(), ring, is_twin)) continue;
    rings->items()[ring - hearing.rings.begin()].require("range").fail("two rings have this range");
  }
  std::sort(hearing.rings.begin(), hearing.rings.end(),
            [](const Ring& a, const Ring& b) { return a.range < b.range; });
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
  constexpr std::size_t most_archetypes = 10'000;
  for (const Field& entry : field.named_entries(most_archetypes)) {
    Archetype& archetype = archetypes.emplace_back(Archetype{.name = std::string(entry.key())});
    read_keys(entry, archetype);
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

Policy read_policy(const Field& field) {
  Policy policy;
  read_keys(field, policy);
  if (const auto attitudes = field.find("attitudes")) check_attitudes(*attitudes, policy);
  return policy;
}

void read_body(const Field& field, Body& body) {
  read_keys(field, body);
}

}  // namespace sightline
