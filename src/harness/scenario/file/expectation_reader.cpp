#include "harness/scenario/file/expectation_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/scenario/file/actor_reader.hpp"
#include "harness/scenario/file/behavior_expectation_reader.hpp"
#include "harness/scenario/file/quantifier_reader.hpp"
#include "harness/scenario/quantifier.hpp"
#include "loader/yaml/key_reader.hpp"
#include "runtime/core/text.hpp"
#include "runtime/policy/keys.hpp"

namespace sightline::inline scenario {
namespace {

constexpr std::array<std::string_view, 6> selectors{"observer", "actor",  "target",
                                                    "t",        "during", "within"};
constexpr std::array<std::string_view, 14> checks{
    "state",   "never",      "at_least", "visible", "why",     "alerted",  "meter",
    "primary", "last_known", "sense",    "becomes", "changes", "sequence", "heard"};

std::ptrdiff_t count_stated(const Field& field, std::span<const std::string_view> keys) {
  return std::count_if(keys.begin(), keys.end(),
                       [&](std::string_view key) { return field.find(key).has_value(); });
}

Needs needs_of(const Field& field) {
  const std::ptrdiff_t stated = count_stated(field, checks);
  if (stated > 0) return stated > 1 || !field.find("primary") ? Needs::pair : Needs::primary;
  constexpr std::array<std::string_view, 4> of_anybody{"at", "distance", "off_facing", "health"};
  return count_stated(field, of_anybody) > 0 ? Needs::position : Needs::behavior;
}

void read_span(const Field& field, const Scenario& scenario, Expectation& expectation) {
  const TickRate rate = scenario.tick_rate();
  const auto read_time = [&](const Field& time) {
    const auto value = time.number<Nanoseconds>(any_span);
    if (value > scenario.duration) {
      time.fail(
          fmt::format("{} is past the end, at {}", time.text(), time_text(scenario.duration)));
    }
    return value;
  };
  const auto at = field.find("t");
  const auto during = field.find("during");
  expectation.last = scenario.last_tick();
  if (at && during) during->fail("give 't' or 'during', not both");
  if (at) expectation.first = expectation.last = rate.ticks_down(read_time(*at));
  if (!during) return;
  const std::vector<Field> ends = during->items();
  if (ends.size() != 2) during->fail("a span is [from, to]");
  expectation.first = rate.ticks_up(read_time(ends[0]));
  expectation.last = rate.ticks_down(read_time(ends[1]));
  if (expectation.first > expectation.last) during->fail("no tick lies in this span");
}

std::string why_no_pair(const Scenario& scenario, ActorId observer, ActorId target) {
  const ActorSpec& watcher = scenario.actors[observer].spec;
  const ActorSpec& watched = scenario.actors[target].spec;
  if (!watcher.archetype)
    return fmt::format("'{}' has no archetype, so it observes nobody", watcher.name);
  if (observer == target) return fmt::format("'{}' is not its own target", watcher.name);
  const bool may_fall = scenario.may_be_disabled(scenario.actors[target]);
  return fmt::format(
      "'{}' is not a target of '{}': team '{}' is {} to team '{}', and '{}' detects [{}]{}",
      watched.name, watcher.name, watcher.team,
      word(scenario.policy->attitude(watcher.team, watched.team)), watched.team,
      scenario.archetype_of(observer).name, join_words(scenario.archetype_of(observer).detects),
      may_fall ? "; with 'notices_disabled' it would be a clue while disabled" : "");
}

// Two words for one thing: a thief has health, but observes nobody.
std::string_view subject_key(const Field& field) {
  const auto actor = field.find("actor");
  if (actor && field.find("observer")) actor->fail_at_key("give 'observer' or 'actor', not both");
  return actor ? "actor" : "observer";
}

// The actor that a key names, or else all of them.
std::vector<ActorId> candidates(const Field& field, std::string_view key,
                                const Scenario& scenario) {
  if (const auto named = field.find(key)) return {read_actor_name(*named, scenario.actors)};
  std::vector<ActorId> all(scenario.actors.size());
  for (ActorId actor = 0; actor < all.size(); ++actor) all[actor] = actor;
  return all;
}

void read_pair(const Field& field, const Scenario& scenario, bool needs_target,
               Expectation& expectation) {
  const std::vector<ActorId> observers = candidates(field, subject_key(field), scenario);
  const std::vector<ActorId> targets = candidates(field, "target", scenario);
  std::pair nearest_miss{observers.front(), targets.front()};
  for (const ActorId observer : observers) {
    const ActorSpec& watcher = scenario.actors[observer].spec;
    if (!watcher.archetype) continue;
    for (const ActorId target : targets) {
      if (!scenario.may_pair(observer, target)) {
        if (observer != target) nearest_miss = {observer, target};
        continue;
      }
      if (expectation.observer != nobody) {
        field.fail(fmt::format("more than one pair fits; name the '{}'",
                               expectation.observer == observer ? "target" : "observer"));
      }
      expectation.observer = observer;
      if (!needs_target) break;
      expectation.target = target;
    }
  }
  if (expectation.observer != nobody) return;
  field.fail("no such pair: " + why_no_pair(scenario, nearest_miss.first, nearest_miss.second));
}

std::vector<State> read_states(const Field& field) {
  std::vector<State> states;
  for (const Field& item : field.is_list() ? field.items() : std::vector{field}) {
    states.push_back(item.choice<State>());
  }
  if (states.empty()) field.fail("name at least one state");
  return states;
}

MeterBand read_band(const Field& field) {
  const std::vector<Field> ends = field.items();
  if (ends.size() != 2) field.fail("a band is [low, high]");
  const MeterBand band{ends[0].number<Millipoints>(meter_value),
                       ends[1].number<Millipoints>(meter_value)};
  if (band.low > band.high) field.fail("low is above high");
  return band;
}

ActorId read_primary(const Field& field, const Scenario& scenario, ActorId observer) {
  if (field.is("none")) {
    if (scenario.find_actor("none"))
      field.fail("'none' means no target, but is also an actor; rename it");
    return nobody;
  }
  const ActorId target = read_actor_name(field, scenario.actors);
  if (!scenario.may_pair(observer, target)) {
    field.fail(why_no_pair(scenario, observer, target));
  }
  return target;
}

void read_checks(const Field& field, const Scenario& scenario, Expectation& wanted) {
  const auto read = [&](std::string_view key, auto& value) {
    if (const auto entry = field.find(key)) read_value(*entry, {0, billion}, value);
  };
  if (const auto state = field.find("state")) wanted.state = read_states(*state);
  if (const auto barred = field.find("never")) wanted.never = read_states(*barred);
  read("at_least", wanted.at_least);
  read("visible", wanted.visible);
  read("why", wanted.why);
  read("alerted", wanted.alerted);
  if (const auto meter = field.find("meter")) wanted.meter = read_band(*meter);
  if (const auto primary = field.find("primary")) {
    wanted.primary = read_primary(*primary, scenario, wanted.observer);
  }
  if (const auto known = field.find("last_known")) {
    wanted.last_known = {known->is("none") ? std::nullopt : std::optional(known->position())};
  }
  read("sense", wanted.sense);
  read("becomes", wanted.becomes);
  read("changes", wanted.changes);
  read("sequence", wanted.sequence);
  read("heard", wanted.heard);
}

void read_within(const Field& field, Expectation& wanted) {
  const auto within = field.find("within");
  if (!within) return;
  const bool of_last_known = wanted.last_known && wanted.last_known->at;
  const bool of_feet = wanted.behavior && wanted.behavior->at;
  if (!of_last_known && !of_feet) within->fail("it needs a position in 'last_known' or 'at'");
  const auto margin = within->number<Micrometres>(any_length);
  if (of_last_known) wanted.last_known->within = margin;
  if (of_feet) wanted.behavior->at->within = margin;
}

void read_actor_checks(const Field& field, const Scenario& scenario, Expectation& wanted) {
  const auto target = field.find("target");
  if (wanted.observer == nobody) {
    const auto actor = field.find(subject_key(field));
    wanted.observer =
        actor ? read_actor_name(*actor, scenario.actors) : only_acting_actor(field, scenario);
  }
  if (target && count_stated(field, checks) == 0 && !field.find("distance") &&
      !field.find("off_facing") && !field.find("hits") && !field.find("role")) {
    target->fail_at_key("no check here is about a target");
  }
  wanted.behavior = read_behavior(field, scenario, wanted.observer,
                                  target ? read_actor_name(*target, scenario.actors) : nobody);
}

// How many of the stated checks hold of every pair on every tick.
std::ptrdiff_t count_empty_checks(const Expectation& wanted) {
  const std::array empty{
      std::set(wanted.state.begin(), wanted.state.end()).size() == all_words<State>.size(),
      wanted.at_least == State::unknown,
      wanted.meter && wanted.meter->low.count == 0 && wanted.meter->high == full_meter};
  return std::count(empty.begin(), empty.end(), true);
}

}  // namespace

std::vector<std::string_view> expectation_keys() {
  std::vector<std::string_view> keys(selectors.begin(), selectors.end());
  keys.insert(keys.end(), checks.begin(), checks.end());
  keys.insert(keys.end(), behavior_checks.begin(), behavior_checks.end());
  return keys;
}

std::vector<Expectation> read_expectation(const Field& field, const Scenario& scenario) {
  const std::vector<std::string_view> keys = expectation_keys();
  field.allow_keys(keys);
  const std::ptrdiff_t stated = count_stated(field, checks);
  const bool of_behavior = count_stated(field, behavior_checks) > 0;
  if (stated == 0 && !of_behavior) {
    field.fail("this checks nothing; add " +
               join_words(std::span(keys).subspan(selectors.size()), " or "));
  }

  std::vector<Expectation> row{{.place = field.place()}};
  read_span(field, scenario, row.front());
  const auto subject = field.find(subject_key(field));
  const Quantifier quantifier = subject ? read_quantifier(*subject, scenario) : Quantifier::one;
  if (quantifier != Quantifier::one) {
    row = read_members(field, scenario, needs_of(field), row.front());
  } else if (stated > 0) {
    read_pair(field, scenario, needs_of(field) == Needs::pair, row.front());
  }
  for (Expectation& wanted : row) {
    read_checks(field, scenario, wanted);
    if (of_behavior) read_actor_checks(field, scenario, wanted);
    read_within(field, wanted);
  }
  if (!of_behavior && count_empty_checks(row.front()) == stated)
    field.fail("this could not fail: it allows every value");
  if (quantifier == Quantifier::any) refuse_idle_any(*subject, row.front());
  join_in_one_line(row, quantifier);
  return row;
}

}  // namespace sightline::inline scenario
