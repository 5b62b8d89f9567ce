#include "harness/cli/pair_flags.hpp"

#include <fmt/format.h>

#include <set>

#include "loader/text/suggestion.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cli {

ActorId actor_flag(const Arguments& arguments, const std::string& flag, const Scenario& scenario) {
  const auto parse = [&](const std::string& name) {
    const std::optional<ActorId> actor = scenario.find_actor(name);
    if (!actor) {
      std::vector<std::string_view> names;
      names.reserve(scenario.actors.size());
      for (const Actor& known : scenario.actors) names.emplace_back(known.spec.name);
      throw InputError(unknown_name("actor", name, names));
    }
    if (flag == "--observer" && !scenario.actors[*actor].spec.archetype) {
      throw InputError(fmt::format("'{}' senses nothing, because it has no archetype", name));
    }
    return *actor;
  };
  return parse_flag(arguments, flag, parse).value_or(nobody);
}

std::vector<std::pair<ActorId, ActorId>> pairs_flag(const Arguments& arguments,
                                                    const Scenario& scenario) {
  const ActorId named_observer = actor_flag(arguments, "--observer", scenario);
  const ActorId named_target = actor_flag(arguments, "--target", scenario);
  if (named_observer != nobody && named_target != nobody) {
    if (named_observer == named_target) throw InputError("--target: that is the observer itself");
    return {{named_observer, named_target}};
  }
  std::vector<std::pair<ActorId, ActorId>> pairs;
  for (ActorId observer = 0; observer < scenario.actors.size(); ++observer) {
    if (named_observer != nobody && observer != named_observer) continue;
    for (ActorId target = 0; target < scenario.actors.size(); ++target) {
      if (named_target != nobody && target != named_target) continue;
      if (scenario.may_pair(observer, target)) pairs.emplace_back(observer, target);
    }
  }
  return pairs;
}

std::optional<Ticks> tick_flag(const Arguments& arguments, const Scenario& scenario) {
  const auto time = number_flag<Nanoseconds>(arguments, "--at", any_span);
  if (!time) return std::nullopt;
  if (*time > scenario.duration) {
    throw InputError(fmt::format("--at: the scenario ends at {}", time_text(scenario.duration)));
  }
  return scenario.tick_rate().ticks_down(*time);
}

std::string choose_among(const std::string& flag, const std::vector<ActorId>& actors,
                         const Scenario& scenario) {
  constexpr std::size_t most_listed = 8;
  const std::set<ActorId> distinct(actors.begin(), actors.end());
  std::vector<std::string> names;
  for (const ActorId actor : distinct) {
    if (names.size() == most_listed) {
      names.push_back(counted(std::ssize(distinct) - std::ssize(names), "other"));
      break;
    }
    names.push_back(scenario.name_of(actor));
  }
  return fmt::format("name one with {}: {}", flag, join_words(names, " or "));
}

}  // namespace sightline::inline cli
