#include "harness/commands/certify/scenes/certification.hpp"
#include <iterator>

#include <fmt/format.h>

#include "harness/commands/certify/scenes/scene_families.hpp"
#include "harness/platform/files.hpp"
#include "harness/scenario/file/scenario_writer.hpp"
#include "loader/yaml/yaml_parser.hpp"

namespace sightline::inline cmd_certify {
namespace {

namespace fs = std::filesystem;

Certification plan_archetype(const Policy& policy, const Archetype& archetype,
                             const std::string& policy_path) {
  ScenarioGenerator generator(policy, archetype);
  if (generator.target_team()) {
    for (const Placement& view : generator.views()) {
      if (view.sight == nullptr) continue;
      add_edge_scenes(generator, view);
      add_cover_scenes(generator, view);
      add_sight_timing_scenes(generator, view);
      add_shape_scenes(generator, view);
      add_factor_scenes(generator, view);
    }
    add_memory_scenes(generator);
    add_hearing_scenes(generator);
    add_ring_choice_scenes(generator);
    add_contact_scenes(generator);
    add_alert_scenes(generator);
    add_alert_rule_scenes(generator);
    add_team_scenes(generator);
    add_primary_scenes(generator);
    add_stance_scenes(generator);
  }
  Certification plan{.unexercised = generator.unexercised()};
  for (const KeptScene& kept : generator.take_scenes()) {
    Scenario scenario = *generator.playable(kept.scene);
    if (kept.scene.last_tick > ScenarioGenerator::longest_at_every_rate) {
      scenario.loop.rates = {{FrameRate::Kind::hitch}};
    }
    scenario.expectations = expectations_of(scenario, history_of(scenario));
    plan.files.push_back({archetype.name + '.' + kept.scene.topic, archetype.name,
                          scenario_yaml(scenario, policy_path)});
  }
  return plan;
}

}  // namespace

Destination Destination::beside(const fs::path& policy_file) {
  return {policy_file.parent_path(), path_text(policy_file.filename())};
}

Destination Destination::in(const fs::path& folder, const fs::path& policy_file) {
  // The system follows `..` from where a link leads, so the way is found between the true folders.
  const fs::path policy_folder = fs::weakly_canonical(fs::absolute(policy_file).parent_path());
  const fs::path way = policy_folder.lexically_relative(fs::weakly_canonical(fs::absolute(folder)));
  const fs::path path = (way.empty() ? policy_folder : way) / policy_file.filename();
  return {folder, path_text(path.lexically_normal())};
}

Certification plan_certification(const Policy& policy, const std::string& policy_path,
                                 Workers& workers) {
  std::vector<Certification> parts(policy.archetypes.size());
  workers.run(parts.size(), [&](std::size_t index) {
    parts[index] = plan_archetype(policy, policy.archetypes[index], policy_path);
  });
  Certification whole;
  for (Certification& part : parts) {
    std::move(part.files.begin(), part.files.end(), std::back_inserter(whole.files));
    whole.unexercised.insert(whole.unexercised.end(), part.unexercised.begin(),
                             part.unexercised.end());
  }
  make_names_portable(whole.files);
  return whole;
}

void make_names_portable(std::vector<GeneratedFile>& files) {
  constexpr std::size_t longest_stem = 120;
  std::set<std::string> taken;
  for (GeneratedFile& file : files) {
    std::string stem = file.name.substr(0, longest_stem);
    for (char& letter : stem) {
      if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
      const bool is_plain = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
      // A name that starts with a dot would be hidden from `sightline test`.
      if (!is_plain && (letter != '.' || &letter == stem.data())) letter = '_';
    }
    file.name = stem + ".yaml";
    for (int copy = 2; !taken.insert(file.name).second; ++copy) {
      file.name = fmt::format("{}-{}.yaml", stem, copy);
    }
  }
}

Suite suite_of(const std::vector<GeneratedFile>& files, const fs::path& folder, Workers& workers,
               const Overrides& overrides) {
  std::vector<std::shared_ptr<const ScenarioFile>> sources(files.size());
  workers.run(files.size(), [&](std::size_t index) {
    sources[index] = std::make_shared<ScenarioFile>(
        parse_yaml(files[index].text, path_text(folder / files[index].name)), overrides);
  });
  Suite suite;
  for (const auto& source : sources) {
    for (std::size_t index = 0; index < source->case_names().size(); ++index) {
      suite.runs.push_back({source->file(), source->case_names()[index], source, index});
    }
  }
  return suite;
}

}  // namespace sightline::inline cmd_certify
