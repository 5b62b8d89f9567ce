// Varies a scenario at random, looks for problems, and writes each as a small scenario.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "harness/scenario/file/scenario_file.hpp"

namespace sightline::inline cmd_explore {

struct ExploreOptions {
  std::uint64_t seed = 0;
  std::size_t runs = 0;                               // The first is the scenario as it stands.
  std::optional<std::filesystem::path> requirements;  // Absent: those beside the policy's file.
  std::filesystem::path folder;
  std::function<void()> on_run;  // Called from any thread.
};

struct WrittenFind {
  std::string kind;
  std::string what;
  std::size_t runs = 0;  // In which it showed.
  std::filesystem::path file;
};

struct Exploration {
  std::size_t requirements = 0;
  std::vector<WrittenFind> finds;  // One of each kind, by kind.
};

// The result does not depend on the workers. No file that exists is changed.
Exploration explore(const ScenarioFile& file, std::size_t case_index, const ExploreOptions& options,
                    Workers& workers);

}  // namespace sightline::inline cmd_explore
