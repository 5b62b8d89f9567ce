#include <fmt/format.h>

#include "harness/commands/commands.hpp"
#include "harness/platform/embedded_file.hpp"
#include "harness/platform/files.hpp"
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

// Notes the file and each folder that it needs, the outermost first, before it makes them.
void create(const fs::path& file, std::string_view bytes, std::vector<fs::path>& made) {
  fs::path way;
  for (const fs::path& part : file) {
    way /= part;
    if (!is_taken(way)) made.push_back(way);
  }
  write_file(file, bytes);
}

ExitStatus init(const Arguments& arguments, Terminal& terminal) {
  const std::optional<std::string> named = arguments.find("DIR");
  if (named && named->empty()) throw InputError("the name of the folder is empty");
  // The system would follow `new/..` only once `new` is made, and so hide what is there.
  const fs::path folder = named ? fs::weakly_canonical(fs::absolute(path_from_utf8(*named))) : "";
  const auto shown = [&](const EmbeddedFile& file) {
    return path_text(path_from_utf8(named.value_or("")) / file.name);
  };
  for (const EmbeddedFile& file : starter_files()) {
    if (!is_taken(folder / file.name)) continue;
    throw InputError({shown(file)},
                     "this is there already, so nothing was written; name another "
                     "folder, as in: sightline init perception");
  }
  std::vector<fs::path> made;
  try {
    for (const EmbeddedFile& file : starter_files()) create(folder / file.name, file.bytes, made);
  } catch (const InputError& error) {
    for (std::error_code ignored; !made.empty(); made.pop_back()) fs::remove(made.back(), ignored);
    throw InputError(error.place(), error.cause() + "; nothing was written");
  }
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
