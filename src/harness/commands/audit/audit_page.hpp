// An audit's findings on the replay page.
#pragma once

#include "harness/commands/audit/audit.hpp"
#include "harness/commands/report/page/page.hpp"

namespace sightline::inline cmd_audit {

// Each becomes a run of its own, which opens at its moment. With none, the page tells the verdict.
void write_audit_page(PageWriter& page, const PlaytestScene& scene, const AuditOptions& options,
                      const Audit& audit, std::span<const AuditFinding* const> findings);

}  // namespace sightline::inline cmd_audit
