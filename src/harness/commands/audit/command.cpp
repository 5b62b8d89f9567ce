#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/cli/ci_flags.hpp"
#include "harness/cli/game_flags.hpp"
#include "harness/cli/level_case.hpp"
#include "harness/commands/audit/audit_page.hpp"
#include "harness/commands/audit/audit_report.hpp"
#include "harness/commands/audit/cut_scenario.hpp"
#include "harness/commands/audit/playtest/playtest_reader.hpp"
#include "harness/commands/commands.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/platform/thread_pool.hpp"
#include "harness/platform/yaml_writer.hpp"
#include "loader/text/suggestion.hpp"
#include "loader/yaml/yaml_parser.hpp"
#include "runtime/core/text.hpp"

namespace sightline {
namespace {

constexpr std::size_t most_shown_of_a_kind = 10;

std::optional<std::filesystem::path> flag_or_project_path(
    const Arguments& arguments, const std::string& flag,
    const std::optional<std::filesystem::path>& of_project) {
  return arguments.has(flag) ? path_from_utf8(arguments.get(flag)) : of_project;
}

// A mesh file is read as a scenario that has nothing else.
class AuditLevelFile {
 public:
  AuditLevelFile(const Arguments& arguments, const std::filesystem::path& path, Space space) {
    const std::string extension = lower_case(path_text(path.extension()));
    if (extension == ".yaml" || extension == ".yml") {
      if (arguments.has("--leave-out"))
        throw InputError("--leave-out: this needs a mesh; a scenario's level has 'leave_out'");
      const ScenarioFile& file = scenario_.emplace(ScenarioFile::load(path));
      level_ = file.root(level_case_flag(arguments, file)).require("level");
      return;
    }
    using Layout = YamlWriter::Layout;
    YamlWriter out;
    out.map(Layout::lines, [&] {
      out.text("mesh").map(Layout::lines, [&] {
        out.entry("file", path_text(path));
        out.text("leave_out").list_of(arguments.all("--leave-out"), std::identity{});
      });
    });
    tree_ = parse_yaml(out.str(), "");
    level_ = Field(*tree_).with_space(space);
  }

  const Field& level() const { return *level_; }

