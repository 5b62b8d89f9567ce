// What `route` prints.
#pragma once

#include <optional>
#include <string>

#include "harness/commands/route/found_route.hpp"

namespace sightline::inline cmd_route {

struct RouteReport {
  const Scenario& scenario;
  const RouteQuestion& question;
  const RouteAnswer& answer;
  std::optional<FoundRoute> found;
};

std::string report_text(const RouteReport& report);
// One line. `output` is the file that was written, if any.
std::string report_json(const RouteReport& report, const std::string& output);

}  // namespace sightline::inline cmd_route
