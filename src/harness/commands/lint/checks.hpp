// The checks. Each takes values, and the fields that they were read from for their places.
#pragma once

#include <set>

#include "harness/commands/lint/warning.hpp"
#include "harness/scenario/scenario.hpp"
#include "loader/yaml/field.hpp"

namespace sightline::inline cmd_lint {

void lint_tuning(const Field& field, const Policy& policy, Warnings& warnings);

// Numbers that seem to be in the wrong unit, or fall between ticks.
void lint_numbers(const Field& field, const Policy& policy, Warnings& warnings);
void lint_body(const Field& field, Warnings& warnings);

// `top` gives `$name` the values of the scenario's case.
void lint_scene(const Field& top, const Scenario& scenario, Warnings& warnings);
void lint_placement(const Field& top, const Scenario& scenario, Warnings& warnings);

void lint_behavior(const Policy& policy, Warnings& warnings);
void lint_cast(const Field& top, const Scenario& scenario, Warnings& warnings);

}  // namespace sightline::inline cmd_lint
