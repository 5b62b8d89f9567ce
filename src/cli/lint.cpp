#include "analysis/lint/lint.hpp"

#include <fmt/core.h>

#include <set>
#include <thread>

#include "cli/flags.hpp"
#include "core/text.hpp"
#include "formats/files.hpp"
#include "formats/suggestion.hpp"
#include "harness/thread_pool.hpp"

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

std::string warning_text(const Warning& warning) {
  const std::string in_case =
      warning.case_name.empty() ? "" : fmt::format(" (in case '{}')", warning.case_name);
  return fmt::format("{}: warning: {}{} [{}]\n  fix: {}\n", to_string(warning.place),
                     warning.reason, in_case, word(warning.lint), warning.fix);
}

ExitStatus lint(const Arguments& arguments, Terminal& terminal) {
  const std::set<Lint> allowed = allowed_warnings(arguments);
  std::vector<std::filesystem::path> paths;
  for (const std::string& path : arguments.all("PATH")) paths.push_back(path_from_utf8(path));
  if (paths.empty()) paths.emplace_back("scenarios");
  ThreadPool jobs(std::max(1U, std::thread::hardware_concurrency()));
  LintResult result = lint_paths(paths, jobs);

  const auto dropped = std::erase_if(
      result.warnings, [&](const Warning& warning) { return allowed.contains(warning.lint); });
  for (const Warning& warning : result.warnings) terminal.print(warning_text(warning));
  for (const InputError& error : result.errors) {
    terminal.print_error(std::string(error.what()) + '\n');
  }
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
  return {
      "lint",
      "Warn of policies and scenarios that are legal but probably wrong",
      "sightline lint policies scenarios --allow partial-tick",
      {{"PATH", "", "Policies, scenarios and folders (default: scenarios)", Option::Count::many},
       {"--allow", "NAME", "Leave out the warnings of this name; may be repeated",
        Option::Count::many}},
      lint};
}

}  // namespace sightline
