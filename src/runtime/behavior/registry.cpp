#include "runtime/behavior/registry.hpp"

#include "runtime/behavior/behavior.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::inline behavior {
namespace {

template <class Function>
std::vector<Function> bind_all(const std::vector<Definition>& names, const std::string& kind,
                               const std::map<std::string, Function>& functions) {
  std::vector<Function> bound;
  for (const auto& [name, place] : names) {
    const auto found = functions.find(name);
    if (found == functions.end() || !found->second) {
      std::string cause = "the custom " + kind;
      cause.append(" '").append(name).append(
          "' is neither registered by a game nor among a scenario's behavior.stand_ins");
      throw InputError(place, cause);
    }
    bound.push_back(found->second);
  }
  return bound;
}

}  // namespace

Extensions::Extensions(const BehaviorLibrary& library, const BehaviorRegistry& registry)
    : conditions(bind_all(library.custom_conditions, "condition", registry.conditions)),
      scorers(bind_all(library.custom_scorers, "scorer", registry.scorers)),
      tasks(bind_all(library.custom_tasks, "task", registry.tasks)) {}

const BehaviorLibrary* behavior_library(const Policy& policy) {
  for (const Archetype& archetype : policy.archetypes) {
    if (archetype.behavior) return archetype.behavior->library.get();
  }
  return nullptr;
}

}  // namespace sightline::inline behavior
