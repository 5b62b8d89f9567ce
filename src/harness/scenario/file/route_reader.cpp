#include "harness/scenario/file/route_reader.hpp"

#include <algorithm>
#include <array>

#include "harness/scenario/file/actor_reader.hpp"

namespace sightline::inline scenario {
namespace {

constexpr Limits route_speed{10'000, metres(1000).count};

ActorId read_route_actor(const Field& item, const Scenario& scenario) {
  if (const auto named = item.find("actor")) {
    const ActorId actor = read_actor_name(*named, scenario.actors);
    if (scenario.actors[actor].spec.kind != ActorKind::character)
      named->fail("a clue is never detected; name a character");
    return actor;
  }
  const auto fits = [](const Actor& actor) {
    return !actor.spec.archetype && actor.spec.kind == ActorKind::character;
  };
  if (std::ranges::count_if(scenario.actors, fits) != 1)
    item.fail("say who takes the route, with 'actor'");
  return static_cast<ActorId>(std::ranges::find_if(scenario.actors, fits) -
                              scenario.actors.begin());
}

std::vector<Gait> read_gaits(const Field& speed, const Body& body) {
  std::vector<Gait> gaits;
  const std::vector<std::string_view> names = stance_names(body);
  if (speed.is_map()) speed.allow_keys(names);
  for (StanceId stance = 0; stance < names.size(); ++stance) {
    if (const auto own = speed.is_map() ? speed.find(names[stance]) : speed)
      gaits.push_back({stance, own->number<MicrometresPerSecond>(route_speed)});
  }
  if (gaits.empty()) speed.fail("give a speed, or one for each stance that may be taken");
  return gaits;
}

}  // namespace

bool is_route_expectation(const Field& item) {
  return item.is_map() && (item.find("route") || item.find("to"));
}

RouteExpectation read_route_expectation(const Field& item, const Scenario& scenario) {
  item.allow_keys({"route", "actor", "to", "speed", "never", "by", "cell", "exists"});
  const Field name = item.require("route");
  // `route: none` must not pass for the very reason that there is one.
  for (const std::string_view word : {"none", "false", "no", "never", "closed"}) {
    if (name.is(word)) name.fail("this is the route's name; to rule it out, add 'exists: false'");
  }
  if (!scenario.has_policy)
    name.fail("a route is searched for in the model, which needs a 'policy'");
  RouteExpectation wanted{item.place(), name.name()};
  if (std::ranges::count(scenario.routes, wanted.name, &RouteExpectation::name) > 0)
    name.fail("another route has this name");
  if (const auto exists = item.find("exists")) wanted.exists = exists->boolean();

  RouteQuestion& question = wanted.question;
  question.actor = read_route_actor(item, scenario);
  question.to = item.require("to").feet({});
  question.gaits = read_gaits(item.require("speed"), scenario.actors[question.actor].spec.body);
  constexpr std::array<std::string_view, 2> limits{"detected", "noticed"};
  if (const auto limit = item.find("never"))
    question.unnoticed = limit->choice("value", limits) == 1;
  question.by = scenario.duration;
  if (const auto by = item.find("by")) {
    question.by = by->number<Nanoseconds>(any_span);
    if (question.by > scenario.duration) by->fail("the run is over by then; lengthen 'duration'");
  }
  if (const auto cell = item.find("cell"))
    question.cell = cell->number<Micrometres>({50'000, metres(4).count});
  return wanted;
}

}  // namespace sightline::inline scenario
