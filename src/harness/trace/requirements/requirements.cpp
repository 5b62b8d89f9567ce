#include "harness/trace/requirements/requirements.hpp"

#include <algorithm>

#include "harness/platform/yaml_file.hpp"
#include "loader/yaml/field.hpp"
#include "runtime/behavior/behavior.hpp"
#include "runtime/core/text.hpp"
#include "runtime/policy/keys.hpp"
#include "runtime/world/stimuli.hpp"

namespace sightline::inline trace {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_requirements = 10'000;

std::vector<Field> one_or_many(const Field& field) {
  std::vector<Field> items = field.is_scalar() ? std::vector{field} : field.items();
  if (items.empty()) field.fail("name at least one, or leave the key out");
  return items;
}

std::vector<std::string> read_archetypes(const Field& entry, const Policy& policy) {
  std::vector<std::string_view> known(policy.archetypes.size());
  std::transform(policy.archetypes.begin(), policy.archetypes.end(), known.begin(),
                 [](const Archetype& archetype) -> std::string_view { return archetype.name; });
  const std::optional<Field> named = entry.find("for");
  if (!named) return {known.begin(), known.end()};
  std::vector<std::string> names;
  for (const Field& item : one_or_many(*named)) {
    names.emplace_back(known.empty() ? item.text() : known[item.choice("archetype", known)]);
  }
  return names;
}

// A key that only some promises take.
std::optional<Field> find_for(const Field& entry, std::string_view key, Promise promise,
                              const std::vector<Promise>& takers) {
  std::optional<Field> field = entry.find(key);
  if (field && std::ranges::count(takers, promise) == 0) {
    field->fail("this goes only with " + join_words(takers, " or "));
  }
  return field;
}

void read_bounds(const Field& entry, Promise promise, PromiseBounds& bounds) {
  using enum Promise;
  if (const auto field = find_for(entry, "loudness", promise, {never_detects_under})) {
    bounds.loudness = field->number<Billionths>({0, max_loudness.count});
  }
  if (const auto field = find_for(entry, "relay_speed", promise, {alerts_stay_within})) {
    bounds.relay_speed = field->number<MicrometresPerSecond>(gate_speed);
  }
  if (const auto field = find_for(entry, "least_meter", promise, {survives_cover})) {
    bounds.least_meter = field->number<Millipoints>(meter_value);
  }
  if (const auto field = find_for(entry, "any_team", promise, {calm_within, alerts_stay_within})) {
    bounds.any_team = field->boolean();
  }
  if (const auto field = entry.find("any_archetype")) bounds.any_archetype = field->boolean();
}

void read_scope(const Field& entry, Requirement& requirement) {
  const auto beyond =
      find_for(entry, "beyond", requirement.promise, {Promise::never_detects_under});
  const auto except =
      find_for(entry, "except", requirement.promise, {Promise::never_detects_under});
  if (beyond) requirement.scope.beyond = beyond->number<Micrometres>(any_length);
  if (!except) return;
  constexpr std::array<std::string_view, 2> exceptions{"reacquisition", "noise"};
  for (const Field& item : one_or_many(*except)) {
    (item.choice("exception", exceptions) == 0 ? requirement.scope.reacquisition
                                               : requirement.scope.noise) = false;
  }
}

Requirement read_requirement(const Field& entry, const Policy& policy) {
  std::vector<std::string_view> keys(all_words<Promise>.begin(), all_words<Promise>.end());
  keys.insert(keys.end(), {"for", "beyond", "except", "loudness", "relay_speed", "least_meter",
                           "any_team", "any_archetype"});
  entry.allow_keys(keys);
  Requirement requirement{std::string(entry.key()), entry.place(), read_archetypes(entry, policy)};
  std::optional<Field> stated;
  for (const Field& field : entry.entries()) {
    const std::optional<Promise> promise = from_word<Promise>(field.key());
    if (!promise) continue;
    if (stated) field.fail_at_key("a requirement makes one promise; give this one its own name");
    stated = field;
    requirement.promise = *promise;
  }
  if (!stated) entry.fail("this promises nothing; add " + join_words(all_words<Promise>, " or "));
  if (requirement.promise == Promise::alerts_stay_within) {
    requirement.reach = stated->number<Micrometres>(any_length);
  } else {
    requirement.time = stated->number<Nanoseconds>(any_span.above_zero());
  }
  read_scope(entry, requirement);
  requirement.bounds = default_bounds(policy);
  read_bounds(entry, requirement.promise, requirement.bounds);
  return requirement;
}

bool is_present(const fs::path& path) {
  // A link that leads nowhere counts, so that it is reported and not skipped.
  std::error_code absent;
  return fs::exists(fs::symlink_status(path, absent));
}

}  // namespace

bool Requirement::binds(std::string_view archetype) const {
  return archetypes.empty() || std::ranges::count(archetypes, archetype) > 0;
}

PromiseBounds default_bounds(const Policy& policy) {
  PromiseBounds bounds;
  const auto allow = [&](std::optional<MicrometresPerSecond> speed) {
    bounds.relay_speed = std::max(bounds.relay_speed, speed.value_or(MicrometresPerSecond{}));
  };
  const auto can_relay = [](const Archetype& one) { return one.alerts && one.behavior; };
  if (std::ranges::none_of(policy.archetypes, can_relay)) return bounds;
  for (const Archetype& archetype : policy.archetypes) {
    if (archetype.behavior) allow(archetype.behavior->movement.speed);
  }
  const BehaviorLibrary& library = *behavior_library(policy);
  for (const ModeGraph& graph : library.graphs) {
    for (const Mode& mode : graph.modes) {
      for (const Task& task : mode.tasks) allow(task.speed);
    }
  }
  for (const ActionBase* action : library.actions) {
    if (action->task) allow(action->task->speed);
  }
  return bounds;
}

std::vector<Requirement> read_requirements(const Field& top, const Policy& policy) {
  top.allow_keys({"requirements"});
  // Its bare lengths are in the unit of the policy that they speak of.
  const Field list = top.require("requirements").with_space(policy.space);
  if (list.named_entries(most_requirements).empty()) list.fail("name at least one requirement");
  std::vector<Requirement> requirements;
  for (const Field& entry : list.entries()) requirements.push_back(read_requirement(entry, policy));
  return requirements;
}

std::vector<Requirement> load_requirements(const fs::path& path, const Policy& policy) {
  return read_requirements(Field(*load_plain_yaml(path)), policy);
}

std::vector<Requirement> load_requirements(const fs::path& path, Space space) {
  Policy none;
  none.space = space;
  return load_requirements(path, none);
}

fs::path requirements_path(const fs::path& policy_file) {
  const fs::path usual = fs::path(policy_file).replace_extension(".requirements.yaml");
  const fs::path other = fs::path(policy_file).replace_extension(".requirements.yml");
  return !is_present(usual) && is_present(other) ? other : usual;
}

std::vector<Requirement> requirements_beside(const fs::path& policy_file, const Policy& policy) {
  const fs::path path = requirements_path(policy_file);
  return is_present(path) ? load_requirements(path, policy) : std::vector<Requirement>{};
}

}  // namespace sightline::inline trace
