#include "harness/scenario/file/name_check.hpp"

#include <fmt/format.h>

#include <algorithm>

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

std::string unmatched_cause(const UnmatchedName& one) {
  if (!is_typo(one)) return unknown_name(one.kind, one.name, one.candidates);
  return fmt::format("unknown {} '{}'; did you mean '{}'?", one.kind, one.name, one.candidates[0]);
}

[[noreturn]] void fail_at_mention(const Field& mention, const UnmatchedName& one,
                                  const std::string& cause) {
  if (mention.is(one.name)) mention.fail(cause);
  mention.fail_at_key(fmt::format("{}: {}", one.key, cause));
}

}  // namespace

void check_names(const Field& top, const Scenario& scenario, bool is_edited) {
  std::vector<std::string> excused;
  if (const auto list = top.find("unmatched")) read_value(*list, {}, excused);
  const auto is_excused = [&](std::string_view name) {
    return std::find(excused.begin(), excused.end(), name) != excused.end();
  };
  NameSet layers;
  if (scenario.level.collision) {
    for (const MeshObject& object : scenario.level.collision->mesh().objects)
      layers.insert(object.layer);
  }
  for (const PlacedVolume& placed : scenario.volumes) {
    if (placed.volume.kind != VolumeKind::light) layers.insert(placed.volume.layer);
  }

  const YamlNode* cases = top.node().find("cases");
  for (const UnmatchedName& one : unmatched_names(scenario, layers)) {
    // Of two names that resemble each other, either may be the one that is listed.
    if (is_excused(one.name) || (is_typo(one) && is_excused(one.candidates[0]))) continue;
    // Another case may hold its match.
    if (!is_typo(one) && (is_edited || (cases != nullptr && holds_text(*cases, one.name))))
      continue;
    std::optional<Field> mention;
    for (const std::string_view key : {"policy", "actors", "noises", "script"}) {
      if (const auto part = top.find(key); part && !mention) mention = find_mention(*part, one);
    }
    if (!mention && one.doubt == Doubt::not_in_scenario) continue;
    const std::string cause = fmt::format(
        "{}{} If it is right, add 'unmatched: [{}]' at the scenario's top", unmatched_cause(one),
        unmatched_cause(one).ends_with('?') ? "" : ".", yaml_scalar(one.name));
    if (mention) fail_at_mention(*mention, one, cause);
    // It comes from a log, or from the policy's file.
    const Field source = top.require(one.key == "kind" ? "noises" : "policy");
    source.fail(cause);
  }
}

void check_names(const Field& field, const Policy& policy, bool is_edited) {
  const Scenario empty{.policy = std::make_shared<Policy>(policy)};
  for (const UnmatchedName& one : unmatched_names(empty, {})) {
    if (!is_typo(one) && (is_edited || one.doubt == Doubt::not_in_scenario)) continue;
    if (const auto mention = find_mention(field, one))
      fail_at_mention(*mention, one, unmatched_cause(one));
  }
}

}  // namespace sightline::inline scenario
