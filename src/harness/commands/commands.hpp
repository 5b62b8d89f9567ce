// Every command. Each is defined in the command.cpp of its folder.
#pragma once

#include "harness/cli/command.hpp"

namespace sightline {

Command init_command();
Command schema_command();
Command run_command();
Command test_command();
Command report_command();
Command explain_command();
Command sweep_command();
Command map_command();
Command route_command();
Command measure_command();
Command diff_command();
Command explore_command();
Command audit_command();
Command certify_command();
Command mutate_command();
Command lint_command();
Command invariants_command();
Command bake_command();
Command inspect_command();
Command export_command();

}  // namespace sightline
