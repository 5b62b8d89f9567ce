#include "harness/cli/flags.hpp"
#include "harness/cli/game_flags.hpp"
#include "harness/cli/output_paths.hpp"
#include "harness/commands/commands.hpp"
#include "harness/game/job_writer.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"

namespace sightline {
namespace {

ExitStatus export_job(const Arguments& arguments, Terminal& terminal) {
  const std::optional<FrameRate> rate = rate_flag(arguments);
  const ScenarioFile file = load_scenario(arguments, "FILE");
  const std::size_t case_index = case_flag(arguments, file);
  LevelCache levels;
  Workers this_thread;
  const Scenario scenario = file.read_any(case_index, levels, this_thread);
  const JobWriter writer(scenario, levels, project_flag(arguments).conventions.space);

  const std::string out = arguments.find("-o,--output").value_or("-");
  if (out == "-") {
    writer.write(rate, [&](std::string_view text) { terminal.print(text); });
    return ExitStatus::passed;
  }
  AtomicFile job(output_path(out));
  writer.write(rate, [&](std::string_view text) { job.write(text); });
  job.commit();
  return ExitStatus::passed;
}

}  // namespace

Command export_command() {
  return {"export",
          "Write one scenario as the JSON job that a game under test reads",
          "sightline export scenarios/keep/break_in.yaml --fps 30 -o job.json",
          {{"FILE", "", "The scenario", Option::Count::required},
           {"--case", "NAME", "One of its cases"},
           set_option(),
           project_option(),
           {"--fps", "RATE", "A frame rate, jitter or hitch; without it, one frame for each tick"},
           {"-o,--output", "OUT", "The file to write (default: standard output)"}},
          export_job};
}

}  // namespace sightline