 private:
  std::optional<ScenarioFile> scenario_;
  std::unique_ptr<YamlTree> tree_;
  std::optional<Field> level_;
};

AuditOptions audit_options(const Arguments& arguments, const Project& project) {
  AuditOptions options{.conventions = project.conventions};
  Space& space = options.conventions.space;
  space = parse_flag(arguments, "--space", [](const std::string& text) {
            return parse_space(lower_case(text));
          }).value_or(space);
  options.grace = number_flag<Nanoseconds>(arguments, "--grace", any_span).value_or(options.grace);
  const auto policy = flag_or_project_path(arguments, "--policy", {});
  if (policy) options.policy = LevelCache().policy(*policy);
  if (const auto file = flag_or_project_path(arguments, "--requirements", project.requirements))
    options.requirements = load_requirements(*file, space);
  std::error_code absent;
  if (policy && options.requirements.empty() &&
      std::filesystem::exists(requirements_path(*policy), absent))
    options.requirements = load_requirements(requirements_path(*policy), options.policy->space);
  return options;
}

std::vector<const AuditFinding*> worst_findings(const Audit& audit, std::size_t most_of_a_kind) {
  std::vector<const AuditFinding*> worst;
  std::map<AuditKind, std::size_t> counts;
  for (const AuditFinding& finding : audit.findings) {
    if (++counts[finding.kind] <= most_of_a_kind) worst.push_back(&finding);
  }
  return worst;
}

// A file that is there may have been edited since, so it stays.
void emit_cuts(const Arguments& arguments, const PlaytestScene& scene, const AuditOptions& options,
               std::span<const AuditFinding* const> findings, const Field& level,
               Terminal& terminal) {
  const std::filesystem::path folder = path_from_utf8(arguments.get("--emit"));
  OutputSet files;
  std::set<std::filesystem::path> paths;
  std::string text;
  for (const AuditFinding* finding : findings) {
    const auto path = folder / path_from_utf8(cut_file_name(scene.playtest(), *finding));
    if (!paths.insert(path).second) continue;
    std::error_code absent;
    const bool is_there = std::filesystem::exists(path, absent);
    text += fmt::format("{} {}\n", is_there ? "kept" : "wrote", path_text(path));
    if (is_there) continue;
    files.write(path, cut_yaml(cut_finding(scene, *finding, options.policy, options.grace).scenario,
                               level, arguments.find("--policy").value_or(""), folder));
  }
  files.commit();
  const auto lacks_kind = [&](const AuditFinding* finding) {
    return scene.playtest().actors[finding->pair->observer].archetype.empty();
  };
  if (!options.policy && std::ranges::any_of(findings, lacks_kind))
    text +=
        "note: the log has no 'archetype', so an observer's is its name; make it one that your "
        "game knows\n";
  terminal.print(text);
}

ExitStatus audit_log(const Arguments& arguments, Terminal& terminal, CiReport& report) {
  const Project project = project_flag(arguments);
  const AuditOptions options = audit_options(arguments, project);
  const auto level_path = flag_or_project_path(arguments, "--level", project.level);
  if (!level_path)
    throw InputError(
        "name the level that was played, with --level or as 'level' in sightline.yaml");
  const AuditLevelFile level_file(arguments, *level_path, options.conventions.space);
  const LevelSource source = read_level(level_file.level());
  const std::optional<std::string> output = arguments.find("-o,--output");
  std::optional<PageWriter> page;
  if (output) page.emplace(page_path(*output));

  const Playtest playtest =
      read_playtest(arguments.get("LOG"), options.conventions.space, arguments.all("--read"));
  ThreadPool jobs(jobs_flag(arguments));
  const PlaytestLevel level = load_playtest_level(path_text(*level_path), source, playtest, jobs);
  const PlaytestScene scene(playtest, level);
  Audit audit = audit_playtest(scene, options, report.acceptance, jobs);
  drop_accepted_findings(scene, project, audit);

  const std::size_t most = arguments.has("--all") ? SIZE_MAX : most_shown_of_a_kind;
  record_audit(scene, audit, report);
  terminal.print(audit_text(scene, audit, most));
  const std::vector<const AuditFinding*> worst = worst_findings(audit, most);
  if (arguments.has("--emit"))
    emit_cuts(arguments, scene, options, worst, level_file.level(), terminal);
  if (page) {
    write_audit_page(*page, scene, options, audit, worst);
    terminal.print("wrote " + *output + '\n');
  }
  return audit.findings.empty() ? ExitStatus::passed : ExitStatus::failed;
}

}  // namespace

Command audit_command() {
  return with_ci_reports(
      {"audit",
       "Find in a playtest's log who saw through which wall, flickered or broke a requirement",
       "sightline audit playtest.csv --level keep.glb --space unity",
       {{"LOG", "", "Rows of t, actor, x, y, z, yaw, target, sees, state and cause",
         Option::Count::required},
        {"--level", "MESH", "The OBJ or glTF mesh that was played, or a scenario with that level"},
        {"--space", "SPACE",
         "The log's: sightline, unreal, unity, godot, blender, or pixels as in 32px/m"},
        {"--requirements", "FILE", "Promises to hold the log to"},
        {"--policy", "FILE", "Also list where this policy sees and the game did not"},
        {"--grace", "TIME", "How long sight may lag behind the level (default 1s)"},
        {"--leave-out", "PATTERN", "A part of the mesh that hides nothing; may be repeated",
         Option::Count::many},
        {"--read", "KEY", "How to read the log, as in 'time_unit: ms'; may be repeated",
         Option::Count::many},
        {"--case", "NAME", "The case whose level was played"},
        {"-o,--output", "FILE.html", "Write a page that replays each listed finding"},
        {"--emit", "DIR", "Save each listed finding as a scenario"},
        {"--all", "", "List every finding, and not only the worst 10 of each kind"},
        project_option(),
        jobs_option()}},
      audit_log);
}

}  // namespace sightline
