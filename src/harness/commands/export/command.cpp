#include <functional>
#include <utility>

#include "harness/cli/flags.hpp"
#include "harness/cli/game_flags.hpp"
#include "harness/cli/output_paths.hpp"
#include "harness/commands/commands.hpp"
#include "harness/game/job_writer.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/platform/yaml_file.hpp"
#include "loader/policy/policy_reader.hpp"

namespace sightline {
namespace {

// A game's loader is handed one text, and reads no other file.
std::string whole_policy(const Arguments& arguments, std::shared_ptr<const YamlTree> tree) {
  for (const std::string flag : {"--case", "--fps", "--project"}) {
    if (arguments.has(flag)) throw InputError(flag + ": this is a policy, and not a scenario");
  }
  const auto edited = edit_policy(std::move(tree), overrides_flag(arguments));
  read_policy(Field(*edited));
  YamlWriter out;
  return out.copy(Field(*edited)).str() + '\n';
}

void write_export(const Arguments& arguments, Terminal& terminal,
                  const std::function<void(const std::function<void(std::string_view)>&)>& write) {
  const std::string out = arguments.find("-o,--output").value_or("-");
  if (out == "-") return write([&](std::string_view text) { terminal.print(text); });
  AtomicFile file(output_path(out));
  write([&](std::string_view text) { file.write(text); });
  file.commit();
}

ExitStatus export_job(const Arguments& arguments, Terminal& terminal) {
  std::shared_ptr<const YamlTree> tree = load_yaml(path_from_utf8(arguments.get("FILE")));
  if (ScenarioFile::is_policy(*tree)) {
    const std::string text = whole_policy(arguments, std::move(tree));
    write_export(arguments, terminal, [&](const auto& sink) { sink(text); });
    return ExitStatus::passed;
  }
  const std::optional<FrameRate> rate = rate_flag(arguments);
  const ScenarioFile file = load_scenario(arguments, "FILE");
  const std::size_t case_index = case_flag(arguments, file);
  LevelCache levels;
  Workers this_thread;
  const Scenario scenario = file.read_any(case_index, levels, this_thread);
  const JobWriter writer(scenario, levels, project_flag(arguments).conventions.space);
  write_export(arguments, terminal, [&](const auto& sink) { writer.write(rate, sink); });
  return ExitStatus::passed;
}

}  // namespace

Command export_command() {
  return {"export",
          "Write one scenario as the JSON job that a game under test reads",
          "sightline export scenarios/keep/break_in.yaml --fps 30 -o job.json",
          {{"FILE", "", "The scenario; or a policy, which is written with all that it extends",
            Option::Count::required},
           {"--case", "NAME", "One of its cases"},
           set_option(),
           project_option(),
           {"--fps", "RATE", "A frame rate, jitter or hitch; without it, one frame for each tick"},
           {"-o,--output", "OUT", "The file to write (default: standard output)"}},
          export_job};
}

}  // namespace sightline
