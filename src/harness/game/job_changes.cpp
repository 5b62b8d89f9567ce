#include "harness/game/job_changes.hpp"

#include <fmt/format.h>

#include "harness/platform/json_text.hpp"
#include "runtime/core/decimal.hpp"

namespace sightline::inline game {
namespace {

// Adds `keys` and a switch, at time 0 and whenever that flips.
void add_switch(JobEntries& entries, const TimeSpans& spans, const std::string& keys) {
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
    if (time.count == 0 || was_on != (holding > 0))
      entries.emplace(time, fmt::format("{}:{}", keys, holding > 0));
  }
}

std::string change_keys(std::string_view change, ActorId actor) {
  return fmt::format(R"("change":"{0}","actor":{1},"{0}")", change, actor);
}

struct CueJson {
  const Scenario& scenario;
  ActorId actor;

  std::string operator()(const SetStance& change) const {
    return change_keys("stance", actor) + ':' +
           json_string(scenario.actors[actor].spec.body.stance_name(change.stance));
  }
  std::string operator()(const SetLight& change) const {
    return change_keys("light", actor) + ':' + decimal_text(change.light.count, 9);
  }
  std::string operator()(const SetTeam& change) const {
    return change_keys("team", actor) + ':' + json_string(change.team);
  }
  std::string operator()(const Forget& change) const {
    return change_keys("forget", actor) + ':' +
           (change.target == nobody ? "null" : std::to_string(change.target));
  }
  std::string operator()(const AttitudeRule& rule) const {
    return fmt::format(R"("change":"attitude","teams":{},"is":"{}")",
                       json_list(rule.teams, json_string), word(rule.is));
  }
};

}  // namespace

JobEntries job_doors(const Scenario& scenario) {
  JobEntries entries;
  for (const Door& door : scenario.doors)
    add_switch(entries, door.present, fmt::format(R"("object":{},"present")", door.object));
  return entries;
}

JobEntries job_changes(const Scenario& scenario) {
  JobEntries entries;
  for (std::size_t index = 0; index < scenario.volumes.size(); ++index) {
    const TimeSpans& spans = scenario.spans_of(scenario.volumes[index]);
    if (!is_always(spans))
      add_switch(entries, spans, fmt::format(R"("change":"volume","volume":{},"present")", index));
  }
  for (ActorId id = 0; id < scenario.actors.size(); ++id) {
    const Actor& actor = scenario.actors[id];
    if (!is_always(actor.present)) add_switch(entries, actor.present, change_keys("present", id));
    if (!actor.disabled.empty()) add_switch(entries, actor.disabled, change_keys("disabled", id));
  }
  for (const Cue& cue : scenario.cues)
    entries.emplace(cue.time, std::visit(CueJson{scenario, cue.actor}, cue.change));
  return entries;
}

}  // namespace sightline::inline game
