#include "harness/commands/certify/certify_policy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <string_view>
#include <utility>

#include "harness/cli/flags.hpp"
#include "harness/cli/game_flags.hpp"
#include "harness/commands/certify/certify_report.hpp"
#include "harness/commands/certify/changes/changes.hpp"
#include "harness/commands/certify/emit.hpp"
#include "harness/commands/certify/random/random_play.hpp"
#include "harness/commands/test/game_report.hpp"
#include "harness/commands/test/suite_command.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/shell_word.hpp"
#include "harness/platform/thread_pool.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/scenario/file/name_check.hpp"
#include "loader/policy/policy_reader.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_certify {
namespace {

namespace fs = std::filesystem;

Policy load_policy(const fs::path& path, const Overrides& overrides = {}) {
  const std::shared_ptr<const YamlTree> tree = load_yaml(path);
  if (!ScenarioFile::is_policy(*tree)) {
    throw InputError({path_text(path)}, "this is not a policy, which has 'archetypes' at the top");
  }
  const std::shared_ptr<const YamlTree> edited = edit_policy(tree, overrides);
  Policy policy = read_policy(Field(*edited));
  check_names(Field(*edited), policy, !overrides.empty());
  return policy;
}

Destination destination_of(const Arguments& arguments, const fs::path& policy_file) {
  const std::optional<std::string> folder = arguments.find("--emit");
  if (!folder) return Destination::beside(policy_file);
  if (folder->empty()) throw InputError("--emit: the name of the folder is empty");
  return Destination::in(path_from_utf8(*folder), policy_file);
}

// Seals the certification's own files, so that what runs has the lines of what is saved.
std::vector<GeneratedFile> save(Certification& plan, const std::vector<PromiseVerdict>& verdicts,
                                const Destination& destination, Terminal& terminal) {
  std::vector<GeneratedFile> files;
  for (const PromiseVerdict& verdict : verdicts) {
    if (verdict.counterexample) files.push_back(*verdict.counterexample);
  }
  make_names_portable(files);
  seal(files, destination);
  // They try loudness and teams that no requirement need allow for.
  for (GeneratedFile& file : plan.files) file.text += "past_bounds: true\n";
  seal(plan.files, destination);
  files.insert(files.end(), plan.files.begin(), plan.files.end());
  emit(files, destination);
  terminal.print(fmt::format("\nWrote {} to {}\n", counted(std::ssize(files), "scenario"),
                             path_text(destination.folder)));
  return files;
}

Reproducer reproducer_for(const Arguments& arguments, const fs::path& file) {
  Reproducer by_test = test_reproducer(arguments);
  if (arguments.has("--emit")) return by_test;
  if (arguments.has("--set")) {
    return [&arguments, file](const SuiteRun& /*run*/) {
      return fmt::format("{} certify {}{}", shell_word(arguments.program()),
                         shell_word(path_text(file)), set_flags_text(arguments));
    };
  }
  return [&arguments, file, by_test](SuiteRun run) {
    std::string saving = fmt::format("{} certify {} --emit certified",
                                     shell_word(arguments.program()), shell_word(path_text(file)));
    // What is generated depends on the flags of the game, which follow.
    if (const auto seed = arguments.find("--seed")) saving += " --seed " + shell_word(*seed);
    if (const auto project = arguments.find("--project"))
      saving += " --project " + shell_word(*project);
    if (arguments.has("--with-game")) return saving + " --with-game";
    if (arguments.has("--game")) return saving;
    run.file = "certified/" + path_text(path_from_utf8(run.file).filename());
    return saving + "; " + by_test(run);
  };
}

bool leaves_sight_unchecked(const Policy& policy, const Coverage& coverage) {
  const auto has_sight = [](const Archetype& archetype) { return !archetype.sights.empty(); };
  return std::ranges::any_of(policy.archetypes, has_sight) &&
         coverage.compared[static_cast<std::size_t>(Report::sight)] == 0 &&
         coverage.compared[static_cast<std::size_t>(Report::state)] == 0;
}

// A game is held to our model only when that is asked for.
SuiteOptions options_of(const Arguments& arguments) {
  Project project = project_flag(arguments);
  if (!arguments.has("--with-game")) {
    project.game.clear();
  } else if (project.game.empty()) {
    throw InputError("--with-game: no sightline.yaml names a 'game'");
  }
  SuiteOptions options{.game = game_flags(arguments, project), .checks_requirements = false};
  options.rates = game_rates_flag(arguments, project, options.game);
  if (options.rates.empty() && options.game &&
      GameCommand(options.game->command).fixes_frame_rate()) {
    options.rates = default_frame_rates();
    std::erase_if(options.rates,
                  [](FrameRate rate) { return rate.kind != FrameRate::Kind::steady; });
  }
  return options;
}

// No policy needs these of a level, so a game without them has nothing to accept.
void drop_what_levels_lack(std::vector<SuiteRun>& runs, std::vector<RunResult>& results,
                           Terminal& terminal) {
  constexpr std::array<std::pair<Feature, std::string_view>, 4> parts{
      {{Feature::moving_objects, "Walls that move"},
       {Feature::muffling_doors, "Doors that muffle"},
       {Feature::npc_doors, "Doors that NPCs open"},
       {Feature::links, "Off-mesh links"}}};
  for (const auto& [feature, things] : parts) {
    const std::size_t planned = runs.size();
    for (std::size_t index = planned; index-- > 0;) {
      const std::optional<GameResult>& game = results[index].game;
      if (!game || results[index].outcome() != Outcome::not_checked ||
          std::ranges::count(game->lacking, feature) == 0)
        continue;
      runs.erase(runs.begin() + static_cast<std::ptrdiff_t>(index));
      results.erase(results.begin() + static_cast<std::ptrdiff_t>(index));
    }
    if (runs.size() == planned) continue;
    terminal.print(
        fmt::format("\n{} were left out: the game does not support {}\n", things, word(feature)));
  }
}

// The scenes, their variants and random play, each only if all before it passed: a game that fails
// one would fail the next too, and less readably. All are queued at once, to share launches.
std::vector<RunResult> run_plan(const Policy& policy, std::uint32_t seed, const Certification& plan,
                                const Destination& destination, SuiteOptions options, Suite& suite,
                                std::vector<GeneratedFile>& shrunk, Workers& jobs,
                                Terminal& terminal) {
  std::array<Suite, 2> parts;
  for (std::size_t index = 0; index < plan.files.size(); ++index)
    parts[plan.files[index].is_variant ? 1 : 0].runs.push_back(suite.runs[index]);
  LevelCache levels;
  std::optional<GameQueue> queue;
  if (options.game) options.queue = &queue.emplace(*options.game, levels, game_progress(terminal));
  std::array plans{plan_suite(parts[0], options, levels), plan_suite(parts[1], options, levels)};
  std::optional<RandomPlayer> random;
  if (queue) random.emplace(policy, seed, options.rates, destination, *queue, levels);

  suite = {};
  std::vector<RunResult> results;
  const auto add = [&](std::vector<SuiteRun>& runs, std::vector<RunResult> more) {
    std::ranges::move(runs, std::back_inserter(suite.runs));
    std::ranges::move(more, std::back_inserter(results));
  };
  for (std::size_t part = 0; part < parts.size(); ++part) {
    std::vector<RunResult> played =
        run_suite_aloud(parts[part], options, jobs, terminal, &levels, std::move(plans[part]));
    drop_what_levels_lack(parts[part].runs, played, terminal);
    add(parts[part].runs, std::move(played));
    const auto fails = [](const RunResult& result) { return result.outcome() >= Outcome::failed; };
    if (std::ranges::any_of(results, fails)) return results;
  }
  if (!random) return results;
  RandomPlay play = random->play(jobs);
  add(play.runs, std::move(play.results));
  shrunk = std::move(play.files);
  return results;
}

void record_unexercised(const Certification& plan, const fs::path& file, bool has_game,
                        CiReport& report) {
  for (const Unexercised& one : plan.unexercised) {
    report.not_exercised.push_back({{"file", path_text(file)},
                                    {"archetype", one.archetype},
                                    {"key", one.what},
                                    {"reason", one.reason}});
    // Without a game, the scenes check only Sightline itself.
    if (!has_game || !one.is_past_a_limit) continue;
    const std::string name = one.archetype + '.' + one.what;
    report.add_gap({{name}, {path_text(file)}, name + ": " + one.reason});
  }
}

}  // namespace

