#include "harness/commands/measure/measure_command.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/cli/game_flags.hpp"
#include "harness/cli/output_paths.hpp"
#include "harness/commands/measure/accepted_findings.hpp"
#include "harness/commands/measure/datasheet/datasheet_file.hpp"
#include "harness/commands/measure/datasheet/nearest_policy.hpp"
#include "harness/commands/measure/measure_report.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/platform/shell_word.hpp"
#include "loader/text/text_encoding.hpp"
#include "loader/yaml/yaml_parser.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_measure {
namespace {

namespace fs = std::filesystem;

std::string archetype_argument(const Arguments& arguments) {
  const std::string& name = arguments.get("ARCHETYPE");
  const auto is_control = [](char letter) { return static_cast<unsigned char>(letter) < ' '; };
  if (name.empty() || name.size() > 200 || std::ranges::any_of(name, is_control))
    throw InputError("ARCHETYPE: a name has 1 to 200 bytes, and no control characters");
  return name;
}

MeasureRequest request_of(const Arguments& arguments, const Project& project,
                          const GameOptions& game, const std::string& archetype) {
  MeasureRequest request;
  for (const FrameRate rate : game_rates_flag(arguments, project, game)) {
    if (std::ranges::count(request.rates, rate) == 0) request.rates.push_back(rate);
  }
  if (request.rates.empty()) request.rates = {{.fps = 30}, {.fps = 60}, {.fps = 144}};
  std::optional<fs::path> file = project.requirements;
  if (const auto flag = arguments.find("--requirements")) file = path_from_utf8(*flag);
  if (file) request.requirements = load_requirements(*file, project.conventions.space);
  std::erase_if(request.requirements,
                [&](const Requirement& one) { return !one.binds(archetype); });
  if (arguments.has("--requirements") && request.requirements.empty())
    throw InputError({path_text(*file)}, fmt::format("no requirement is for '{}'", archetype));
  return request;
}

// The golden of this command.
class StoredDatasheet {
 public:
  StoredDatasheet(const Arguments& arguments, const fs::path& folder, const std::string& archetype)
      : path_((folder / "datasheets" / path_from_utf8(file_stem_of(archetype) + ".json"))
                  .lexically_normal()) {
    if (const auto flag = arguments.find("--datasheet")) path_ = path_from_utf8(*flag);
    const bool updates = arguments.has("--update");
    std::error_code absent;
    // One that was named must be there, or a slip in its name would pass.
    if (!fs::exists(fs::symlink_status(path_, absent)) &&
        (updates || !arguments.has("--datasheet")))
      return;
    const std::string text = decode_text(
        read_file(path_, mebibyte, updates ? ReadAs::old_output : ReadAs::input), file());
    if (!updates) {
      sheet_ = read_datasheet(Field(*parse_yaml(text, file())));
      if (sheet_->archetype == archetype) return;
      throw InputError({file()}, fmt::format("this is the datasheet of '{}'", sheet_->archetype));
    }
    if (!text.empty() && text.find(datasheet_format) == std::string::npos)
      throw InputError({file()}, "this is not a datasheet, so it is not replaced");
  }

  const fs::path& path() const { return path_; }
  std::string file() const { return path_text(path_); }
  const std::optional<Datasheet>& sheet() const { return sheet_; }

 private:
  fs::path path_;
  std::optional<Datasheet> sheet_;
};

std::string test_flags_of(const Arguments& arguments) {
  std::string flags;
  for (const std::string flag : {"--project", "--game", "--fps"}) {
    if (const auto value = arguments.find(flag))
      flags += fmt::format(" {} {}", flag, shell_word(*value));
  }
  return flags;
}

std::string measure_summary(const Measurement& measurement, const CiReport& ci,
                            const Prober& prober) {
  const auto count = [&](std::string_view status) {
    return std::ranges::count_if(ci.results, [&](const CiResult& result) {
      return std::ranges::count(result.finding,
                                std::pair<std::string, std::string>("status", status)) > 0;
    });
  };
  return fmt::format("{} in {} tried, by {} in {} {}\n", counted(count("found"), "finding"),
                     counted(std::ssize(measurement.relations) - count("not_tried"), "relation"),
                     counted(std::ssize(prober.trials()), "probe"), prober.launches(),
                     prober.launches() == 1 ? "launch" : "launches");
}

ExitStatus status_of_results(const CiReport& ci) {
  if (std::ranges::count(ci.results, Outcome::broke, &CiResult::outcome) > 0)
    return ExitStatus::broke;
  return std::ranges::any_of(ci.results, &CiResult::fails) ? ExitStatus::failed
                                                           : ExitStatus::passed;
}

}  // namespace

ExitStatus run_measure(const Arguments& arguments, Terminal& terminal, CiReport& ci) {
  const Project project = project_flag(arguments);
  const Subject subject{archetype_argument(arguments), project.conventions.space};
  const std::optional<GameOptions> game = game_flags(arguments, project);
  if (!game) throw InputError("name the game with --game, or with 'game' in sightline.yaml");
  check_finding_names(project);
  MeasureRequest request = request_of(arguments, project, *game, subject.archetype);
  const fs::path folder = project.file.parent_path();
  const StoredDatasheet stored(arguments, folder, subject.archetype);
  if (stored.sheet() && stored.sheet()->is_random) request.distance = stored.sheet()->distance;
  const std::optional<std::string> policy = arguments.find("-o,--output");
  if (policy) yaml_output_path(*policy, nearest_policy_opening);

  Prober prober(subject, *game, game_progress(terminal));
  const Measurement measurement = measure_game(prober, request);

  const std::optional<std::string> findings = arguments.find("--findings");
  const MeasureReport report{terminal, ci, subject,
                             findings ? path_from_utf8(*findings) : folder / "findings",
                             test_flags_of(arguments)};
  const std::optional<Datasheet>& sheet = measurement.sheet;
  if (sheet) terminal.print(datasheet_table(*sheet) + '\n');
  report.add_faults(prober);
  const bool broke = !ci.results.empty();
  report.add_silence(measurement);
  report.add_relations(measurement.relations, project);
  report.add_requirements(measurement.requirements);
  if (!sheet) return status_of_results(ci);

  ci.datasheet = datasheet_json(*sheet);
  if (stored.sheet()) report.add_changes(*sheet, *stored.sheet(), stored.file());
  if (arguments.has("--update") && !broke) {
    write_file(stored.path(), ci.datasheet);
    terminal.print(fmt::format("Stored the datasheet in {}.\n", stored.file()));
  } else if (!stored.sheet() && !broke) {
    terminal.print("No datasheet is stored to hold these figures against; --update stores one.\n");
  }
  if (policy) {
    write_file(yaml_output_path(*policy, nearest_policy_opening), nearest_policy(*sheet));
    terminal.print(fmt::format("Wrote the nearest policy to {}.\n", *policy));
  }
  terminal.print(measure_summary(measurement, ci, prober));
  return status_of_results(ci);
}

}  // namespace sightline::inline cmd_measure
