#include <fmt/format.h>

#include "harness/commands/commands.hpp"
#include "harness/platform/embedded_file.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/platform/shell_word.hpp"
#include "runtime/core/error.hpp"

namespace sightline {

// The files under src/harness/commands/init/starter.
std::span<const EmbeddedFile> starter_files();

namespace {

namespace fs = std::filesystem;

// A link that leads nowhere takes its name too.
bool is_taken(const fs::path& path) {
  std::error_code absent;
  return fs::exists(fs::symlink_status(path, absent));
}

ExitStatus init(const Arguments& arguments, Terminal& terminal) {
  const std::optional<std::string> named = arguments.find("DIR");
  if (named && named->empty()) throw InputError("the name of the folder is empty");
  // The system would follow `new/..` only once `new` is made, and so hide what is there.
  const fs::path folder = named ? real_path(path_from_utf8(*named)) : "";
  const auto shown = [&](const EmbeddedFile& file) {
    return path_text(path_from_utf8(named.value_or("")) / file.name);
  };
  for (const EmbeddedFile& file : starter_files()) {
    if (!is_taken(folder / file.name)) continue;
    throw InputError({shown(file)},
                     "this is there already, so nothing was written; name another "
                     "folder, as in: sightline init perception");
  }
  OutputSet files;
  for (const EmbeddedFile& file : starter_files()) files.write(folder / file.name, file.bytes);
  files.commit();
  for (const EmbeddedFile& file : starter_files()) terminal.print("wrote " + shown(file) + '\n');
  terminal.print(
      fmt::format("\nNext: {} test{}\n", shell_word(arguments.program()),
                  named ? ' ' + shell_word(path_text(path_from_utf8(*named) / "scenarios")) : ""));
  return ExitStatus::passed;
}

}  // namespace

Command init_command() {
  return {"init",
          "Start a project: a policy, scenarios, their goldens and a CI job",
          "sightline init perception",
          {{"DIR", "", "The folder, which is made if it is missing (default: this one)"}},
          init};
}

}  // namespace sightline
