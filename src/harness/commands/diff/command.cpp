#include "harness/cli/ci_flags.hpp"
#include "harness/cli/flags.hpp"
#include "harness/cli/game_flags.hpp"
#include "harness/commands/commands.hpp"
#include "harness/commands/diff/diff_command.hpp"

namespace sightline {

Command diff_command() {
  return with_ci_reports(
      {"diff",
       "Say what changed from A to B, or since a git revision: traces, scenarios or folders",
       "sightline diff scenarios --rev origin/main --markdown changes.md",
       {{"A", "", "What to compare with: a trace, ours or a game's, a scenario or a folder"},
        {"B", "", "What to describe; with --rev or --set, A itself (default: scenarios)"},
        {"--rev", "REVISION", "Compare A as it is now with what it was at this git revision"},
        {"--tolerance", "SPAN", "Compare only changes of state, and let each move by this much"},
        markdown_option(),
        set_option(),
        jobs_option(),
        project_option()}},
      run_diff);
}

}  // namespace sightline
