// Turns the names in a policy's behaviour into indices, and refuses those that lead nowhere.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "loader/text/suggestion.hpp"
#include "runtime/behavior/behavior.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::inline loader {

template <class Items>
void link_name(NameRef& reference, std::string_view kind, const Items& items) {
  const auto is_meant = [&](const auto& item) { return item.name == reference.name; };
  reference.index = static_cast<std::uint32_t>(std::find_if(items.begin(), items.end(), is_meant) -
                                               items.begin());
  if (reference.index < items.size()) return;
  std::vector<std::string_view> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(item.name);
  throw InputError(reference.place, unknown_name(kind, reference.name, names));
}

// All but the tags, which a policy coins by using them and a scenario may only name.
void link_effects(Effects& effects, const BehaviorLibrary& library, const Policy& policy);

// `behaviors` are those that the policy's archetypes already point to.
void link_behavior(BehaviorLibrary& library, const std::vector<Behavior*>& behaviors,
                   const Policy& policy);

}  // namespace sightline::inline loader
