// The findings that a project file accepts: `NAME`, or `NAME.ARCHETYPE` for one kind of NPC.
#pragma once

#include <string>

#include "harness/commands/measure/relations/relation.hpp"
#include "harness/scenario/project.hpp"

namespace sightline::inline cmd_measure {

// Throws an InputError for a name that is neither ours nor that of `audit` or `test`.
void check_finding_names(const Project& project);

// Null if there is none.
const AcceptedFinding* find_acceptance(const Project& project, Relation relation,
                                       const std::string& archetype);

}  // namespace sightline::inline cmd_measure
