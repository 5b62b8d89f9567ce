// The flags of `route`. They become an item of `expect`, so that one reader serves both.
#pragma once

#include <vector>

#include "harness/cli/command.hpp"
#include "harness/scenario/file/scenario_file.hpp"

namespace sightline::inline cmd_route {

std::vector<Option> question_options();

// With --to, the file's own expectations give way to the question.
ScenarioFile load_with_question(const Arguments& arguments);

// What is wrong with a flag's value is told of the flag, and not of the file.
Scenario read_with_question(const Arguments& arguments, const ScenarioFile& file, std::size_t index,
                            LevelCache& levels, Workers& workers);

// The one that the flags ask, or else the file's.
const RouteExpectation& chosen_route(const Arguments& arguments, const Scenario& scenario);

}  // namespace sightline::inline cmd_route
