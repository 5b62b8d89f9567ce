#include "harness/cli/ci_flags.hpp"
#include "harness/cli/flags.hpp"
#include "harness/cli/game_flags.hpp"
#include "harness/commands/commands.hpp"
#include "harness/commands/measure/measure_command.hpp"

namespace sightline {

Command measure_command() {
  return with_ci_reports(
      {"measure", "Probe a game's NPC for its datasheet, and for faults that no design explains",
       "sightline measure guard --game 'my-game {jobs}' -o guard.yaml",
       with_launch_options(
           {{"ARCHETYPE", "", "One of the game's own kinds of NPC", Option::Count::required},
            {"--fps", "LIST", "The frame rates (default: the project's, or 30,60,144)"},
            {"--update", "", "Store the datasheet, which later runs must match"},
            {"--datasheet", "FILE", "Where it is stored (default: datasheets/ARCHETYPE.json)"},
            {"--requirements", "FILE", "Promises to judge (default: the project's)"},
            {"--findings", "DIR", "For the scenarios that show findings (default: findings)"},
            {"-o,--output", "POLICY", "Write the policy that comes nearest to the game"},
            jobs_option()})},
      run_measure);
}

}  // namespace sightline
