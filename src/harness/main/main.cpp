#include <exception>

#include "harness/commands/commands.hpp"
#include "harness/main/command_line.hpp"
#include "harness/main/system_text.hpp"
#include "runtime/core/error.hpp"

#ifndef _WIN32
#include <fcntl.h>
#endif

namespace sightline {
namespace {

ExitStatus run_program(std::span<const SystemWord> words) {
  [[maybe_unused]] const Utf8Console console;
  Terminal terminal;
  const auto complain = [&](const char* prefix, const std::exception& error) {
    terminal.print_error(std::string(prefix) + error.what() + '\n');
  };
  try {
    return run_command_line(
        {init_command(),       schema_command(),  run_command(),     measure_command(),
         test_command(),       report_command(),  explain_command(), sweep_command(),
         map_command(),        route_command(),   diff_command(),    explore_command(),
         audit_command(),      certify_command(), mutate_command(),  lint_command(),
         invariants_command(), inspect_command(), bake_command(),    export_command()},
        utf8_words(words), terminal);
  } catch (const InputError& error) {
    complain(error.place().file.empty() ? "sightline: " : "", error);
    return ExitStatus::bad_input;
  } catch (const std::exception& error) {
    complain(status_of(error) == ExitStatus::broke ? "sightline broke: " : "sightline: ", error);
    return status_of(error);
  }
}

}  // namespace
}  // namespace sightline

#ifdef _WIN32
int wmain(int count, wchar_t** words) {
#else
int main(int count, char** words) {
  // A closed standard stream would lend its number to an output file, or to libuv, which aborts.
  for (int stream = 0; stream <= 2; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
#endif
  return static_cast<int>(sightline::run_program({words, words + count}));
}
