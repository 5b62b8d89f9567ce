#include "harness/commands/sweep/sweep.hpp"

#include <fmt/format.h>

#include <atomic>

#include "harness/cli/output_paths.hpp"
#include "harness/cli/pair_flags.hpp"
#include "harness/commands/commands.hpp"
#include "harness/commands/sweep/sweep_report.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/platform/thread_pool.hpp"
#include "harness/platform/yaml_file.hpp"
#include "loader/text/suggestion.hpp"
#include "runtime/core/text.hpp"

namespace sightline {
namespace {

Swept parse_swept(const std::string& text) {
  const std::optional<Swept> outcome = from_word<Swept>(text);
  if (!outcome) throw InputError(unknown_name("outcome", text, all_words<Swept>));
  return *outcome;
}

std::vector<NamedPair> swept_actors(const Arguments& arguments, const Scenario& scenario,
                                    Swept outcome) {
  const ActorId named = actor_flag(arguments, "--observer", scenario);
  const ActorId victim = actor_flag(arguments, "--target", scenario);
  if (victim != nobody && outcome != Swept::hits) {
    throw InputError(
        fmt::format("--target: {} are not about a target; leave it out", word(outcome)));
  }
  std::vector<NamedPair> acting;
  for (ActorId actor = 0; scenario.behavior && actor < scenario.actors.size(); ++actor) {
    if (actor == victim || (named != nobody && actor != named)) continue;
    if (!scenario.actors[actor].spec.archetype || !scenario.archetype_of(actor).behavior) continue;
    acting.push_back({scenario.name_of(actor), victim == nobody ? "" : scenario.name_of(victim)});
  }
  if (!acting.empty()) return acting;
  throw InputError({scenario.file},
                   fmt::format("--outcome: no actor that fits has behaviour, so there are no {}",
                               word(outcome)));
}

Sweep sweep_of(const Arguments& arguments, LevelCache& levels, Workers& workers) {
  Sweep sweep{.overrides = overrides_flag(arguments),
              .outcome = parse_flag(arguments, "--outcome", parse_swept).value_or(Swept::states),
              .at = number_flag<Nanoseconds>(arguments, "--at", any_span),
              .range = *parse_flag(arguments, "--vary", parse_sweep_range)};
  const auto parse_step = [&](const std::string& text) {
    return parse_sweep_step(text, sweep.range);
  };
  sweep.step = parse_flag(arguments, "--step", parse_step);
  sweep.resolution = parse_flag(arguments, "--resolution", parse_step);
  sweep.tree = load_yaml(path_from_utf8(arguments.get("FILE")));

  const ScenarioFile file(sweep.tree, sweep.overrides);
  const Scenario scenario = file.read(case_flag(arguments, file), levels, workers);
  sweep.case_name = scenario.case_name;
  sweep.observer = arguments.find("--observer").value_or("");
  if (is_of_behavior(sweep.outcome)) {
    sweep.pairs = swept_actors(arguments, scenario, sweep.outcome);
    return sweep;
  }
  for (const auto& [observer, target] : pairs_flag(arguments, scenario)) {
    sweep.pairs.push_back({scenario.name_of(observer), scenario.name_of(target)});
  }
  if (sweep.pairs.empty()) throw InputError({file.file()}, "no observer watches for a target here");
  return sweep;
}

ExitStatus sweep_value(const Arguments& arguments, Terminal& terminal) {
  const std::optional<std::string> out = arguments.find("-o,--output");
  ThreadPool jobs(jobs_flag(arguments));
  LevelCache levels;
  const Sweep sweep = sweep_of(arguments, levels, jobs);
  const auto path = out ? yaml_output_path(*out, edge_file_opening) : std::filesystem::path();
  std::atomic<std::int64_t> done = 0;
  const SweepResult result = run_sweep(sweep, levels, jobs, [&] {
    const std::int64_t count = ++done;
    if (terminal.progress_is_due()) terminal.show_progress(fmt::format("run {}", count));
  });
  if (result.spans.size() == 1 && !reaches_the_run(sweep)) {
    throw InputError(
        fmt::format("--vary: the run does not read {}, so nothing could flip", sweep.range.key));
  }
  terminal.print(sweep_text(sweep, result));
  if (!out) return ExitStatus::passed;
  if (result.spans.size() == 1) {
    terminal.print(fmt::format("There is no edge, so {} was not written.\n", *out));
    return ExitStatus::failed;
  }
  AtomicFile file(path);  // Makes the folder, from which the new file's paths are tried.
  file.write(edge_scenario(sweep, result, path, levels));
  file.commit();
  terminal.print(
      fmt::format("Wrote {} to {}\n", counted(2 * (std::ssize(result.spans) - 1), "case"), *out));
  return ExitStatus::passed;
}

}  // namespace

Command sweep_command() {
  return {"sweep",
          "Vary one value, and find exactly where the outcome flips",
          "sightline sweep scenarios/sight/cone_edge.yaml --case inside --vary bearing=0..90",
          {{"FILE", "", "The scenario", Option::Count::required},
           {"--vary", "KEY=FROM..TO", "A key as for --set, or a variable of the case",
            Option::Count::required},
           {"--case", "NAME", "One of its cases"},
           {"--observer", "NAME", "Only this observer's pairs count"},
           {"--target", "NAME", "Only this target's pairs count"},
           {"--outcome", "KIND",
            "What may flip: states (the default), detected (by anyone), modes, actions or hits"},
           {"--at", "TIME", "The outcome is what holds at this time, and not all that happens"},
           {"--step", "N", "Look this often (default: 80 to 200 steps)"},
           {"--resolution", "N", "Narrow each flip down to this (default 0.001)"},
           {"-o,--output", "OUT", "Write the cases on both sides of each flip as a scenario"},
           set_option(),
           jobs_option()},
          sweep_value};
}

}  // namespace sightline
