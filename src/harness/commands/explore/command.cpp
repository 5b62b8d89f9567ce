#include "harness/commands/explore/explore.hpp"

#include <fmt/format.h>

#include <atomic>

#include "harness/cli/ci_flags.hpp"
#include "harness/cli/flags.hpp"
#include "harness/cli/output_paths.hpp"
#include "harness/commands/commands.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/shell_word.hpp"
#include "harness/platform/thread_pool.hpp"
#include "harness/platform/yaml_file.hpp"
#include "harness/suite/strays.hpp"
#include "harness/trace/requirements/requirements.hpp"
#include "runtime/core/text.hpp"

namespace sightline {
namespace {

constexpr std::int64_t usual_runs = 500;

// A find must fail without --set, so an edited policy moves into the scenario.
ScenarioFile with_policy_inside(const Arguments& arguments, ExploreOptions& options) {
  ScenarioFile file = load_scenario(arguments, "SCENARIO");
  const std::size_t case_index = case_flag(arguments, file);
  const std::shared_ptr<const YamlTree> policy = file.edited_policy(case_index);
  if (!policy) return file;
  const std::filesystem::path beside = requirements_path(path_from_utf8(policy->file()));
  if (!options.requirements && std::filesystem::exists(beside)) options.requirements = beside;
  Overrides overrides = overrides_flag(arguments);
  std::erase_if(overrides, [](const Override& change) { return change.edits_policy(); });
  overrides.push_back({"policy", {"policy"}, policy});
  // Or it would take the scenario's.
  if (file.root(case_index).find("space") && !Field(*policy).find("space")) {
    overrides.push_back(parse_override("policy.space=sightline"));
  }
  return ScenarioFile::load(path_from_utf8(file.file()), overrides);
}

std::vector<Gap> unread_requirements(const Arguments& arguments) {
  const ScenarioFile file = load_scenario(arguments, "SCENARIO");
  const Field policy = file.policy_field(case_flag(arguments, file));
  if (arguments.has("--requirements") || !policy.is_scalar()) return {};
  return stray_requirements({}, {read_path(policy)});
}

ExitStatus explore_scenario(const Arguments& arguments, Terminal& terminal, CiReport& report) {
  const auto seed =
      number_flag<std::int64_t>(arguments, "--seed", {0, billion * million}).value_or(1);
  const auto runs = number_flag<std::int64_t>(arguments, "--runs", any_count).value_or(usual_runs);
  const std::string& scenario = arguments.get("SCENARIO");
  ExploreOptions options{.seed = static_cast<std::uint64_t>(seed),
                         .runs = static_cast<std::size_t>(runs),
                         .folder = output_path(arguments.find("--out").value_or("finds"))};
  if (const auto path = arguments.find("--requirements"))
    options.requirements = path_from_utf8(*path);
  std::atomic<std::int64_t> done = 0;
  options.on_run = [&] {
    const std::int64_t count = ++done;
    if (terminal.progress_is_due())
      terminal.show_progress(fmt::format("run {} of {}", count, runs));
  };
  ThreadPool jobs(jobs_flag(arguments));
  const ScenarioFile file = with_policy_inside(arguments, options);
  const Exploration result = explore(file, case_flag(arguments, file), options, jobs);

  for (const WrittenFind& find : result.finds) {
    const std::string name = path_text(find.file);
    const std::string command = shell_word(arguments.program()) + " test " + shell_word(name);
    terminal.print(fmt::format("FOUND {}, in {}\n  {}\n  reproduce: {}\n", find.kind,
                               counted(static_cast<std::int64_t>(find.runs), "run"), find.what,
                               command));
    report.results.push_back(
        {find.kind, name, "", Outcome::failed, {{{name}, find.what}}, command});
  }
  if (result.finds.empty()) report.results.push_back({"nothing found", scenario});
  for (const Gap& gap : unread_requirements(arguments)) report.add_gap(gap);
  terminal.print(
      fmt::format("{} in {} with seed {}; looked at flicker, the invariants and {}\n",
                  counted(std::ssize(result.finds), "find"), counted(runs, "run"), seed,
                  counted(static_cast<std::int64_t>(result.requirements), "requirement")));
  return result.finds.empty() ? ExitStatus::passed : ExitStatus::failed;
}

}  // namespace

Command explore_command() {
  return with_ci_reports(
      {"explore",
       "Vary a scenario at random, and write each problem found as a small scenario",
       "sightline explore scenarios/keep/break_in.yaml --seed 7",
       {{"SCENARIO", "", "The scenario whose level, policy and actors are used",
         Option::Count::required},
        {"--case", "NAME", "One of its cases"},
        {"--seed", "N", "The same seed finds the same things (default 1)"},
        {"--runs", "N", fmt::format("Variations to try (default {})", usual_runs)},
        {"--out", "DIR", "Where finds are written (default: finds)"},
        {"--requirements", "FILE", "In place of those beside the policy's file"},
        set_option(),
        jobs_option()}},
      explore_scenario);
}

}  // namespace sightline
