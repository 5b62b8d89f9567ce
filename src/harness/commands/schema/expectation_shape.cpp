#include "harness/commands/schema/values.hpp"
#include "runtime/behavior/event.hpp"
#include "runtime/policy/state.hpp"
#include "runtime/senses/sight.hpp"

namespace sightline::inline cmd_schema::schema {
namespace {

Shape band_of(const Shape& value) {
  return any_of({value, list_of(value, 2, 2)});
}

Properties awareness_checks() {
  const Shape state = word_of<State>();
  const Shape meter = amount(measure_of(Millipoints{}), {0, full_meter.count});
  return {
      {"state", one_or_list_of(state), "The state is this, or one of these."},
      {"never", one_or_list_of(state), "The state is not this, or none of these."},
      {"at_least", state, "In the order unknown, forgotten, suspicious, lost, detected."},
      {"visible", any_switch(), "Whether some sight sees the target."},
      {"why", word_of<Why>(), "No sight sees it, and one fails for this reason."},
      {"alerted", any_switch(), "Whether an alert is held."},
      {"meter", list_of(meter, 2, 2), "[low, high]"},
      {"primary", any_text(), "The observer's primary target, or `none`."},
      {"last_known", named("position"), "A position, to `within`, or `none`."},
      {"sense", word_of<Sense>(), "The sense of the last known position."},
      {"becomes", state, "The pair enters this state."},
      {"changes", a_count(), "The number of changes of state."},
      {"sequence", list_of(state), "Exactly these states are entered, in this order."},
      {"heard", a_count(), "The number of noises heard."},
  };
}

Properties behavior_checks() {
  const Shape names = one_or_list_of(any_text());
  const Shape counts = any_of({names, map_of(band_of(a_count()))});
  return {
      {"mode", names, "The mode is this, or one of these; `none` is outside any."},
      {"action", names, "The running action is this, or one of these, or `none`."},
      {"role", one_or_list_of(word_of<CombatRole>()), "The combat role is this, or one of these."},
      {"health", band_of(a_count()), "A value, or [low, high]."},
      {"threat", band_of(a_factor()), "A value, or [low, high]."},
      {"at", named("position"), "Its feet are here, to `within`."},
      {"distance", band_of(a_length()), "To the target's feet: a value, or [low, high]."},
      {"off_facing", band_of(a_heading()), "Its angle off the target's facing; 180 is behind."},
      {"stuck", any_switch(), "Whether the level stops its walk at some time; else that fails."},
      {"enters", counts, "It enters these modes. A map says how often."},
      {"modes", list_of(any_text()), "Exactly these modes are entered, in this order."},
      {"starts", counts, "It starts these actions. A map says how often."},
      {"actions", list_of(any_text()), "Exactly these actions are started, in this order."},
      {"hits", band_of(a_count()), "The hits that it lands: a number, or [low, high]."},
  };
}

}  // namespace

Shape expectation_shape() {
  Properties keys{
      {"observer", any_text(),
       "A name, `every` or `any`. May be left out where only one pair fits."},
      {"actor", any_text(), "Another word for `observer`."},
      {"target", any_text(), "May be left out where only one pair fits."},
      {"t", a_time(), "The last tick at or before this time."},
      {"during", list_of(a_time(), 2, 2), "Every tick of this closed span."},
      {"within", a_length(), "The tolerance of a position. Default: 1 mm."},
  };
  for (const Properties& checks : {awareness_checks(), behavior_checks()})
    keys.insert(keys.end(), checks.begin(), checks.end());
  return record(keys);
}

}  // namespace sightline::inline cmd_schema::schema
