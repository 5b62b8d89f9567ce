// Why an observer knows what it knows of a target, in plain words.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/scenario/play/replay.hpp"

namespace sightline::inline cmd_explain {

struct Question {
  ActorId observer = nobody;
  ActorId target = nobody;  // Nobody asks about the first actor alone, which may then be any.
  Ticks tick;               // At most the scenario's last.
};

// For each question a headline and then indented lines, all without line ends. One replay answers
// them all.
std::vector<std::vector<std::string>> explain(const Scenario& scenario,
                                              std::span<const Question> questions,
                                              const ReplayOptions& options = {});

}  // namespace sightline::inline cmd_explain
