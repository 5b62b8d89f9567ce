// Actors, and the noises that they make: both may come from logs.
#include "harness/commands/schema/values.hpp"
#include "harness/logs/log_columns.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::inline cmd_schema::schema {
namespace {

Properties with_log_keys(Properties properties) {
  constexpr std::array<std::string_view, 4> time_units{"s", "ms", "us", "ns"};
  constexpr std::array<std::string_view, 2> angle_units{"deg", "rad"};
  Properties roles;
  for (const std::string_view role : all_words<LogRole>)
    roles.push_back({std::string(role), any_text(), "The name of its column, or `none`."});
  properties.insert(
      properties.end(),
      {
          {"log", any_text(), "A CSV or JSON Lines file.", needed},
          {"start", any_text(), "The log's time at which the run begins."},
          {"where", map_of(any_text()), "Columns, each with the text that a row must hold there."},
          {"columns", record(roles), "Columns whose names do not tell their roles."},
          {"time_unit", one_word_of(time_units), "The unit of the log's times. Default: s."},
          {"angle_unit", one_word_of(angle_units), "The unit of its angles. Default: deg."},
          {"space", any_space(), "The log's space, if not the scenario's."},
      });
  return properties;
}

Properties with_pose_keys(Properties properties) {
  const Shape relative = record({
      {"from", any_text(), "The actor whose first pose this is measured from.", needed},
      {"bearing", a_heading(), "From that actor's facing.", needed},
      {"distance", a_length(), "From its feet.", needed},
  });
  properties.insert(
      properties.end(),
      {
          {"at", any_of({named("position"), relative}), "Its feet."},
          {"facing", a_heading(), "In Sightline's space, 0 looks along +X and 90 along +Z."},
          {"pitch", a_heading(), "In Sightline's space, positive is up."},
          {"head", a_heading(), "How far the view is turned from the facing."},
      });
  return properties;
}

Shape path_shape() {
  const Shape keyframe = record(with_pose_keys({
      {"t", a_time(), "When it is reached.", needed},
      {"jump", any_switch(), "Whether the old values hold until then."},
  }));
  const Shape waypoint = record({
      {"at", named("position"), "The waypoint.", needed},
      {"wait", a_time(), "How long to stand there."},
      {"facing", a_heading(), "Where to look meanwhile."},
      {"speed", a_speed(), "On the way there."},
      {"stance", any_text(), "Taken on setting out for it, and kept until another is named."},
  });
  const Shape walk = record({
      {"walk", list_of(any_of({named("position"), waypoint})),
       "Waypoints, joined by the navmesh's shortest walks.", needed},
      {"speed", a_speed(), "Along the ground.", needed},
      {"loop", any_switch(), "Whether to go round until the run ends."},
  });
  const Shape looped = record({
      {"keyframes", list_of(keyframe), "A round lasts until the last of them.", needed},
      {"loop", any_switch(), "Whether to repeat them until the run ends."},
  });
  return any_of({list_of(keyframe), looped, walk, record(with_log_keys({})), any_text()});
}

}  // namespace

Shape actor_shape() {
  return record(with_pose_keys({
      {"archetype", any_text(), "Makes it an observer."},
      {"team", any_text(), "Default: the archetype's, else `player`."},
      {"kind", word_of<ActorKind>(), "An object or a sound makes others suspicious, and no more."},
      {"body", named("body"), "Replaces the archetype's, key by key."},
      {"pivot", a_length(), "How far above its feet its positions lie."},
      {"path", path_shape(), "Keyframes, a walk, or a log."},
      {"stance", any_text(), "`stand`, or one of its body's stances."},
      {"light", a_factor(), "The light on it outside every light volume."},
      {"present", time_spans(), "The spans [from, to] in which it is there. Default: always."},
      {"disabled", time_spans(), "The spans [from, to] in which it senses nothing."},
      {"behavior", named("part"), "Its health, tags, group and patrol."},
  }));
}

Shape noises_shape() {
  constexpr std::int64_t loudest = 1000;
  Properties keys{
      {"source", any_text(), "The actor that makes it. Without one it has no culprit."},
      {"loudness", a_factor(loudest), "Scales every ring. Default: 1."},
      {"kind", any_text(), "Chooses the rings that hear it."},
  };
  const Shape log = record(with_log_keys(keys));
  keys.insert(keys.end(), {
                              {"t", a_time(), "When it sounds.", needed},
                              {"at", named("position"), "Default: the source's feet."},
                              {"every", a_time(), "The time between repeats."},
                              {"until", a_time(), "The last time at which it may repeat."},
                          });
  return any_of({list_of(any_of({record(keys), log})), log, any_text()});
}

}  // namespace sightline::inline cmd_schema::schema
