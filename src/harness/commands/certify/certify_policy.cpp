#include "harness/commands/certify/certify_policy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "harness/cli/flags.hpp"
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

// Once the boundaries hold, since their failures are the easier to read.
void add_random_play(RandomPlay play, std::optional<std::vector<GeneratedFile>> saved,
                     const Destination& destination, Suite& suite,
                     std::vector<RunResult>& results) {
  if (saved && !play.files.empty()) {
    seal(play.files, destination);
    saved->insert(saved->end(), play.files.begin(), play.files.end());
    emit(*saved, destination);
  }
  suite.runs.insert(suite.runs.end(), play.runs.begin(), play.runs.end());
  results.insert(results.end(), play.results.begin(), play.results.end());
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

// The variants wait until the scenes pass, since a game that fails those would fail these too.
std::vector<RunResult> run_plan(const Certification& plan, Suite& suite,
                                const SuiteOptions& options, Workers& jobs, Terminal& terminal) {
  Suite scenes;
  Suite variants;
  for (std::size_t index = 0; index < plan.files.size(); ++index) {
    (plan.files[index].is_variant ? variants : scenes).runs.push_back(suite.runs[index]);
  }
  std::vector<RunResult> results = run_suite_aloud(scenes, options, jobs, terminal, false);
  suite = std::move(scenes);
  if (std::ranges::any_of(results,
                          [](const auto& one) { return one.outcome() >= Outcome::failed; }))
    return results;
  std::ranges::move(run_suite_aloud(variants, options, jobs, terminal, false),
                    std::back_inserter(results));
  std::ranges::move(variants.runs, std::back_inserter(suite.runs));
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
  const SuiteOptions options{
      .rates = rates_flag(arguments), .game = game_flags(arguments), .checks_requirements = false};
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
  std::vector<RunResult> results = run_plan(plan, suite, options, jobs, terminal);
  const auto fails = [](const RunResult& result) { return result.outcome() >= Outcome::failed; };
  if (options.game && std::ranges::none_of(results, fails)) {
    add_random_play(
        play_at_random(policy, static_cast<std::uint32_t>(seed), options, destination, jobs), saved,
        destination, suite, results);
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
