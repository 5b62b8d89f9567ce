#include "harness/cli/ci_flags.hpp"

#include <algorithm>
#include <exception>
#include <fstream>

#include "harness/cli/output_paths.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/suite/github_report.hpp"

namespace sightline::inline cli {
namespace {

namespace fs = std::filesystem;

// In `test --junit scenarios/a.yaml` the report's name was left out, and the scenario must survive.
fs::path parse_junit_path(const std::string& text) {
  if (text.empty() || text == "-") throw InputError("--junit: name a file, as in results.xml");
  fs::path path = path_from_utf8(text);
  std::error_code absent;
  if (fs::is_directory(path, absent)) throw InputError({text}, "--junit: this is a folder");
  const fs::path file = real_path(path);
  if (!fs::is_regular_file(file, absent) || file.extension() == ".xml") return path;
  const std::string old = read_file(file, 1024 * mebibyte, ReadAs::old_output);
  if (old.empty() || old.starts_with("<?xml")) return path;
  throw InputError({text}, "--junit: this is not an XML file, so it is not replaced");
}

// No reader may take a command that failed for one that passed.
void account_for(ExitStatus status, CiReport& report) {
  const auto is_red = [](const CiResult& result) { return result.fails(); };
  if (status == ExitStatus::passed || std::ranges::any_of(report.results, is_red)) return;
  report.add_problem(Outcome::failed, {{}, "no single check failed, but the command did"});
}

// Adds to the step's summary, which its other commands share, and returns the lines to print.
std::string tell_github(const CiReport& report) {
  const std::string workspace = environment_value("GITHUB_WORKSPACE");
  std::string text =
      github_annotations(report, path_from_utf8(workspace.empty() ? "." : workspace));
  const std::string summary = environment_value("GITHUB_STEP_SUMMARY");
  if (summary.empty()) return text;
  std::ofstream file(path_from_utf8(summary), std::ios::binary | std::ios::app);
  file << github_summary(report) << std::flush;
  if (!file) text += "::notice::cannot write to GITHUB_STEP_SUMMARY\n";
  return text;
}

// Nothing for standard output.
std::optional<fs::path> markdown_path(const Arguments& arguments) {
  const std::optional<std::string> name = arguments.find("--markdown");
  if (name == "-" && arguments.has("--json"))
    throw InputError("--markdown: --json takes standard output; name a file, as in changes.md");
  if (!name || name == "-") return std::nullopt;
  fs::path path = yaml_output_path(*name, pull_request_opening);
  std::error_code absent;
  if (fs::is_directory(path, absent)) throw InputError({*name}, "--markdown: this is a folder");
  announce_output(path);
  return path;
}

ExitStatus run_and_report(CiReport report, const JudgingRun& run, const Arguments& arguments,
                          Terminal& terminal) {
  std::optional<fs::path> junit;
  std::optional<fs::path> markdown;
  ExitStatus status = ExitStatus::passed;
  std::exception_ptr stop;
  const auto attempt = [&](const auto& work) {
    try {
      work();
    } catch (const std::exception& error) {
      stop = std::current_exception();
      status = std::max(status, status_of(error));
      if (const auto* input = dynamic_cast<const InputError*>(&error)) {
        report.add_error(*input);
      } else {
        const bool broke = status_of(error) == ExitStatus::broke;
        report.add_problem(broke ? Outcome::broke : Outcome::bad_input, {{}, error.what()});
      }
    }
  };
  const bool as_json = arguments.has("--json");
  const bool as_markdown = !as_json && arguments.find("--markdown") == "-";
  terminal.set_muted(as_json || as_markdown);
  attempt([&] {
    if (const auto name = arguments.find("--junit")) junit = parse_junit_path(*name);
    if (junit) announce_output(*junit);
    markdown = markdown_path(arguments);
    report.acceptance = Acceptance(arguments.all("--accept"));
    status = run(arguments, terminal, report);
    terminal.print(gaps_text(report));
    if (report.has_open_gaps()) status = std::max(status, ExitStatus::failed);
    // A run that could not be judged may be the one that a name is for.
    if (status <= ExitStatus::failed) report.acceptance.require_all_matched();
    account_for(status, report);
  });
  terminal.set_muted(false);
  if (junit) attempt([&] { write_file(*junit, junit_text(report)); });
  if (markdown) attempt([&] { write_file(*markdown, pull_request_markdown(report)); });
  if (as_markdown) terminal.print(pull_request_markdown(report));
  if (as_json) terminal.print(json_text(report, static_cast<int>(status)));
  if (environment_value("GITHUB_ACTIONS") == "true") {
    const std::string text = tell_github(report);
    // The runner reads both streams, and JSON or Markdown must have its own to itself.
    as_json || as_markdown ? terminal.print_error(text) : terminal.print(text);
  }
  if (stop) std::rethrow_exception(stop);
  return status;
}

}  // namespace

Option markdown_option() {
  return {"--markdown", "FILE", "Also write what changed, for a pull request; - prints only that"};
}

Command with_ci_reports(Command command, JudgingRun run) {
  const CiReport empty{.command = command.name,
                       .has_summary = std::ranges::count(command.options, markdown_option().name,
                                                         &Option::name) > 0};
  command.options.insert(command.options.end(),
                         {{"--accept", "NAME", "Pass though this was not checked; may be repeated",
                           Option::Count::many},
                          {"--junit", "FILE", "Also write the results as JUnit XML"},
                          {"--json", "", "Print the results as JSON, in place of the text"}});
  command.run = [empty, run = std::move(run)](const Arguments& arguments, Terminal& terminal) {
    return run_and_report(empty, run, arguments, terminal);
  };
  return command;
}

}  // namespace sightline::inline cli
