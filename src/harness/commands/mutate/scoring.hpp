// Asks of a passing suite whether it would notice a change in its policies.
#pragma once

#include <functional>

#include "harness/commands/mutate/mutants.hpp"
#include "harness/suite/suite.hpp"

namespace sightline::inline cmd_mutate {

enum class Fate : std::uint8_t { noticed, survived, left_out, not_varied };

struct MutantResult {
  Mutation mutation;
  Fate fate = Fate::noticed;
  std::string note;  // The scenario to add, or why it is left out.
  // For a survivor in a policy file: the file of `certify --emit` that notices it, if one does.
  std::string certified_by;
};

// In the order of the suite's runs, then of the policy's keys. `on_progress` is called from any
// thread. No file is written.
std::vector<MutantResult> test_mutants(
    const Suite& suite, LevelCache& levels, Workers& jobs,
    const std::function<void(std::size_t done, std::size_t all)>& on_progress);

struct Score {
  std::int64_t noticed = 0;
  std::int64_t survived = 0;
};

Score score_of(const std::vector<MutantResult>& results);

}  // namespace sightline::inline cmd_mutate
