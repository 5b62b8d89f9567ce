#include "harness/commands/route/route_file.hpp"

#include <sstream>

#include "harness/platform/files.hpp"
#include "harness/route/path_replay.hpp"
#include "harness/route/route_wording.hpp"
#include "harness/scenario/file/scenario_file.hpp"
#include "harness/scenario/file/scenario_writer.hpp"
#include "loader/yaml/yaml_parser.hpp"

namespace sightline::inline cmd_route {

std::string route_file_text(const RouteReport& report, const Field& source,
                            const std::filesystem::path& path, LevelCache& levels,
                            Workers& workers) {
  const RouteQuestion& question = report.question;
  const TimedPath& walk = report.found->path;
  std::string text;
  std::istringstream lines(report_text(report));
  for (std::string line; std::getline(lines, line);) text += "# " + line + '\n';
  Scenario walked = route_scenario(report.scenario, question, walk);
  walked.description = "A route for " + question_text(question, report.scenario) + '.';
  text +=
      scenario_yaml(walked, source, std::filesystem::absolute(path).parent_path(), question.actor);

  const Scenario again = ScenarioFile(parse_yaml(text, path_text(path))).read(0, levels, workers);
  const PathReplay played =
      replay_until(again, *again.find_actor(report.scenario.name_of(question.actor)),
                   again.tick_rate().ticks_up(walk.arrival()), forbidden_by(question));
  if (!played.stop) return text;
  throw InputError(
      {path_text(path)},
      "it is not written, since the route fails there: " + stop_text(*played.stop, again) +
          "; if the navmesh is baked, store it with 'sightline bake'");
}

}  // namespace sightline::inline cmd_route
