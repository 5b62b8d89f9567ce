#include "harness/commands/schema/schema.hpp"

#include "harness/cli/flags.hpp"
#include "harness/cli/output_paths.hpp"
#include "harness/commands/commands.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "loader/text/suggestion.hpp"
#include "runtime/core/error.hpp"
#include "runtime/core/words.hpp"

namespace sightline {
namespace {

ExitStatus print_schema(const Arguments& arguments, Terminal& terminal) {
  const std::string name = arguments.find("KIND").value_or("scenario");
  const std::optional<FileKind> kind = from_word<FileKind>(name);
  if (!kind) throw InputError(unknown_name("kind of file", name, all_words<FileKind>));
  const std::string out = arguments.find("-o,--output").value_or("-");
  if (out == "-") {
    terminal.print(schema_of(*kind));
  } else {
    write_file(output_path(out), schema_of(*kind));
  }
  return ExitStatus::passed;
}

}  // namespace

Command schema_command() {
  return {"schema",
          "Print the JSON Schema that gives an editor completion and help",
          "sightline schema policy -o policy.schema.json",
          {{"KIND", "", "scenario (the default), policy, requirements or project"},
           {"-o,--output", "OUT", "The file to write (default: standard output)"}},
          print_schema};
}

}  // namespace sightline
