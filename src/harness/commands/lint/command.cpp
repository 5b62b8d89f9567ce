#include "harness/commands/lint/lint.hpp"

#include <fmt/format.h>

#include <set>
#include <thread>

#include "harness/cli/ci_flags.hpp"
#include "harness/cli/flags.hpp"
#include "harness/commands/commands.hpp"
#include "harness/platform/thread_pool.hpp"
#include "loader/text/suggestion.hpp"
#include "runtime/core/text.hpp"

namespace sightline {
namespace {

std::set<Lint> allowed_warnings(const Arguments& arguments) {
  std::set<Lint> allowed;
  for (const std::string& name : arguments.all("--allow")) {
    const std::optional<Lint> lint = from_word<Lint>(name);
    if (!lint) throw InputError("--allow: " + unknown_name("warning", name, all_words<Lint>));
    allowed.insert(*lint);
  }
  return allowed;
}

Failure problem_of(const Warning& warning) {
  const std::string in_case =
      warning.case_name.empty() ? "" : fmt::format(" (in case '{}')", warning.case_name);
  return {warning.place,
          fmt::format("{}{} [{}]", warning.reason, in_case, word(warning.lint)),
          {"fix: " + warning.fix}};
}

ExitStatus lint(const Arguments& arguments, Terminal& terminal, CiReport& report) {
  const std::set<Lint> allowed = allowed_warnings(arguments);
  ThreadPool jobs(std::max(1U, std::thread::hardware_concurrency()));
  LintResult result = lint_paths(paths_argument(arguments), jobs, overrides_flag(arguments));

  const auto dropped = std::erase_if(
      result.warnings, [&](const Warning& warning) { return allowed.contains(warning.lint); });
  for (const Warning& warning : result.warnings) {
    const Failure problem = problem_of(warning);
    terminal.print(fmt::format("{}: {} {}\n  {}\n", to_string(problem.place),
                               terminal.palette().paint(Colour::yellow, "warning:"),
                               problem.summary, problem.details.front()));
    report.add_problem(Outcome::failed, problem);
  }
  for (const InputError& error : result.errors) {
    terminal.print_error(std::string(error.what()) + '\n');
    report.add_error(error);
  }
  for (const Gap& gap : result.strays) report.add_gap(gap);
  if (report.results.empty()) report.results.push_back({"no warnings"});
  std::string count = fmt::format("{} in {}", counted(std::ssize(result.warnings), "warning"),
                                  counted(static_cast<std::int64_t>(result.files), "file"));
  if (dropped > 0) count += fmt::format(", {} allowed", dropped);
  if (!result.errors.empty()) count += fmt::format(", {} bad", result.errors.size());
  terminal.print(count + '\n');
  if (!result.errors.empty()) return ExitStatus::bad_input;
  return result.warnings.empty() ? ExitStatus::passed : ExitStatus::failed;
}

}  // namespace

Command lint_command() {
  return with_ci_reports(
      {"lint",
       "Warn of policies and scenarios that are legal but probably wrong",
       "sightline lint policies scenarios --allow partial-tick",
       {{"PATH", "", "Policies, scenarios and folders (default: scenarios)", Option::Count::many},
        {"--allow", "NAME", "Leave out the warnings of this name; may be repeated",
         Option::Count::many},
        set_option()}},
      lint);
}

}  // namespace sightline
