// An audit's findings, for people and for CI.
#pragma once

#include "harness/commands/audit/audit.hpp"
#include "harness/suite/ci_report.hpp"

namespace sightline::inline cmd_audit {

// Takes out those that the project's `findings` name, and notes how many each name has taken.
void drop_accepted_findings(const PlaytestScene& scene, const Project& project, Audit& audit);

// "seen_through: guard -> thief at 5:01.2".
std::string finding_title(const Playtest& playtest, const AuditFinding& finding);

// At the row that holds when it begins, with where the two stood.
Failure finding_failure(const PlaytestScene& scene, const AuditFinding& finding);

// Lists only the first `most` of each kind.
std::string audit_text(const PlaytestScene& scene, const Audit& audit, std::size_t most);

void record_audit(const PlaytestScene& scene, const Audit& audit, CiReport& report);

}  // namespace sightline::inline cmd_audit
