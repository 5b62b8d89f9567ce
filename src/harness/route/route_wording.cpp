#include "harness/route/route_wording.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/core/text.hpp"

namespace sightline::inline route {
namespace {

std::string fineness_text(const Fineness& fineness, const Scenario& scenario) {
  return fmt::format("a place every {} and a departure every {}",
                     length_text(fineness.cell, scenario.space),
                     seconds_text(scenario.tick_rate().time(fineness.step)));
}

}  // namespace

std::string seconds_text(Nanoseconds time) {
  return decimal_text(divide_nearest(time.count, million), 3) + " s";
}

std::string rough_length(Micrometres length, Space space) {
  return length_text({divide_nearest<std::int64_t>(length.count, 100'000) * 100'000}, space);
}

std::string stopper_name(const Stop& stop, const Scenario& scenario) {
  if (stop.cause == Stop::Cause::door)
    return scenario.level.collision->mesh().objects[stop.by].name;
  const bool is_observer =
      stop.cause == Stop::Cause::detected || stop.cause == Stop::Cause::noticed;
  return is_observer ? scenario.name_of(stop.by) : "";
}

std::string stop_text(const Stop& stop, const Scenario& scenario) {
  const std::string name = stopper_name(stop, scenario);
  const std::string time = seconds_text(scenario.tick_rate().time(stop.tick));
  switch (stop.cause) {
    case Stop::Cause::detected:
      return fmt::format("{} detects at {}", name, time);
    case Stop::Cause::noticed:
      return fmt::format("{} notices at {}", name, time);
    case Stop::Cause::door:
      return fmt::format("{} is shut at {}", name, time);
    case Stop::Cause::absent:
      return "the actor is absent at " + time;
    case Stop::Cause::late:
      return "time runs out at " + time;
    case Stop::Cause::no_way:
      break;
  }
  const Navmesh* navmesh = scenario.level.navmesh.get();
  if (navmesh == nullptr || navmesh->agent_radius().count == 0) return "no walk leads there";
  return "no walk leads there on the navmesh, whose agent radius is " +
         length_text(navmesh->agent_radius(), scenario.space);
}

std::string question_text(const RouteQuestion& question, const Scenario& scenario) {
  return fmt::format("{} to {} by {}, never {}", scenario.name_of(question.actor),
                     point_text(question.to, scenario.space), seconds_text(question.by),
                     question.unnoticed ? "noticed" : "detected");
}

std::vector<std::string> closure_lines(const RouteAnswer& answer, const RouteQuestion& question,
                                       const Scenario& scenario) {
  constexpr std::size_t most_stops = 4;
  std::vector<std::string> lines;
  for (const Stop& stop : answer.stops) {
    if (lines.size() == most_stops || stopper_name(stop, scenario).empty()) continue;
    lines.push_back(fmt::format("{} at {}: {}",
                                lines.empty() ? "the nearest try ends" : "another ends",
                                point_text(stop.at, scenario.space), stop_text(stop, scenario)));
  }
  if (answer.shortest_walk) {
    const MicrometresPerSecond fastest = std::ranges::max(question.gaits, {}, &Gait::speed).speed;
    lines.push_back(fmt::format("the shortest walk, with every door open, is about {} and takes {}",
                                rough_length(*answer.shortest_walk, scenario.space),
                                seconds_text(walk_time(*answer.shortest_walk, fastest))));
  }
  lines.push_back(fmt::format("looked at {}: {}", counted(answer.places, "place"),
                              fineness_text(answer.everywhere, scenario)));
  if (answer.zones) {
    lines.push_back(fmt::format("and within {} of where the way closes, {}",
                                length_text(answer.zones->radius, scenario.space),
                                fineness_text(answer.zones->fineness, scenario)));
  }
  if (answer.reactions > 0) {
    lines.push_back(fmt::format("searched on from {} at which a guard reacts, which are not all",
                                counted(answer.reactions, "moment")));
  }
  return lines;
}

}  // namespace sightline::inline route
