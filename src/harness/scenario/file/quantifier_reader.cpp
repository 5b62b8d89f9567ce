#include "harness/scenario/file/quantifier_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "harness/scenario/file/actor_reader.hpp"
#include "harness/scenario/quantifier.hpp"

namespace sightline::inline scenario {
namespace {

constexpr std::size_t most_expectations = 500'000;

ActorId only_target(const Field& line, const Scenario& scenario) {
  if (const auto named = line.find("target")) return read_actor_name(*named, scenario.actors);
  ActorId found = nobody;
  for (ActorId target = 0; target < scenario.actors.size(); ++target) {
    if (observers_of(scenario, target).empty()) continue;
    if (found != nobody) line.fail("more than one target fits; name the 'target'");
    found = target;
  }
  if (found == nobody) line.fail("this speaks of nobody: no observer has a target");
  return found;
}

std::vector<ActorId> observers_with(Needs needs, const Field& line, const Scenario& scenario) {
  auto target = line.find("target");
  if (const auto primary = line.find("primary"); primary && !primary->is("none")) target = primary;
  const ActorId other = target ? read_actor_name(*target, scenario.actors) : nobody;
  if (needs == Needs::primary && other != nobody) return observers_of(scenario, other);
  std::vector<ActorId> observers;
  for (ActorId actor = 0; actor < scenario.actors.size(); ++actor) {
    if (!scenario.actors[actor].spec.archetype || actor == other) continue;
    if (needs == Needs::behavior && scenario.archetype_of(actor).behavior == nullptr) continue;
    observers.push_back(actor);
  }
  return observers;
}

// What an observer sensed before a span may still be held in it.
bool is_active_by(const Actor& actor, Ticks last, TickRate rate) {
  const auto is_active_at = [&](Nanoseconds time) {
    return time != never && rate.ticks_up(time) <= last &&
           actor.presence(rate.ticks_up(time), rate) == Presence::active;
  };
  return std::ranges::any_of(actor.present, is_active_at, &TimeSpan::from) ||
         std::ranges::any_of(actor.disabled, is_active_at, &TimeSpan::to);
}

bool asks_for_a_deed(const BehaviorChecks& wanted) {
  const auto is_asked = [](const NameCount& count) { return count.times.low > 0; };
  const auto lacks_none = [](const std::vector<std::string>& names) {
    return !names.empty() && std::ranges::count(names, "none") == 0;
  };
  return lacks_none(wanted.mode) || lacks_none(wanted.action) || wanted.at || wanted.distance ||
         wanted.off_facing || wanted.health || (wanted.threat && wanted.threat->low.count > 0) ||
         (!wanted.role.empty() && std::ranges::count(wanted.role, CombatRole::none) == 0) ||
         std::ranges::any_of(wanted.enters, is_asked) ||
         std::ranges::any_of(wanted.starts, is_asked) || (wanted.modes && !wanted.modes->empty()) ||
         (wanted.actions && !wanted.actions->empty()) || (wanted.hits && wanted.hits->low > 0);
}

bool asks_for_a_percept(const Expectation& wanted) {
  return (!wanted.state.empty() && std::ranges::count(wanted.state, State::unknown) == 0) ||
         std::ranges::count(wanted.never, State::unknown) > 0 || wanted.at_least > State::unknown ||
         wanted.visible == true || wanted.alerted == true ||
         (wanted.meter && wanted.meter->low.count > 0) ||
         wanted.primary.value_or(nobody) != nobody ||
         (wanted.last_known && wanted.last_known->at) || wanted.sense || wanted.becomes ||
         wanted.changes > 0 || (wanted.sequence && !wanted.sequence->empty()) || wanted.heard > 0;
}

}  // namespace

Quantifier read_quantifier(const Field& subject, const Scenario& scenario) {
  if (!subject.is_scalar() || scenario.find_actor(subject.text())) return Quantifier::one;
  for (const Quantifier quantifier : {Quantifier::every, Quantifier::any}) {
    if (subject.is(quantifier_word(quantifier))) return quantifier;
  }
  constexpr std::array<std::string_view, 12> near_misses{
      "all",    "each",   "everyone", "everybody", "anyone", "anybody",
      "nobody", "no one", "none",     "some",      "Every",  "Any"};
  if (std::ranges::count(near_misses, subject.text()) > 0) {
    subject.fail(
        fmt::format("there is no actor '{}'; write 'every' or 'any', as in "
                    "{{observer: every, never: detected}}",
                    subject.text()));
  }
  return Quantifier::one;
}

std::vector<Expectation> read_members(const Field& line, const Scenario& scenario, Needs needs,
                                      const Expectation& span) {
  const ActorId target = needs == Needs::pair ? only_target(line, scenario) : nobody;
  const std::vector<ActorId> observers =
      target != nobody ? observers_of(scenario, target) : observers_with(needs, line, scenario);
  if (observers.empty()) {
    line.fail("this speaks of nobody: " +
              (target != nobody
                   ? fmt::format("'{}' is no observer's target", scenario.name_of(target))
               : needs == Needs::behavior ? "no observer has a 'behavior'"
                                          : "there is no observer"));
  }
  const auto is_active = [&](ActorId actor) {
    return is_active_by(scenario.actors[actor], span.last, scenario.tick_rate());
  };
  if (std::ranges::none_of(observers, is_active))
    line.fail("this speaks of nobody: each observer is absent or disabled until it is over");
  if (scenario.expectations.size() + observers.size() > most_expectations) {
    line.fail(fmt::format("more than {} expectations, counting one for each observer",
                          most_expectations));
  }
  std::vector<Expectation> row(observers.size(), span);
  for (std::size_t index = 0; index < row.size(); ++index) {
    row[index].observer = observers[index];
    row[index].target = target;
  }
  return row;
}

void refuse_idle_any(const Field& subject, const Expectation& wanted) {
  if (asks_for_a_percept(wanted) || (wanted.behavior && asks_for_a_deed(*wanted.behavior))) return;
  subject.fail(
      "with 'any', one observer that notices nothing would meet this, whatever the others do; "
      "write 'every', or name the observer");
}

}  // namespace sightline::inline scenario
