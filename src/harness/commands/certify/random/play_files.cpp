#include "harness/commands/certify/random/play_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/random/play_level.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/json_text.hpp"
#include "harness/reference/reference.hpp"
#include "harness/scenario/file/scenario_writer.hpp"
#include "loader/yaml/yaml_parser.hpp"

namespace sightline::inline cmd_certify {
namespace {

// A scenario without a golden needs one. This one names no time, so that a tolerance still holds.
Expectation count_of_changes(const Scenario& scenario, const TraceEvent& event) {
  Expectation wanted{.observer = *scenario.find_actor(event.observer),
                     .last = scenario.last_tick()};
  for (ActorId target = 0; target < scenario.actors.size(); ++target) {
    const bool is_better = wanted.target == nobody || scenario.name_of(target) == event.target;
    if (is_better && scenario.may_pair(wanted.observer, target)) wanted.target = target;
  }
  if (wanted.target == nobody) {
    wanted.primary = nobody;
    return wanted;
  }
  wanted.changes = std::ranges::count_if(reference_events(scenario), [&](const Event& one) {
    return kind_of(one) == EventKind::state && one.observer == wanted.observer &&
           one.target == wanted.target;
  });
  return wanted;
}

}  // namespace

std::vector<GeneratedFile> play_files(Scenario scenario, const TraceEvent& event,
                                      const std::string& name, const Destination& destination) {
  scenario.expectations = {count_of_changes(scenario, event)};
  const std::string archetype = scenario.archetype_of(scenario.expectations.front().observer).name;
  const std::string sheets = sheets_obj(scenario);
  if (sheets.empty()) return {{name, archetype, scenario_yaml(scenario, destination.policy_path)}};

  const std::string mesh = path_text(path_from_utf8(name).replace_extension(".obj"));
  LevelRecipe recipe = *scenario.recipe;
  recipe.meshes = {{.file = mesh}};
  scenario.recipe = std::make_shared<LevelRecipe>(std::move(recipe));
  const auto source =
      parse_yaml(fmt::format("{{policy: {}, level: {{mesh: {}}}}}",
                             json_string(destination.policy_path), json_string(mesh)),
                 scenario.file);
  const std::filesystem::path folder = destination.folder.empty() ? "." : destination.folder;
  return {{name, archetype, scenario_yaml(scenario, Field(*source), folder)},
          {mesh, archetype, sheets}};
}

}  // namespace sightline::inline cmd_certify
