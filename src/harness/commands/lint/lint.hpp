// Looks through policies and scenarios for what is legal but probably wrong.
#pragma once

#include <filesystem>

#include "harness/commands/lint/warning.hpp"
#include "harness/scenario/file/overrides.hpp"
#include "harness/suite/gaps.hpp"
#include "runtime/core/workers.hpp"

namespace sightline::inline cmd_lint {

struct LintResult {
  std::size_t files = 0;
  Warnings warnings;  // By place, each once.
  std::vector<Gap> strays;
  std::vector<InputError> errors;
};

// A policy file that a scenario names is linted with it. Throws an InputError if a path does not
// exist or there is nothing to lint.
LintResult lint_paths(const std::vector<std::filesystem::path>& paths, Workers& workers,
                      const Overrides& overrides = {});

}  // namespace sightline::inline cmd_lint
