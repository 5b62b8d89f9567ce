#include "formats/actor_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/trigonometry.hpp"
#include "formats/policy_reader.hpp"
#include "formats/suggestion.hpp"

namespace sightline {
namespace {

constexpr std::size_t most_actors = 200'000;
constexpr std::int64_t most_degrees = 100 * million;
constexpr Limits any_bearing{-most_degrees * billion, most_degrees* billion};

// A position keyframe that waits for another actor's first pose.
struct Relative {
  Field field;
  ActorId actor;
  std::size_t keyframe;
};

template <class Items, class NameOf>
std::uint32_t index_by_name(const Field& field, std::string_view kind, const Items& items,
                            const NameOf& name_of) {
  const std::string_view name = field.text("a name");
  const auto found = std::partition_point(items.begin(), items.end(),
                                          [&](const auto& item) { return name_of(item) < name; });
  if (found != items.end() && name_of(*found) == name) {
    return static_cast<std::uint32_t>(found - items.begin());
  }
  std::vector<std::string_view> names(items.size());
  std::transform(items.begin(), items.end(), names.begin(), name_of);
  field.fail(unknown_name(kind, name, names));
}

ActorSpec read_spec(const Field& field, const Policy& policy) {
  ActorSpec spec{.name = std::string(field.key())};
  if (const auto name = field.find("archetype")) {
    spec.archetype =
        index_by_name(*name, "archetype", policy.archetypes,
                      [](const Archetype& known) -> std::string_view { return known.name; });
    spec.team = policy.archetypes[*spec.archetype].team;
    spec.body = policy.archetypes[*spec.archetype].body;
  }
  if (const auto team = field.find("team")) spec.team = team->name();
  if (const auto body = field.find("body")) read_body(*body, spec.body);
  return spec;
}

template <class Value>
void add_keyframe(std::vector<Keyframe<Value>>& channel, const Keyframe<Value>& keyframe,
                  const Field& field) {
  if (!channel.empty() && keyframe.time <= channel.back().time) {
    const Measure measure = measure_of(keyframe.time);
    field.fail(fmt::format(
        "keyframe times must increase, but {} follows {} (an actor's own '{}' is at 0s)",
        number_text(keyframe.time.count, measure), number_text(channel.back().time.count, measure),
        field.key()));
  }
  channel.push_back(keyframe);
}

// Reads the channels that a keyframe, or the actor itself, states. False if there is none.
bool read_channels(const Field& field, Nanoseconds time, bool jump, ActorId actor, Motion& motion,
                   std::vector<Relative>& relatives) {
  const auto at = field.find("at");
  const auto facing = field.find("facing");
  const auto pitch = field.find("pitch");
  if (at) {
    if (at->is_map()) relatives.push_back({*at, actor, motion.position.size()});
    add_keyframe(motion.position, {time, at->is_map() ? Point{} : at->position(), jump}, *at);
  }
  if (facing) add_keyframe(motion.facing, {time, facing->facing(), jump}, *facing);
  if (pitch) add_keyframe(motion.pitch, {time, pitch->pitch(), jump}, *pitch);
  return at || facing || pitch;
}

Motion read_motion(const Field& field, ActorId actor, std::vector<Relative>& relatives) {
  Motion motion;
  read_channels(field, {}, false, actor, motion, relatives);
  const auto path = field.find("path");
  for (const Field& keyframe : path ? path->items() : std::vector<Field>{}) {
    keyframe.allow_keys({"t", "at", "facing", "pitch", "jump"});
    const auto time = keyframe.require("t").number<Nanoseconds>(any_span);
    const auto jump = keyframe.find("jump");
    if (!read_channels(keyframe, time, jump && jump->boolean(), actor, motion, relatives)) {
      keyframe.fail("a keyframe needs 'at', 'facing' or 'pitch'");
    }
  }
  if (motion.position.empty()) field.fail("the key 'at' is missing, and no keyframe states it");
  const auto start_with = [](auto& channel, Millidegrees angle) {
    if (channel.empty() || channel.front().time.count > 0)
      channel.insert(channel.begin(), {{}, angle});
  };
  start_with(motion.facing, facing_from_yaw({}, field.space()));
  start_with(motion.pitch, {});
  return motion;
}

void place(const Relative& relative, const Motion& anchor, std::vector<Actor>& actors) {
  const Nanodegrees heading =
      to_nanodegrees(anchor.facing.front().value) +
      convert_turn(relative.field.require("bearing").number<Nanodegrees>(any_bearing),
                   relative.field.space());
  const auto length = relative.field.require("distance").number<Micrometres>(any_length);
  const Point at = anchor.position.front().value + turn(rotation(heading), length, {});
  if (!in_bounds(at)) relative.field.fail("this lies more than 100 km from the origin");
  actors[relative.actor].motion.position[relative.keyframe].value = at;
}

// An anchor's first pose may itself be relative, so each chain is followed to its end first.
void place_all(const std::vector<Relative>& relatives, std::vector<Actor>& actors) {
  std::vector<const Relative*> unplaced_first(actors.size());
  for (const Relative& relative : relatives) {
    relative.field.allow_keys({"from", "bearing", "distance"});
    if (relative.keyframe == 0) unplaced_first[relative.actor] = &relative;
  }
  for (const Relative& relative : relatives) {
    std::vector<const Relative*> chain{&relative};
    while (!chain.empty()) {
      const Relative& last = *chain.back();
      const Field from = last.field.require("from");
      const ActorId anchor = read_actor_name(from, actors);
      if (unplaced_first[anchor] != nullptr) {
        if (chain.size() > actors.size())
          from.fail("actors are placed from each other in a circle");
        chain.push_back(unplaced_first[anchor]);
        continue;
      }
      place(last, actors[anchor].motion, actors);
      if (last.keyframe == 0) unplaced_first[last.actor] = nullptr;
      chain.pop_back();
    }
  }
}

}  // namespace

std::vector<Actor> read_actors(const Field& field, const Policy& policy) {
  std::vector<Actor> actors;
  std::vector<Relative> relatives;
  for (const Field& entry : field.named_entries(most_actors)) {
    entry.allow_keys({"archetype", "team", "body", "at", "facing", "pitch", "path"});
    const auto id = static_cast<ActorId>(actors.size());
    actors.push_back({read_spec(entry, policy), read_motion(entry, id, relatives)});
  }
  if (actors.empty()) field.fail("a scenario needs at least one actor");
  place_all(relatives, actors);
  return actors;
}

ActorId read_actor_name(const Field& field, const std::vector<Actor>& actors) {
  return index_by_name(field, "actor", actors,
                       [](const Actor& actor) -> std::string_view { return actor.spec.name; });
}

}  // namespace sightline
