#include <fmt/format.h>

#include <vector>

#include "harness/commands/commands.hpp"
#include "harness/platform/embedded_file.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/platform/shell_word.hpp"
#include "runtime/core/error.hpp"

namespace sightline {

// The files under src/harness/commands/init/starter.
std::span<const EmbeddedFile> starter_files();
// Those under src/harness/commands/init/godot, and the addon under engines/godot.
std::span<const EmbeddedFile> godot_starter_files();
std::span<const EmbeddedFile> godot_addon_files();

namespace {

namespace fs = std::filesystem;

// A link that leads nowhere takes its name too.
bool is_taken(const fs::path& path) {
  std::error_code absent;
  return fs::exists(fs::symlink_status(path, absent));
}

// A project that is set up already gets only the addon, which is how that is upgraded.
std::vector<EmbeddedFile> files_for_godot(const fs::path& folder, const std::string& shown) {
  if (!is_taken(folder / "project.godot"))
    throw InputError({shown}, "there is no such file; name the folder of your Godot project");
  std::vector<EmbeddedFile> files(godot_addon_files().begin(), godot_addon_files().end());
  if (!is_taken(folder / "sightline.yaml") || !is_taken(folder / "sightline_adapter.gd"))
    files.insert(files.end(), godot_starter_files().begin(), godot_starter_files().end());
  return files;
}

std::string next_step(const Arguments& arguments) {
  const std::optional<std::string> named = arguments.find("DIR");
  const std::string program = shell_word(arguments.program());
  if (arguments.has("--godot")) {
    return fmt::format(
        "name your scenes and signals in sightline_adapter.gd. Then, in that folder:\n"
        "  godot --headless --import\n  {} measure guard",
        program);
  }
  return fmt::format(
      "{} test{}", program,
      named ? ' ' + shell_word(path_text(path_from_utf8(*named) / "scenarios")) : "");
}

ExitStatus init(const Arguments& arguments, Terminal& terminal) {
  const std::optional<std::string> named = arguments.find("DIR");
  if (named && named->empty()) throw InputError("the name of the folder is empty");
  // The system would follow `new/..` only once `new` is made, and so hide what is there.
  const fs::path folder = named ? real_path(path_from_utf8(*named)) : "";
  const auto shown = [&](std::string_view name) {
    return path_text(path_from_utf8(named.value_or("")) / name);
  };
  const bool is_for_godot = arguments.has("--godot");
  const std::vector<EmbeddedFile> wanted =
      is_for_godot ? files_for_godot(folder, shown("project.godot"))
                   : std::vector<EmbeddedFile>(starter_files().begin(), starter_files().end());
  for (const EmbeddedFile& file : wanted) {
    if (!is_taken(folder / file.name)) continue;
    throw InputError(
        {shown(file.name)},
        fmt::format("this is there already, so nothing was written; {}",
                    is_for_godot ? "move it away, or to upgrade remove addons/sightline"
                                 : "name another folder, as in: sightline init perception"));
  }
  OutputSet files;
  for (const EmbeddedFile& file : wanted) files.write(folder / file.name, file.bytes);
  files.commit();
  for (const EmbeddedFile& file : wanted) terminal.print("wrote " + shown(file.name) + '\n');
  terminal.print("\nNext: " + next_step(arguments) + '\n');
  return ExitStatus::passed;
}

}  // namespace

Command init_command() {
  return {"init",
          "Start a project: a policy, scenarios, their goldens and a CI job",
          "sightline init perception",
          {{"DIR", "", "The folder, which is made if it is missing (default: this one)"},
           {"--godot", "", "Add the addon and a first scenario to the Godot 4 project in DIR"}},
          init};
}

}  // namespace sightline
