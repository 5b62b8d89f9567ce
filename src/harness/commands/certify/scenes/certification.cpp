#include "harness/commands/certify/scenes/certification.hpp"
#include <iterator>

#include <fmt/format.h>

#include "harness/commands/certify/generator/scene_level.hpp"
#include "harness/commands/certify/scenes/scene_families.hpp"
#include "harness/commands/certify/variants/tolerance.hpp"
#include "harness/commands/certify/variants/variants.hpp"
#include "harness/platform/files.hpp"
#include "harness/scenario/file/scenario_writer.hpp"
#include "loader/yaml/yaml_parser.hpp"

namespace sightline::inline cmd_certify {
namespace {

namespace fs = std::filesystem;

// A frame lasts a second at most, and so does a tick.
constexpr Nanoseconds greatest_tolerance = seconds(2);

struct PlannedScenario {
  std::string archetype;
  Scenario scenario;  // Completed, but not loaded.
  bool is_variant = false;
};

struct ArchetypePlan {
  std::vector<PlannedScenario> scenarios;
  std::vector<Unexercised> unexercised;
};

void add_all_scenes(ScenarioGenerator& generator) {
  if (!generator.target_team()) return;
  for (const Placement& view : generator.views()) {
    if (view.sight == nullptr) continue;
    add_edge_scenes(generator, view);
    add_cover_scenes(generator, view);
    add_sight_timing_scenes(generator, view);
    add_shape_scenes(generator, view);
    add_factor_scenes(generator, view);
    add_bystander_scenes(generator, view);
  }
  add_memory_scenes(generator);
  add_hearing_scenes(generator);
  add_ring_choice_scenes(generator);
  add_contact_scenes(generator);
  add_girth_scene(generator);
  add_alert_scenes(generator);
  add_alert_rule_scenes(generator);
  add_team_scenes(generator);
  add_disabled_scenes(generator);
  add_primary_scenes(generator);
  add_stance_scenes(generator);
}

std::vector<FrameRate> rates_of(const GamePlan& game) {
  return game.rates.empty() ? default_frame_rates() : game.rates;
}

// The one with the fewest frames; a hitch is as good as any.
FrameRate cheapest_rate(const GamePlan& game) {
  return std::ranges::min(rates_of(game), {},
                          [](FrameRate rate) { return rate.fps == 0 ? 60 : rate.fps; });
}

// An hour, unless that would make too large a job.
Ticks long_run_of(const GamePlan& game, TickRate rate) {
  constexpr std::int64_t most_steps = 110'000;
  const std::int64_t per_second = std::max(rate.per_second, cheapest_rate(game).fps / 2);
  return rate.ticks_up(seconds(std::min<std::int64_t>(3600, most_steps / per_second)));
}

ArchetypePlan plan_archetype(const Policy& policy, const Archetype& archetype,
                             const std::optional<GamePlan>& game, LevelCache& levels) {
  ScenarioGenerator generator(policy, archetype);
  add_all_scenes(generator);
  ArchetypePlan plan{.unexercised = generator.unexercised()};
  const Ticks margin = game ? policy.tick_rate.ticks_up(game->tolerance) : Ticks{};
  std::vector<Scenario> scenes;
  for (const KeptScene& kept : generator.take_scenes()) {
    for (Scenario& version : paced_for(scenes.emplace_back(kept.scene.build()), margin, levels)) {
      if (std::optional<Scenario> whole = completed(std::move(version))) {
        plan.scenarios.push_back({archetype.name, std::move(*whole)});
      } else {
        plan.unexercised.push_back(
            {archetype.name, kept.scene.topic, "its scenario would last over 24 hours", true});
      }
    }
  }
  if (!game) return plan;
  const VariantOptions options{margin, long_run_of(*game, policy.tick_rate)};
  for (Scenario& variant : variants_of(scenes, archetype, options, levels, plan.unexercised)) {
    plan.scenarios.push_back({archetype.name, std::move(variant), true});
  }
  return plan;
}

// The rates take turns, by the scenario's number.
std::vector<FrameRate> rates_for(const PlannedScenario& planned, std::size_t number,
                                 const GamePlan& game) {
  std::vector<FrameRate> rates = rates_of(game);
  const Ticks last = planned.scenario.last_tick();
  if (last > (planned.is_variant ? ScenarioGenerator::longest_wait
                                 : ScenarioGenerator::longest_at_every_rate)) {
    return {cheapest_rate(game)};
  }
  if (planned.is_variant) return {rates[number % rates.size()]};
  if (!game.rates.empty()) return rates;
  // A slow rate, a fast one, and the last, which has stalls.
  const std::size_t half = (rates.size() - 1) / 2;
  return {rates[number % half], rates[half + number % half], rates.back()};
}

GeneratedFile file_of(PlannedScenario planned, std::size_t number, const std::string& policy_path,
                      const std::optional<GamePlan>& game, LevelCache& levels) {
  Scenario& scenario = planned.scenario;
  const Ticks margin = game ? scenario.tick_rate().ticks_up(game->tolerance) : Ticks{};
  GeneratedFile file{planned.archetype + '.' + scenario.file, planned.archetype};
  file.is_variant = planned.is_variant;
  if (game) file.rates = rates_for(planned, number, *game);
  if (planned.is_variant) {
    scenario.loop.rates = file.rates;
  } else if (scenario.last_tick() > ScenarioGenerator::longest_at_every_rate) {
    scenario.loop.rates = {{FrameRate::Kind::hitch}};
  }
  load_level(scenario, levels);
  end_quietly(scenario, margin);
  History history = history_of(scenario);
  // Most pairs of a variant are from different scenes.
  if (planned.is_variant && !std::ranges::all_of(history.pairs, &PairHistory::is_idle)) {
    std::erase_if(history.pairs, std::mem_fn(&PairHistory::is_idle));
  }
  scenario.expectations = expectations_of(scenario, history, margin);
  file.text = scenario_yaml(scenario, policy_path);
  return file;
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
                                 Workers& workers, const std::optional<GamePlan>& game) {
  if (game && game->tolerance > greatest_tolerance) {
    throw InputError(
        "--tolerance: over 2 s, it would excuse all that most scenes show; give the game's "
        "longest frame plus a tick");
  }
  LevelCache levels;
  std::vector<ArchetypePlan> parts(policy.archetypes.size());
  workers.run(parts.size(), [&](std::size_t index) {
    parts[index] = plan_archetype(policy, policy.archetypes[index], game, levels);
  });
  Certification whole;
  std::vector<PlannedScenario> planned;
  for (ArchetypePlan& part : parts) {
    std::ranges::move(part.scenarios, std::back_inserter(planned));
    std::ranges::move(part.unexercised, std::back_inserter(whole.unexercised));
  }
  whole.files.resize(planned.size());
  workers.run(planned.size(), [&](std::size_t index) {
    whole.files[index] = file_of(std::move(planned[index]), index, policy_path, game, levels);
  });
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
  for (std::size_t index = 0; index < files.size(); ++index) {
    const auto& source = sources[index];
    suite.runs.push_back({.file = source->file(),
                          .case_name = source->case_names().front(),
                          .source = source,
                          .rates = files[index].rates});
  }
  return suite;
}

}  // namespace sightline::inline cmd_certify
