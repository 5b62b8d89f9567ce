// Each check tells only what the log leaves no doubt of.
#pragma once

#include <span>
#include <vector>

#include "harness/commands/audit/checks/finding.hpp"
#include "harness/commands/audit/playtest/playtest_scene.hpp"
#include "harness/commands/audit/playtest/playtest_trace.hpp"
#include "harness/trace/requirements/requirements.hpp"

namespace sightline::inline cmd_audit {

// Where the observer saw with its own eyes, for longer than the grace, what the level hid wholly.
std::vector<AuditFinding> find_sight_through_level(const PlaytestScene& scene,
                                                   const PlaytestPair& pair, Nanoseconds grace);

// Where its sight or state went back and forth, and the level does not account for that.
std::vector<AuditFinding> find_flicker(const PlaytestScene& scene, const PlaytestPair& pair,
                                       const StateWords& states);

struct AuditedRequirement {
  const Requirement* requirement = nullptr;
  std::vector<AuditFinding> findings;
  std::int64_t occasions = 0;
  std::string why_not;  // If it could not be judged.
};

// Refuses a state that the project gives no meaning.
std::vector<AuditedRequirement> audit_requirements(const PlaytestScene& scene,
                                                   std::span<const Requirement> requirements,
                                                   const GameConventions& conventions);

// Where the policy sees a target that stands wholly in the open, and the game did not.
std::vector<AuditFinding> find_missed_sight(const PlaytestScene& scene,
                                            std::span<const PlaytestPair* const> pairs,
                                            const Policy& policy, Nanoseconds grace);

// Why the positions plainly do not fit the level; empty if they may.
std::string level_misfit(const PlaytestScene& scene);

}  // namespace sightline::inline cmd_audit
