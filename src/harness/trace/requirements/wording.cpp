#include "harness/trace/requirements/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/trace/requirements/alert_routes.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline trace {
namespace {

template <class Test>
bool any_archetype_is(const Policy& policy, const Test& test) {
  return std::ranges::any_of(policy.archetypes, test);
}

std::string exact_length(Micrometres length) {
  return decimal_text(length.count, 6) + " m";
}

bool noise_distance_counts(const Requirement& requirement, const Policy& policy) {
  return requirement.scope.beyond && requirement.scope.noise &&
         any_archetype_is(policy, [](const Archetype& one) { return one.hearing.has_value(); });
}

std::string detection_wording(const Requirement& requirement, const Policy& policy,
                              const std::string& time) {
  const auto& [beyond, reacquisition, noise] = requirement.scope;
  std::string text = "never detects in under " + time;
  if (beyond) text += " beyond " + exact_length(*beyond);
  // A path leaves out height and the way onto the navmesh, so it sets no bound on the straight
  // line.
  const auto hears_along_paths = [](const Archetype& one) {
    return one.hearing && one.hearing->propagation == Propagation::navmesh;
  };
  if (beyond && noise && any_archetype_is(policy, hears_along_paths)) {
    text += " (for a noise, along the path over the navmesh)";
  }
  std::vector<std::string_view> exceptions;
  if (!reacquisition) exceptions.emplace_back("reacquisition");
  if (!noise) exceptions.emplace_back("noise");
  if (any_archetype_is(policy, [](const Archetype& one) { return one.touch; })) {
    exceptions.emplace_back("touch");
  }
  exceptions.emplace_back("damage");
  return text + ", except by " + join_words(exceptions, " or ");
}

std::string promise_wording(const Requirement& requirement, const Policy& policy) {
  const std::string time = decimal_text(requirement.time.count, 9) + " s";
  if (requirement.promise == Promise::survives_cover) return "survives " + time + " of cover";
  if (requirement.promise == Promise::calm_within) return "calm within " + time;
  if (requirement.promise == Promise::alerts_stay_within) {
    return "no alert reaches past " + exact_length(requirement.reach);
  }
  return detection_wording(requirement, policy, time);
}

}  // namespace

std::vector<StatedBound> stated_bounds(const Requirement& requirement, const Policy& policy) {
  const PromiseBounds& bounds = requirement.bounds;
  const Promise promise = requirement.promise;
  std::vector<StatedBound> stated;
  if (noise_distance_counts(requirement, policy)) {
    const std::string value = decimal_text(bounds.loudness.count, 9);
    stated.push_back({"loudness", value, "loudness up to " + value});
  }
  const auto is_relayed = [](const Archetype& one) { return one.alerts && one.alerts->hops > 1; };
  if (promise == Promise::alerts_stay_within && any_archetype_is(policy, is_relayed)) {
    const std::string speed = decimal_text(bounds.relay_speed.count, 6);
    stated.push_back({"relay_speed", speed + "m/s",
                      bounds.relay_speed.count == 0
                          ? "relays that stand still"
                          : fmt::format("relays that move at up to {} m/s", speed)});
  }
  const auto drains_first = [](const Archetype& one) { return one.release.threshold < full_meter; };
  if (promise == Promise::survives_cover && any_archetype_is(policy, drains_first)) {
    const std::string value = bounds.least_meter ? decimal_text(bounds.least_meter->count, 3) : "";
    stated.push_back({"least_meter", value,
                      fmt::format("a meter of at least {} when it begins",
                                  value.empty() ? "what detection leaves in clear air" : value)});
  }
  const auto add_switch = [&](std::string_view key, bool is_on, const char* on, const char* off) {
    stated.push_back({key, is_on ? "true" : "false", is_on ? on : off});
  };
  if ((promise == Promise::calm_within || promise == Promise::alerts_stay_within) &&
      teams_limit_alerts(policy)) {
    add_switch("any_team", bounds.any_team, "any teams", "the policy's teams and attitudes");
  }
  if (policy.archetypes.size() > 1) {
    add_switch("any_archetype", bounds.any_archetype, "any swap of archetype",
               "no swap of archetype but the policy's own");
  }
  return stated;
}

std::string describe(const Requirement& requirement, const Policy& policy) {
  std::vector<std::string> bounds;
  for (const StatedBound& bound : stated_bounds(requirement, policy)) bounds.push_back(bound.text);
  return promise_wording(requirement, policy) +
         (bounds.empty() ? "" : ", given " + join_words(bounds, " and "));
}

}  // namespace sightline::inline trace
