#include <utility>

#include "harness/cli/flags.hpp"
#include "harness/cli/output_paths.hpp"
#include "harness/commands/commands.hpp"
#include "harness/commands/route/question_flags.hpp"
#include "harness/commands/route/route_file.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/platform/thread_pool.hpp"

namespace sightline {
namespace {

ExitStatus find_a_route(const Arguments& arguments, Terminal& terminal) {
  std::optional<std::filesystem::path> out;
  if (const auto name = arguments.find("-o,--output"))
    out = yaml_output_path(*name, route_file_opening);
  const ScenarioFile file = load_with_question(arguments);
  const std::size_t index = case_flag(arguments, file);
  if (out && file.edited_policy(index))
    throw InputError(
        "-o: the scenario would name the policy's file, which lacks what --set changes");
  LevelCache levels;
  ThreadPool jobs(jobs_flag(arguments));
  const Scenario scenario = read_with_question(arguments, file, index, levels, jobs);
  const RouteQuestion& question = chosen_route(arguments, scenario).question;

  const RouteAnswer answer = search_route(scenario, question);
  RouteReport report{scenario, question, answer};
  if (answer.path) report.found = finish_route(scenario, question, answer);
  const std::string written = out && answer.path ? path_text(*out) : "";
  if (out && answer.path) {
    AtomicFile output(*out);  // It makes the folder, from which the text's paths are tried.
    output.write(route_file_text(report, file.root(index), *out, levels, jobs));
    output.commit();
  }
  if (arguments.has("--json")) {
    terminal.print(report_json(report, written));
  } else {
    terminal.print(report_text(report) + (written.empty() ? "" : "Wrote " + written + '\n'));
  }
  return answer.path ? ExitStatus::passed : ExitStatus::failed;
}

}  // namespace

Command route_command() {
  std::vector<Option> options = question_options();
  options.insert(options.begin(), {"SCENARIO", "", "The scenario whose level and cast are used",
                                   Option::Count::required});
  options.insert(options.end(), {{"-o,--output", "OUT", "Write the route as a scenario"},
                                 {"--json", "", "Print the answer as JSON, in place of the text"},
                                 {"--case", "NAME", "One of its cases"},
                                 set_option(),
                                 jobs_option()});
  return {"route", "Search space and time for a way on which an actor is never detected",
          "sightline route scenarios/keep/heist.yaml --actor thief --to 24,4,13 --speed 1.5",
          std::move(options), find_a_route};
}

}  // namespace sightline
