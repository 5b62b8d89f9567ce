#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "harness/cli/ci_flags.hpp"
#include "harness/cli/flags.hpp"
#include "harness/cli/game_flags.hpp"
#include "harness/commands/certify/certify_policy.hpp"
#include "harness/commands/certify/policy_search.hpp"
#include "harness/commands/commands.hpp"
#include "harness/platform/files.hpp"

namespace sightline {
namespace {

namespace fs = std::filesystem;

ExitStatus certify(const Arguments& arguments, Terminal& terminal, CiReport& report) {
  std::vector<fs::path> paths;
  for (const std::string& path : arguments.all("POLICY")) paths.push_back(path_from_utf8(path));
  if (paths.empty()) throw InputError("name a policy file, or a folder of them");
  FoundPolicies found = find_policies(paths);
  if (arguments.has("--requirements")) found.strays.clear();
  if (found.files.size() == 1)
    return certify_policy(found.files.front(), found.strays, arguments, terminal, report);

  for (const std::string flag : {"--requirements", "--against", "--emit", "--set"}) {
    if (!arguments.has(flag)) continue;
    throw InputError(
        fmt::format("{}: this needs one policy, and there are {}", flag, found.files.size()));
  }
  ExitStatus status = ExitStatus::passed;
  std::size_t certified = 0;
  std::vector<CiResult> all;
  for (const fs::path& file : found.files) {
    terminal.print(fmt::format("{}== {}\n", all.empty() ? "" : "\n", path_text(file)));
    ExitStatus own = ExitStatus::bad_input;
    try {
      own = certify_policy(file, {}, arguments, terminal, report);
    } catch (const InputError& error) {
      terminal.print_error(std::string(error.what()) + '\n');
      report.add_error(error);
    }
    status = std::max(status, own);
    if (own == ExitStatus::passed) ++certified;
    for (CiResult& result : std::exchange(report.results, {})) {
      all.emplace_back(std::move(result)).name.insert(0, path_text(file) + ": ");
    }
  }
  report.results = std::move(all);
  for (const Gap& gap : found.strays) report.add_gap(gap);
  terminal.print(fmt::format("\n{} of {} policies are certified\n", certified, found.files.size()));
  return status;
}

}  // namespace

Command certify_command() {
  return with_ci_reports(
      {"certify", "Check a policy's boundaries and requirements, with no scenario to write",
       "sightline certify guard.yaml --against old/guard.yaml",
       with_game_options(
           {{"POLICY", "", "Policy files, and folders of them", Option::Count::many},
            {"--requirements", "FILE", "In place of POLICY's name with .requirements.yaml"},
            {"--against", "OLD", "Tell each change from this policy, as harder or easier"},
            {"--emit", "DIR", "Save the scenarios in this folder"},
            {"--fps", "LIST", "These rates, in place of all"},
            {"--with-game", "", "Hold the project's game to the policy, as --game would"},
            {"--seed", "N", "Of the random play that --game adds (default 1)"},
            set_option(),
            jobs_option()})},
      certify);
}

}  // namespace sightline