ExitStatus certify_policy(const fs::path& file, const std::vector<Gap>& strays,
                          const Arguments& arguments, Terminal& terminal, CiReport& report) {
  const SuiteOptions options = options_of(arguments);
  ThreadPool jobs(jobs_flag(arguments));
  refuse_together(arguments, "--emit", "--set",
                  "saved scenarios read the policy as its file has it");
  const Overrides overrides = overrides_flag(arguments);
  const auto seed = number_flag<std::int64_t>(arguments, "--seed", {0, UINT32_MAX}).value_or(1);
  const Policy policy = load_policy(file, overrides);
  const std::optional<std::string> named = arguments.find("--requirements");
  const std::vector<Requirement> requirements =
      named ? load_requirements(path_from_utf8(*named), policy) : requirements_beside(file, policy);
  std::string text = figures_report(measure_policy(policy));
  if (const auto old = arguments.find("--against")) {
    const auto changes = policy_changes(load_policy(path_from_utf8(*old)), policy);
    text += changes_report(changes, *old);
    record_changes(changes, report);
  }

  const Destination destination = destination_of(arguments, file);
  std::optional<GamePlan> game;
  if (options.game) game = {options.rates, options.game->tolerance};
  Certification plan = plan_certification(policy, destination.policy_path, jobs, game);
  const auto verdicts = judge_requirements(policy, requirements, destination.policy_path);
  terminal.print(text + unexercised_report(plan.unexercised));
  std::optional<std::vector<GeneratedFile>> saved;
  if (arguments.has("--emit")) saved = save(plan, verdicts, destination, terminal);

  Suite suite = suite_of(plan.files, destination.folder, jobs, overrides);
  std::vector<GeneratedFile> shrunk;
  const std::vector<RunResult> results =
      run_plan(policy, static_cast<std::uint32_t>(seed), plan, destination, options, suite, shrunk,
               jobs, terminal);
  if (saved && !shrunk.empty()) {
    seal(shrunk, destination);
    saved->insert(saved->end(), shrunk.begin(), shrunk.end());
    emit(*saved, destination);
  }
  ExitStatus status =
      report_suite(suite, results, options, reproducer_for(arguments, file), terminal);
  record_suite(suite, results, options, reproducer_for(arguments, file), report);
  // Scenarios that were not saved cannot be opened, so their policy stands for them.
  if (!arguments.has("--emit")) {
    for (CiResult& result : report.results) result.file = path_text(file);
  }
  record_requirements(verdicts, policy, report);
  for (const Gap& gap : strays) report.add_gap(gap);
  record_unexercised(plan, file, game.has_value(), report);
  const auto acts = [](const Archetype& archetype) { return archetype.behavior != nullptr; };
  const bool has_behavior = std::ranges::any_of(policy.archetypes, acts);
  if (has_behavior)
    report.add_gap({{std::string(behavior_gap)}, {path_text(file)}, "its behaviour is not run"});
  const auto broken = std::count_if(verdicts.begin(), verdicts.end(),
                                    [](const PromiseVerdict& verdict) { return !verdict.is_kept; });
  if (broken > 0) status = std::max(status, ExitStatus::failed);
  terminal.print(requirements.empty() ? fmt::format("\nNo requirements: there is no {}\n",
                                                    path_text(requirements_path(file)))
                                      : requirements_report(verdicts));
  std::string verdict = status == ExitStatus::passed ? "is certified" : "is NOT certified";
  if (options.game && status == ExitStatus::passed) {
    if (leaves_sight_unchecked(policy, game_coverage(results))) {
      status = ExitStatus::failed;
      verdict = "is NOT certified: it has a sight, but no sight or state event was compared";
      report.add_problem(Outcome::failed, {{path_text(file)}, "the policy " + verdict});
    }
  }
  if (status == ExitStatus::passed && report.has_open_gaps()) {
    status = ExitStatus::failed;
    verdict = "is NOT certified: not all was checked";
  }
  if (status == ExitStatus::passed && has_behavior) {
    verdict += " (perception only: its behaviour was not run)";
  }
  terminal.print(fmt::format(
      "\n{}{} {}\n", path_text(file), overrides.empty() ? "" : " with" + set_flags_text(arguments),
      terminal.palette().paint(status == ExitStatus::passed ? Colour::green : Colour::red,
                               verdict)));
  return status;
}

}  // namespace sightline::inline cmd_certify
