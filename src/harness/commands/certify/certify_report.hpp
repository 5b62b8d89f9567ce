// What `sightline certify` prints.
#pragma once

#include <string>
#include <vector>

#include "harness/commands/certify/promises/figures.hpp"
#include "harness/commands/certify/promises/promises.hpp"

namespace sightline::inline cmd_certify {

std::string figures_report(const std::vector<PolicyFigure>& figures);

std::string unexercised_report(const std::vector<Unexercised>& list);

// A line for each verdict, and the scenario under each that is broken.
std::string requirements_report(const std::vector<PromiseVerdict>& verdicts);

// Each line, with spaces before it.
std::string indented(std::string_view text, std::size_t spaces);

}  // namespace sightline::inline cmd_certify
