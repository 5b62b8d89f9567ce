#include "harness/scenario/file/log_reader.hpp"

#include <fmt/format.h>

#include "harness/scenario/file/actor_reader.hpp"
#include "loader/text/suggestion.hpp"
#include "loader/text/text_encoding.hpp"
#include "runtime/behavior/body/terrain.hpp"

namespace sightline::inline scenario {
namespace {

constexpr Limits any_loudness{0, max_loudness.count};

template <class Value>
void add_sample(std::vector<Keyframe<Value>>& channel, const Keyframe<Value>& sample,
                const PlayLog& log, std::size_t row) {
  if (channel.empty() || sample.time > channel.back().time) {
    channel.push_back(sample);
  } else if (sample.value != channel.back().value) {
    log.fail(row, LogRole::t,
             "an earlier row has this time and another pose; log finer times, or pick one actor's "
             "rows with 'where'");
  }
}

// Makes time 0 the first keyframe. The log may begin before it, or after.
template <class Value>
void start_at_zero(std::vector<Keyframe<Value>>& channel) {
  if (channel.empty()) return;
  const auto later = std::partition_point(channel.begin(), channel.end(),
                                          [](const auto& key) { return key.time.count <= 0; });
  Value first = later == channel.begin() ? later->value : later[-1].value;
  if (later != channel.begin() && later != channel.end())
    first = value_between(later[-1], *later, {});
  channel.insert(channel.erase(channel.begin(), later), {{}, first});
}

void add_stance(const PlayLog& log, std::size_t row, Cue cue, const Body& body,
                std::vector<Cue>& cues) {
  const std::string_view name = log.text(row, LogRole::stance);
  if (name.empty()) return;
  const std::optional<StanceId> stance = body.find_stance(name);
  if (!stance) {
    log.fail(row, LogRole::stance,
             unknown_name("stance", name, stance_names(body)) +
                 " (columns: {stance: none} ignores them)");
  }
  cue.change = SetStance{*stance};
  if (!cues.empty() && cues.back().time == cue.time) cues.pop_back();
  if (cues.empty() || std::get<SetStance>(cues.back().change).stance != *stance)
    cues.push_back(cue);
}

}  // namespace

Motion read_logged_motion(const Field& path, const LoggedActor& actor, LogTables& logs,
                          Scenario& scenario) {
  constexpr std::array roles{LogRole::t,      LogRole::x,     LogRole::y,    LogRole::z,
                             LogRole::yaw,    LogRole::pitch, LogRole::head, LogRole::jump,
                             LogRole::stance, LogRole::actor};
  constexpr std::array angles{std::pair(LogRole::yaw, &Motion::facing),
                              std::pair(LogRole::pitch, &Motion::pitch),
                              std::pair(LogRole::head, &Motion::head)};
  PlayLog log(path, logs, roles, {}, actor.spec.name, actor.stated);
  const Micrometres pivot = log.has_height() ? actor.pivot : Micrometres{};
  Motion motion;
  std::vector<Cue> stances;
  Nanoseconds latest = -never;
  for (const std::size_t row : log.rows()) {
    const Nanoseconds time = log.time(row);
    if (time < std::exchange(latest, time)) {
      log.fail(row, LogRole::t,
               "time goes back here; sort the rows, or pick one run's with 'where'");
    }
    const bool jump = log.flag(row, LogRole::jump);
    if (const auto at = log.position(row))
      add_sample(motion.position, {time, raised(*at, -pivot), jump}, log, row);
    for (const auto& [role, member] : angles) {
      std::optional<Millidegrees> angle = log.angle(row, role);
      if (!angle) continue;
      auto& channel = motion.*member;
      if (!channel.empty())
        angle = channel.back().value + turn_between(channel.back().value, *angle);
      if (std::abs(angle->count) > any_heading.max) log.fail(row, role, "it has turned too often");
      add_sample(channel, {time, *angle, jump}, log, row);
    }
    add_stance(log, row, {std::max(time, {}), actor.id}, actor.spec.body, stances);
  }
  if (motion.position.empty() && motion.facing.empty() && motion.pitch.empty() &&
      motion.head.empty())
    log.fail_for_lack_of(LogRole::x);
  log.finish(scenario.duration);
  start_at_zero(motion.position);
  for (const auto& [role, member] : angles) start_at_zero(motion.*member);
  scenario.cues.insert(scenario.cues.end(), stances.begin(), stances.end());
  return motion;
}

void read_logged_noises(const Field& field, LogTables& logs, Scenario& scenario) {
  constexpr std::array roles{LogRole::t,     LogRole::x,      LogRole::y,        LogRole::z,
                             LogRole::actor, LogRole::source, LogRole::loudness, LogRole::kind};
  PlayLog log(field, logs, roles, {"source", "loudness", "kind"});
  RepeatedNoise usual;
  if (field.is_map()) read_noise_traits(field, scenario, usual);
  const LogRole culprit = log.has(LogRole::source) ? LogRole::source : LogRole::actor;
  for (const std::size_t row : log.rows()) {
    RepeatedNoise noise = usual;
    noise.first.time = log.time(row);
    noise.first.at = log.position(row);
    const std::string_view name = log.text(row, culprit);
    if (usual.first.source == nobody && !name.empty()) {
      const std::optional<ActorId> source = scenario.find_actor(name);
      if (!source)
        log.fail(row, culprit, unknown_name("actor", name, actor_names(scenario.actors)));
      noise.first.source = *source;
    }
    if (noise.first.source == nobody && !noise.first.at)
      log.fail(row, "this noise has neither a source nor a position; state 'source' beside 'log'");
    if (const auto loudness = log.factor(row, LogRole::loudness, any_loudness))
      noise.first.loudness = *loudness;
    if (const std::string_view kind = log.text(row, LogRole::kind); !kind.empty()) {
      if (!is_name(kind)) log.fail(row, LogRole::kind, "this is not a name");
      noise.kind = kind;
    }
    if (noise.first.time.count >= 0) scenario.noises.push_back(std::move(noise));
  }
  log.finish(scenario.duration);
}

void read_noise_traits(const Field& field, const Scenario& scenario, RepeatedNoise& noise) {
  if (const auto source = field.find("source"))
    noise.first.source = read_actor_name(*source, scenario.actors);
  if (const auto loudness = field.find("loudness"))
    noise.first.loudness = loudness->number<Billionths>(any_loudness);
  if (const auto kind = field.find("kind")) noise.kind = kind->name();
}

}  // namespace sightline::inline scenario
