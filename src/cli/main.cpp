#include <exception>
#include <filesystem>

#include "cli/command_line.hpp"
#include "core/error.hpp"

namespace sightline {
namespace {

ExitStatus run_program(const std::vector<std::string>& words) {
  Terminal terminal;
  const auto complain = [&](const char* prefix, const std::exception& error) {
    terminal.print_error(std::string(prefix) + error.what() + '\n');
  };
  try {
    return run_command_line(
        {run_command(), test_command(), diff_command(), certify_command(), mutate_command(),
         lint_command(), invariants_command(), bake_command(), export_command()},
        words, terminal);
  } catch (const InputError& error) {
    complain(error.place().file.empty() ? "sightline: " : "", error);
    return ExitStatus::bad_input;
  } catch (const std::filesystem::filesystem_error& error) {
    complain("sightline: ", error);
    return ExitStatus::bad_input;
  } catch (const std::exception& error) {
    complain("sightline broke: ", error);
    return ExitStatus::broke;
  }
}

}  // namespace
}  // namespace sightline

int main(int count, char** words) {
  return static_cast<int>(sightline::run_program({words, words + count}));
}
