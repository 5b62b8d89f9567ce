#include "harness/trace/requirements/requirements.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/platform/yaml_file.hpp"
#include "loader/yaml/field.hpp"
#include "runtime/core/text.hpp"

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
    names.emplace_back(known[item.choice("archetype", known)]);
  }
  return names;
}

void read_scope(const Field& entry, Requirement& requirement) {
  const std::optional<Field> beyond = entry.find("beyond");
  const std::optional<Field> except = entry.find("except");
  if ((beyond || except) && requirement.promise != Promise::never_detects_under) {
    (beyond ? beyond : except)->fail("this goes only with never_detects_under");
  }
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
  keys.insert(keys.end(), {"for", "beyond", "except"});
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
  return requirement;
}

bool is_present(const fs::path& path) {
  // A link that leads nowhere counts, so that it is reported and not passed over.
  std::error_code absent;
  return fs::exists(fs::symlink_status(path, absent));
}

}  // namespace

bool Requirement::binds(const Archetype& archetype) const {
  return std::find(archetypes.begin(), archetypes.end(), archetype.name) != archetypes.end();
}

std::string describe(const Requirement& requirement) {
  const std::string time = decimal_text(requirement.time.count, 9) + " s";
  const auto length = [](Micrometres value) { return decimal_text(value.count, 6) + " m"; };
  if (requirement.promise == Promise::survives_cover) return "survives " + time + " of cover";
  if (requirement.promise == Promise::calm_within) return "calm within " + time;
  if (requirement.promise == Promise::alerts_stay_within) {
    return "no alert reaches past " + length(requirement.reach);
  }
  const auto& [beyond, reacquisition, noise] = requirement.scope;
  std::vector<std::string_view> exceptions;
  if (!reacquisition) exceptions.emplace_back("reacquisition");
  if (!noise) exceptions.emplace_back("noise");
  return fmt::format("never detects in under {}{}{}", time,
                     beyond ? " beyond " + length(*beyond) : "",
                     exceptions.empty() ? "" : ", except by " + join_words(exceptions, " or "));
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
  return read_requirements(Field(*load_yaml(path)), policy);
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
