#include "harness/suite/route_check.hpp"

#include <fmt/format.h>

#include "harness/platform/shell_word.hpp"
#include "harness/route/route_wording.hpp"

namespace sightline::inline suite {
namespace {

Failure route_failure(const RouteExpectation& wanted, const RouteAnswer& answer,
                      const Scenario& scenario) {
  const char* kind = answer.path ? "route opened" : "route closed";
  const Nanoseconds time =
      answer.path ? answer.path->arrival() : scenario.tick_rate().time(answer.stops.front().tick);
  const std::string cause =
      answer.path ? fmt::format("{} arrives at {}", scenario.name_of(wanted.question.actor),
                                seconds_text(time))
                  : stop_text(answer.stops.front(), scenario);
  Failure failure{.place = wanted.place,
                  .summary = fmt::format("{} {}: {}", wanted.name, kind, cause)};
  failure.headlines = {{time, failure.summary, kind}};
  if (answer.path) {
    const std::string in_case =
        scenario.case_name.empty() ? "" : " --case " + shell_word(scenario.case_name);
    failure.details = {fmt::format("to see it: sightline route {}{} --name {} -o route.yaml",
                                   shell_word(scenario.file), in_case, shell_word(wanted.name))};
  } else {
    failure.details = closure_lines(answer, wanted.question, scenario);
  }
  failure.details.insert(failure.details.begin(),
                         fmt::format("wanted: {} route for {}", wanted.exists ? "a" : "no",
                                     question_text(wanted.question, scenario)));
  return failure;
}

}  // namespace

std::vector<Failure> check_routes(const Scenario& scenario) {
  std::vector<Failure> failures;
  for (const RouteExpectation& wanted : scenario.routes) {
    const RouteAnswer answer =
        blaming(wanted.place, "route", [&] { return search_route(scenario, wanted.question); });
    if (answer.path.has_value() != wanted.exists)
      failures.push_back(route_failure(wanted, answer, scenario));
  }
  return failures;
}

}  // namespace sightline::inline suite
