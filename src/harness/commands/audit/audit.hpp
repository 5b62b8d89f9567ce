// Runs every check on a playtest, and tells what could not be checked.
#pragma once

#include "harness/commands/audit/checks/checks.hpp"
#include "harness/suite/gaps.hpp"
#include "harness/trace/played/seen_through.hpp"

namespace sightline::inline cmd_audit {

struct AuditOptions {
  Nanoseconds grace = usual_sight_grace;
  GameConventions conventions;
  std::vector<Requirement> requirements;
  std::shared_ptr<const Policy> policy;  // May be null.
};

struct Audit {
  std::vector<AuditFinding> findings;  // The worst first.
  std::vector<AuditKind> checked;
  std::vector<Gap> gaps;
  std::vector<std::string> notes;
  Nanoseconds sight_judged;  // Summed over the pairs.
};

// If the positions do not fit the level, nothing is judged unless that is accepted.
Audit audit_playtest(const PlaytestScene& scene, const AuditOptions& options,
                     Acceptance& acceptance, Workers& workers);

}  // namespace sightline::inline cmd_audit
