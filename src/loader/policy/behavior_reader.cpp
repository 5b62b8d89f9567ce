#include "loader/policy/behavior_reader.hpp"

#include <fmt/format.h>

#include "loader/policy/behavior_linker.hpp"
#include "loader/policy/behavior_values.hpp"

namespace sightline::inline loader {
namespace {

void add_preset_queries(std::vector<NamedQuery>& queries) {
  for (const std::string_view name : all_words<QueryPreset>) {
    const auto position = std::partition_point(
        queries.begin(), queries.end(), [&](const NamedQuery& query) { return query.name < name; });
    if (position != queries.end() && position->name == name) continue;
    queries.insert(position, {{std::string(name)}, preset_query(*from_word<QueryPreset>(name))});
  }
}

}  // namespace

void read_behavior(const Field& policy_field, Policy& policy) {
  const auto library = std::make_shared<BehaviorLibrary>();
  if (const auto field = policy_field.find("behavior")) read_keys(*field, *library);
  add_preset_queries(library->queries);

  const std::vector<Field> archetype_fields =
      policy_field.require("archetypes").named_entries(SIZE_MAX);
  std::vector<Behavior*> behaviors;
  for (std::size_t index = 0; index < archetype_fields.size(); ++index) {
    const std::optional<Field> field = archetype_fields[index].find("behavior");
    if (!field) continue;
    const auto behavior = std::make_shared<Behavior>();
    behavior->library = library;
    behavior->place = field->place();
    read_keys(*field, *behavior);
    if (behavior->triggers.size() > most_triggers) {
      field->require("triggers").fail(fmt::format("an archetype has at most {}", most_triggers));
    }
    behaviors.push_back(behavior.get());
    policy.archetypes[index].behavior = behavior;
  }
  link_behavior(*library, behaviors, policy);
}

}  // namespace sightline::inline loader
