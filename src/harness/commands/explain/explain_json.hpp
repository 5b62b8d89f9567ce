// `explain --json`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/commands/explain/explain.hpp"

namespace sightline::inline cmd_explain {

// `model` is absent without a policy, and `game` empty without a game's trace.
std::string explanation_json(const Scenario& scenario, const Question& question,
                             const std::optional<Explanation>& model,
                             const std::vector<std::string>& game);

}  // namespace sightline::inline cmd_explain
