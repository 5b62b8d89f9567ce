// A scenario's `behavior`, as it is written. An actor's is AgentSettings, in behavior/keys.hpp.
#pragma once

#include "runtime/behavior/keys.hpp"

namespace sightline::inline scenario {

struct WrittenCue {
  Nanoseconds time;
  std::optional<NameRef> actor;
  std::optional<NameRef> hits;
  std::int64_t damage = BehaviorCue{}.damage;
  std::optional<NameRef> parries;
  std::optional<NameRef> performs;
  Effects effects;
};

// A fixed answer in place of one of a game's functions.
struct StandIn : Definition {
  std::optional<bool> holds;
  std::optional<Billionths> score;
  std::optional<TaskStatus> status;
};

struct WrittenScript {
  std::vector<NameRef> world_tags;
  std::vector<WrittenCue> cues;
  std::vector<StandIn> stand_ins;
};

void visit_keys(Is<WrittenCue> auto& cue, auto&& visit) {
  visit(Key{"t", "When it happens.", any_span, true}, cue.time);
  visit(Key{"actor", "Who does it; needed for all but the world's tags."}, cue.actor);
  visit(Key{"hits", "The actor hits this one, at any distance."}, cue.hits);
  visit(Key{"damage", "The health that this hit takes.", {0, any_health.max}}, cue.damage);
  visit(Key{"parries", "The actor parries this one."}, cue.parries);
  visit(Key{"performs", "The actor starts this action: `NAME`, or `SET/NAME`."}, cue.performs);
  visit_keys(cue.effects, visit);
}

void visit_keys(Is<StandIn> auto& stand_in, auto&& visit) {
  visit(Key{"holds", "The answer of the condition of this name."}, stand_in.holds);
  visit(Key{"score", "The factor that the scorer gives.", any_factor}, stand_in.score);
  visit(Key{"status", "What the task reports."}, stand_in.status);
}

void visit_keys(Is<WrittenScript> auto& script, auto&& visit) {
  visit(Key{"world_tags", "The tags that the world starts with."}, script.world_tags);
  visit(Key{"cues", "What happens at set times."}, script.cues);
  visit(Key{"stand_ins", "Fixed answers for a game's conditions, scorers and tasks, by name."},
        script.stand_ins);
}

}  // namespace sightline::inline scenario
