#pragma once

#include "harness/cli/flags.hpp"

namespace sightline::inline cli {

// As case_flag, but cases that share one level need no choice.
inline std::size_t level_case_flag(const Arguments& arguments, const ScenarioFile& file) {
  bool is_shared = !arguments.has("--case");
  for (std::size_t index = 1; is_shared && index < file.case_names().size(); ++index) {
    is_shared = file.read_level_source(index).recipe == file.read_level_source(0).recipe;
  }
  return is_shared ? 0 : case_flag(arguments, file);
}

}  // namespace sightline::inline cli
