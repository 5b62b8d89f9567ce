// A finding as a scenario of its two actors, from a little before it to a little after.
#pragma once

#include <filesystem>

#include "harness/commands/audit/checks/finding.hpp"
#include "harness/commands/audit/playtest/playtest_scenario.hpp"

namespace sightline::inline cmd_audit {

struct FindingCut {
  Scenario scenario;
  Nanoseconds start;  // The log's time at the scenario's 0.
};

// It has the policy, which may be null, only if that knows the observer. It expects what a game
// without the fault would do, where that is plain.
FindingCut cut_finding(const PlaytestScene& scene, const AuditFinding& finding,
                       const std::shared_ptr<const Policy>& policy, Nanoseconds grace);

// "seen_through.guard.thief.301.2.yaml".
std::string cut_file_name(const Playtest& playtest, const AuditFinding& finding);

// For a file in `folder`. `level` is the map that the level was read from. A mesh's object that
// only the log makes a door is left out, and the box round it takes its place.
std::string cut_yaml(Scenario scenario, const Field& level, const std::string& policy_file,
                     const std::filesystem::path& folder);

}  // namespace sightline::inline cmd_audit
