// The values of flags that several commands take. Each refusal names the flag.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "harness/cli/command.hpp"
#include "harness/scenario/file/scenario_file.hpp"
#include "loader/text/numbers.hpp"

namespace sightline::inline cli {

// Runs `parse` on the flag's text, if the flag is there.
template <class Parse>
auto parse_flag(const Arguments& arguments, const std::string& flag, const Parse& parse)
    -> std::optional<decltype(parse(std::string()))> {
  try {
    if (arguments.has(flag)) return parse(arguments.get(flag));
    return std::nullopt;
  } catch (const InputError& error) {
    throw InputError(flag + ": " + error.cause());
  }
}

template <class Value>
std::optional<Value> number_flag(const Arguments& arguments, const std::string& flag,
                                 const Limits& limits, Space space = Space::sightline) {
  return parse_flag(arguments, flag, [&](const std::string& text) {
    return parse_number<Value>(text, limits, space);
  });
}

std::size_t thread_count_flag(const Arguments& arguments, const std::string& flag,
                              std::size_t otherwise);

// --jobs.
Option jobs_option();
std::size_t jobs_flag(const Arguments& arguments);

// --set. A command with this option reads its scenario by load_scenario or choose_runs.
Option set_option();
Overrides overrides_flag(const Arguments& arguments);
// The flags again, each after a space, for a command that is shown to the user.
std::string set_flags_text(const Arguments& arguments);
// The file that a positional argument names, as --set leaves it.
ScenarioFile load_scenario(const Arguments& arguments, const std::string& name);
// The same for a command that judges nothing, where an expectation must not refuse a value.
ScenarioFile load_without_expectations(const Arguments& arguments, const std::string& name);

// PATH, or else the folder `scenarios`.
std::vector<std::filesystem::path> paths_argument(const Arguments& arguments);

// Throws an InputError if both flags are there.
void refuse_together(const Arguments& arguments, const std::string& flag, const std::string& other,
                     const std::string& reason);

// --fps, with one rate or with a list.
std::optional<FrameRate> rate_flag(const Arguments& arguments);
std::vector<FrameRate> rates_flag(const Arguments& arguments);

// The case that --case names, or the file's only one.
std::size_t case_flag(const Arguments& arguments, const ScenarioFile& file);

}  // namespace sightline::inline cli
