#include "harness/commands/schema/schema.hpp"

#include "harness/commands/schema/described.hpp"
#include "harness/commands/schema/partial.hpp"
#include "harness/commands/schema/values.hpp"
#include "harness/scenario/project.hpp"
#include "harness/scenario/scenario.hpp"
#include "runtime/policy/keys.hpp"

namespace sightline::inline cmd_schema {
namespace schema {
namespace {

Shape frame_rates_shape() {
  constexpr std::array<std::string_view, 2> uneven{"jitter", "hitch"};
  return one_or_list_of(any_of({a_factor(10'000), one_word_of(uneven)}));
}

Shape loop_shape() {
  const Shape tolerance = a_time_or("auto");
  Properties by_state;
  for (const std::string_view state : std::span(all_words<State>).subspan(1))
    by_state.push_back({std::string(state), tolerance, "For changes to this state."});
  return record({
      {"poses", word_of<PoseMode>(), "Read poses at each tick's own time, or at its frame's."},
      {"fps", frame_rates_shape(), "The frame rates that `test` runs."},
      {"tolerance", any_of({tolerance, record(by_state)}),
       "With `poses: frame`, how far a change of state may drift."},
  });
}

Shape damage_shape() {
  return record({
      {"t", a_time(), "When it strikes.", needed},
      {"source", any_text(), "The actor that does it.", needed},
      {"victim", any_text(), "The actor that feels it.", needed},
      {"hidden", any_switch(), "Whether the victim fails to learn where it came from."},
  });
}

Shape cue_shape() {
  return record({
      {"t", a_time(), "When it takes effect.", needed},
      {"actor", any_text(), "The actor that it changes."},
      {"stance", any_text(), "Its new stance."},
      {"light", a_factor(), "The new light on it."},
      {"team", any_text(), "Its new team."},
      {"forget", one_or_list_of(any_text()), "The targets that it forgets, or `all`."},
      {"teams", list_of(any_text(), 2, 2), "Two teams, whose attitude changes."},
      {"is", word_of<Attitude>(), "Their new attitude."},
      {"save_load", any_switch(), "The game is saved, and loaded again at once."},
      {"respawn", any_switch(), "The game makes the actor anew, where it stands."},
      {"stall", a_time(), "No frame falls for this long."},
  });
}

Shape route_shape() {
  constexpr std::array<std::string_view, 2> limits{"detected", "noticed"};
  return record({
      {"route", any_text(), "A name for the route that is searched for.", needed},
      {"actor", any_text(), "Who takes it. May be left out where only one fits."},
      {"to", named("position"), "The goal.", needed},
      {"speed", any_of({a_speed(), map_of(a_speed())}),
       "The top speed, or one for each stance that may be taken.", needed},
      {"never", one_word_of(limits), "What must not happen on the way. Default: detected."},
      {"by", a_time(), "The latest arrival. Default: the duration."},
      {"cell", a_length(), "Look this finely everywhere before giving up."},
      {"exists", any_switch(), "Whether there must be one, or must be none. Default: true."},
  });
}

Shape scenario_shape() {
  return record({
      {"description", any_value(), "Free text."},
      {"extends", one_or_list_of(any_text()), "Scenario files that this one starts from."},
      {"shared", any_switch(), "Whether this file is only there to be extended."},
      {"space", any_space(), "The engine whose axes and units the numbers are in."},
      {"policy", any_of({any_text(), named("policy")}),
       "A policy's file, or the policy itself. Without one, the scenario is about a game alone."},
      {"duration", a_time(), "The run covers the ticks up to this time.", needed},
      {"level", level_shape(), "What blocks and what can be walked on."},
      {"actors", map_of(actor_shape()), "Observers and targets, by name.", needed},
      {"noises", noises_shape(), "What there is to hear."},
      {"damage", list_of(damage_shape()), "Who hurts whom."},
      {"script", list_of(cue_shape()), "Changes at set times."},
      {"seed", a_count(), "Seeds all chance. Default: 0."},
      {"stagger", any_switch(), "Spreads the observers over the ticks of each sight's interval."},
      {"behavior", named("behavior"), "Lets NPCs act on what they know."},
      {"loop", loop_shape(), "The frame loop."},
      {"golden", any_of({word_of<Detail>(), the_word("none")}),
       "How much the golden trace records. Default: events."},
      {"unmatched", list_of(any_text()), "Names that match nothing here, on purpose."},
      {"cases", map_of(map_of(any_value())), "One run for each, in which `$name` takes its value."},
      {"expect", list_of(any_of({expectation_shape(), route_shape()})),
       "What must be true of the run, and which routes exist."},
      {"past_bounds", any_switch(), "Whether it goes past the bounds of requirements on purpose."},
  });
}

Shape requirements_shape() {
  constexpr std::array<std::string_view, 2> exceptions{"reacquisition", "noise"};
  const Shape requirement = record({
      {"never_detects_under", a_time(), "Detection takes at least this long."},
      {"survives_cover", a_time(), "A detected target is not lost behind cover this brief."},
      {"calm_within", a_time(), "A target that has gone is forgotten within this time."},
      {"alerts_stay_within", a_length(), "No alert travels further."},
      {"for", one_or_list_of(any_text()), "The archetypes that make the promise. Default: all."},
      {"beyond", a_length(), "`never_detects_under` speaks only of targets further away."},
      {"except", one_or_list_of(one_word_of(exceptions)), "What `never_detects_under` leaves out."},
      {"loudness", a_factor(1000), "`never_detects_under` allows for noises so loud. Default: 1."},
      {"relay_speed", amount(measure_of(MicrometresPerSecond{}), gate_speed),
       "`alerts_stay_within` allows for relays so fast. Default: the policy's fastest walk."},
      {"least_meter", amount(measure_of(Millipoints{}), meter_value),
       "`survives_cover` allows for a meter so low. Default: what detection leaves."},
      {"any_team", any_switch(), "Whether to allow for observers off their archetypes' teams."},
      {"any_archetype", any_switch(), "Whether to allow for the game swapping archetypes."},
  });
  return record(
      {{"requirements", map_of(requirement), "Promises about a policy, by name.", needed}});
}

Shape project_shape() {
  Properties states;
  for (const std::string_view state : all_words<State>) {
    states.push_back({std::string(state), one_or_list_of(any_value()), "The game's words for it."});
  }
  return record({
      {"game", any_text(), "The command that starts the game, with {jobs} or {job} {trace}."},
      {"space", any_space(), "The axes and units that the game reads and writes."},
      {"states", record(states), "The game's own words for states."},
      {"fps", frame_rates_shape(), "The frame rates at which the game is played."},
      {"verdicts", one_or_list_of(word_of<GameVerdict>()),
       "What the game is held against. Default: all that apply."},
      {"level", any_text(), "The mesh that playtests are audited on."},
      {"requirements", any_text(), "The file of promises that the game must keep."},
      {"timeout", a_time(), "For each 10 minutes of a run that the game plays. Default: 60s."},
      {"tolerance", a_time(), "How far the game's events may be from the model's. Default: 0."},
      {"findings", map_of(any_text()), "Findings that are meant, each with its reason."},
  });
}

std::string whole_schema(FileKind kind) {
  const Shape variable = text_like(R"(^\$.)");
  // Only a scenario has cases.
  Properties definitions{{"stand_in", kind == FileKind::scenario ? variable : Shape(false)}};
  if (kind == FileKind::project) return document("Sightline project", project_shape(), definitions);
  if (kind == FileKind::requirements)
    return document("Sightline requirements", requirements_shape(), definitions);

  const Properties of_policy = policy_definitions();
  definitions.insert(definitions.end(), of_policy.begin(), of_policy.end());
  if (kind == FileKind::policy) {
    add_partial_definitions(definitions);
    return document("Sightline policy", named("policy"), definitions);
  }

  const Properties of_parts = scenario_part_definitions();
  definitions.insert(definitions.end(), of_parts.begin(), of_parts.end());
  // Text names a marker.
  definitions.push_back({"position", any_of({list_of(a_length(), 2, 3), any_text()})});
  add_partial_definitions(definitions);
  return document("Sightline scenario", whole_or_partial(scenario_shape()), definitions);
}

}  // namespace
}  // namespace schema

std::string schema_of(FileKind kind) {
  return schema::whole_schema(kind);
}

}  // namespace sightline::inline cmd_schema
