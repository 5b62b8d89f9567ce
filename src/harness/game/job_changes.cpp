#include "harness/game/job_changes.hpp"

#include "harness/game/job_values.hpp"

namespace sightline::inline game {
namespace {

// Adds `entry` with a switch under `key`, at time 0 and whenever that flips.
void add_switch(JobEntries& entries, const TimeSpans& spans, Json entry, const std::string& key) {
  // Spans may overlap or touch, so count how many hold.
  std::map<Nanoseconds, int> steps{{Nanoseconds{}, 0}};
  for (const TimeSpan span : spans) {
    ++steps[span.from];
    --steps[span.to];
  }
  int holding = 0;
  for (const auto& [time, step] : steps) {
    const bool was_on = holding > 0;
    holding += step;
    entry[key] = holding > 0;
    if (time.count == 0 || was_on != (holding > 0)) entries.emplace(time, entry);
  }
}

Json actor_change(const std::string& change, ActorId actor, const Json& value = nullptr) {
  return {{"change", change}, {"actor", actor}, {change, value}};
}

struct CueJson {
  const Scenario& scenario;
  ActorId actor;

  Json operator()(const SetStance& change) const {
    return actor_change("stance", actor,
                        scenario.actors[actor].spec.body.stance_name(change.stance));
  }
  Json operator()(const SetLight& change) const {
    return actor_change("light", actor, factor_json(change.light));
  }
  Json operator()(const SetTeam& change) const { return actor_change("team", actor, change.team); }
  Json operator()(const Forget& change) const {
    return actor_change("forget", actor, change.target == nobody ? Json() : Json(change.target));
  }
  Json operator()(const AttitudeRule& rule) const {
    return {{"change", "attitude"}, {"teams", json_array(rule.teams)}, {"is", word(rule.is)}};
  }
};

}  // namespace

JobEntries job_doors(const Scenario& scenario) {
  JobEntries entries;
  for (const Door& door : scenario.doors)
    add_switch(entries, door.present, {{"object", door.object}}, "present");
  return entries;
}

JobEntries job_changes(const Scenario& scenario) {
  JobEntries entries;
  for (std::size_t index = 0; index < scenario.volumes.size(); ++index) {
    const TimeSpans& spans = scenario.spans_of(scenario.volumes[index]);
    if (!is_always(spans))
      add_switch(entries, spans, {{"change", "volume"}, {"volume", index}}, "present");
  }
  for (ActorId id = 0; id < scenario.actors.size(); ++id) {
    const Actor& actor = scenario.actors[id];
    if (!is_always(actor.present))
      add_switch(entries, actor.present, actor_change("present", id), "present");
    if (!actor.disabled.empty())
      add_switch(entries, actor.disabled, actor_change("disabled", id), "disabled");
  }
  for (const Cue& cue : scenario.cues)
    entries.emplace(cue.time, std::visit(CueJson{scenario, cue.actor}, cue.change));
  for (const Interruption& one : scenario.interruptions) {
    Json& entry = entries.emplace(one.time, Json{{"change", word(one.kind)}})->second;
    if (one.actor != nobody) entry["actor"] = one.actor;
    if (one.kind == Interruption::Kind::stall) entry["seconds"] = seconds_json(one.length);
  }
  return entries;
}

}  // namespace sightline::inline game
