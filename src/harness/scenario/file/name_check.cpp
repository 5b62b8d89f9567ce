#include "harness/scenario/file/name_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/platform/yaml_file.hpp"
#include "harness/platform/yaml_writer.hpp"
#include "harness/scenario/file/unmatched_names.hpp"
#include "loader/text/suggestion.hpp"
#include "loader/yaml/key_reader.hpp"

namespace sightline::inline scenario {
namespace {

// Where the name stands under its key, as a value, an item or a key.
std::optional<Field> find_mention(const Field& field, const UnmatchedName& wanted) {
  if (!field.is_map() && !field.is_list()) {
    const bool has_key = wanted.key.empty() || field.key() == wanted.key;
    return has_key && field.is(wanted.name) ? std::optional(field) : std::nullopt;
  }
  for (const Field& child : field.is_map() ? field.entries() : field.items()) {
    if (!wanted.key.empty() && field.key() == wanted.key && child.key() == wanted.name)
      return child;
    if (auto found = find_mention(child, wanted)) return found;
  }
  return std::nullopt;
}

bool holds_text(const YamlNode& node, std::string_view text) {
  return node.text == text || std::ranges::any_of(node.children, [&](const YamlNode* child) {
           return holds_text(*child, text);
         });
}

bool is_typo(const UnmatchedName& one) {
  return one.doubt == Doubt::typo;
}

// Of two names that resemble each other, either may be the one that is listed.
bool is_excused(const Field& top, const UnmatchedName& one) {
  std::vector<std::string> names;
  if (const auto list = top.find("unmatched")) read_value(*list, {}, names);
  return std::ranges::any_of(names, [&](const std::string& name) {
    return name == one.name || (is_typo(one) && name == one.candidates[0]);
  });
}

std::string as_sentence(const std::string& text) {
  return text.ends_with('?') ? text : text + '.';
}

// `fallback` is blamed for a name that stands in no YAML.
[[noreturn]] void fail_at_name(const std::optional<Field>& mention, const Field& fallback,
                               const UnmatchedName& one) {
  const std::string cause =
      fmt::format("{} If it is right, add 'unmatched: [{}]' at the top of this file",
                  is_typo(one) ? fmt::format("unknown {} '{}'; did you mean '{}'?", one.kind,
                                             one.name, one.candidates[0])
                               : as_sentence(unknown_name(one.kind, one.name, one.candidates)),
                  yaml_scalar(one.name));
  if (!mention) fallback.fail(cause);
  if (mention->is(one.name)) mention->fail(cause);
  mention->fail_at_key(fmt::format("{}: {}", one.key, cause));
}

NameSet loaded_layers(const Scenario& scenario) {
  NameSet layers;
  if (scenario.level.collision) {
    for (const MeshObject& object : scenario.level.collision->mesh().objects)
      layers.insert(object.layer);
  }
  for (const PlacedVolume& placed : scenario.volumes) {
    if (placed.volume.kind != VolumeKind::light) layers.insert(placed.volume.layer);
  }
  return layers;
}

}  // namespace

void check_names(const Field& top, const Scenario& scenario, bool is_edited) {
  const YamlNode* cases = top.node().find("cases");
  const Field policy = top.require("policy");
  std::unique_ptr<YamlTree> policy_file;
  for (const UnmatchedName& one : unmatched_names(scenario, loaded_layers(scenario))) {
    // Another case may hold its match.
    const bool may_vary = is_edited || (cases != nullptr && holds_text(*cases, one.name));
    if ((may_vary && !is_typo(one)) || is_excused(top, one)) continue;
    std::optional<Field> mention;
    for (const std::string_view key : {"policy", "actors", "noises", "script"}) {
      if (const auto part = top.find(key); part && !mention) mention = find_mention(*part, one);
    }
    if (!mention && one.doubt == Doubt::not_in_scenario) continue;
    if (policy.is_scalar() && !policy_file) policy_file = load_yaml(read_path(policy));
    const Field whole_policy = policy_file ? Field(*policy_file) : policy;
    if (is_excused(whole_policy, one)) continue;
    if (!mention) mention = find_mention(whole_policy, one);
    fail_at_name(mention, one.key == "kind" ? top.require("noises") : policy, one);
  }
}

void check_names(const Field& field, const Policy& policy, bool is_edited) {
  const Scenario empty{.policy = std::make_shared<Policy>(policy)};
  for (const UnmatchedName& one : unmatched_names(empty, {})) {
    if (!is_typo(one) && (is_edited || one.doubt == Doubt::not_in_scenario)) continue;
    if (!is_excused(field, one)) fail_at_name(find_mention(field, one), field, one);
  }
}

}  // namespace sightline::inline scenario
