#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/route/route_report.hpp"
#include "harness/route/route_wording.hpp"

namespace sightline::inline cmd_route {
namespace {

std::string side_text(const SlackSide& side, const char* way, const Scenario& scenario) {
  const std::string amount = seconds_text(scenario.tick_rate().time(side.ticks));
  if (!side.limit) return fmt::format("at least {} {}", amount, way);
  return fmt::format("{} {} (then {})", amount, way, stop_text(*side.limit, scenario));
}

std::string slack_text(const WaitSlack& wait, const Scenario& scenario) {
  if (wait.taking.count == 0) return "slack: " + side_text(wait.longer, "later", scenario);
  const bool may_go =
      !wait.shorter.limit && scenario.tick_rate().time(wait.shorter.ticks + Ticks{1}) > wait.taking;
  return fmt::format("slack: {}, {}",
                     may_go ? "all of it" : side_text(wait.shorter, "less", scenario),
                     side_text(wait.longer, "more", scenario));
}

std::string step_text(const RouteReport& report, std::size_t index) {
  const TimedPath& path = report.found->path;
  const PathStep& step = path.steps[index];
  const Space space = report.scenario.space;
  const Body& body = report.scenario.actors[report.question.actor].spec.body;
  const bool is_new = index == 0 || path.steps[index - 1].stance != step.stance;
  const std::string stance =
      is_new && !body.stances.empty() ? fmt::format("{} and ", body.stance_name(step.stance)) : "";
  if (path.is_wait(index)) return fmt::format("{}wait {}", stance, seconds_text(step.taking));

  const Micrometres length = walk_length(path.start_of(index), step.to);
  const auto gait = std::ranges::find(report.question.gaits, step.stance, &Gait::stance);
  const bool is_slow = step.taking > walk_time(length, gait->speed) + milliseconds(20);
  const auto speed = static_cast<std::int64_t>(Int128{length.count} * billion / step.taking.count);
  return fmt::format("{}{} {} to {}{}", stance, step.is_off_mesh ? "cross a link of" : "go",
                     rough_length(length, space), point_text(step.to, space),
                     is_slow ? " at " + speed_text({speed / thousand * thousand}, space) : "");
}

std::string found_text(const RouteReport& report) {
  const FoundRoute& found = *report.found;
  const Scenario& scenario = report.scenario;
  std::string text = fmt::format(
      "Route for {}: {}, arrives at {}\n{}\n", question_text(report.question, scenario),
      rough_length(found.path.length(), scenario.space), seconds_text(found.path.arrival()),
      found.first_noticed
          ? stop_text(*found.first_noticed, scenario) + ". Slack is until somebody detects."
          : "Nobody notices. Slack is until somebody does.");
  const auto add_line = [&](Nanoseconds time, const std::string& what) {
    text += fmt::format("{:>10}  {}\n", seconds_text(time), what);
  };
  add_line({}, "start at " + point_text(found.path.start, scenario.space));
  for (std::size_t step = 0; step < found.path.steps.size(); ++step) {
    const bool is_wait = found.path.is_wait(step);
    if (is_wait) add_line(found.path.time_of(step), step_text(report, step));
    const auto wait = std::ranges::find(found.waits, step, &WaitSlack::step);
    if (wait != found.waits.end())
      text += fmt::format("{:14}{}\n", "", slack_text(*wait, scenario));
    if (!is_wait) add_line(found.path.time_of(step), step_text(report, step));
  }
  return text;
}

}  // namespace

std::string report_text(const RouteReport& report) {
  if (report.found) return found_text(report);
  std::string text =
      fmt::format("No route found for {}: {}\n", question_text(report.question, report.scenario),
                  stop_text(report.answer.stops.front(), report.scenario));
  for (const std::string& line : closure_lines(report.answer, report.question, report.scenario))
    text += fmt::format("  {}\n", line);
  return text;
}

}  // namespace sightline::inline cmd_route
