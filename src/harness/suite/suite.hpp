// Finds the scenarios under some paths, and lists their runs.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/scenario/file/scenario_file.hpp"
#include "harness/suite/gaps.hpp"

namespace sightline::inline suite {

// One case of one file; or a whole file, if it cannot be read far enough to know its cases.
struct SuiteRun {
  std::string file;
  std::string case_name;
  std::shared_ptr<const ScenarioFile> source;
  std::size_t case_index = 0;
  std::optional<std::filesystem::path> golden;
  std::optional<InputError> error;
  std::vector<FrameRate> rates;  // In place of all others, unless there are none.
  std::optional<std::filesystem::path> game_golden;  // Where it is, or would be.
};

struct Suite {
  std::vector<SuiteRun> runs;                  // By path, then as the cases are written.
  std::vector<std::filesystem::path> orphans;  // Goldens of the folders that no run owns.
  std::vector<Gap> strays;                     // Requirements files that no policy owns.
  bool is_part = false;                        // Of a larger suite, as far as can be told.
  bool has_game_goldens = false;               // Also among the runs that were then left out.
};

bool is_yaml(const std::filesystem::path& file);
// False for the other kinds of YAML file that may lie among scenarios.
bool is_scenario(const YamlTree& tree);

// Without those of its sub-folders. None if the folder cannot be listed.
std::vector<std::filesystem::path> yaml_files_in(const std::filesystem::path& folder);

// The named files, and the YAML files in the named folders, in the order of their paths.
std::vector<std::filesystem::path> find_yaml_files(const std::vector<std::filesystem::path>& paths);

// Throws an InputError if a path does not exist or there is no scenario.
Suite find_suite(const std::vector<std::filesystem::path>& paths, Workers& workers,
                 const Overrides& overrides = {});

// An override skips the files that it does not fit. Throws an InputError if that is all of
// those that the suite has kept.
void check_overrides(const Suite& suite, const Overrides& overrides);

// Throws an InputError for an override of a case that is not among those that will run.
void check_cases_reached(const Overrides& overrides, const std::set<std::string>& case_names);

// Keeps the runs of one case, and those whose cases are not known.
void keep_case(Suite& suite, const std::string& case_name);

// Keeps the runs whose "FILE [CASE]" holds one of the patterns, in which `*` is any text, and those
// whose cases are not known. Throws an InputError for a pattern that matches nothing.
void keep_matches(Suite& suite, const std::vector<std::string>& patterns);

// Keeps share `index`, from 1, of `count`. Files that nothing owns go to the first.
void keep_shard(Suite& suite, std::size_t index, std::size_t count);

}  // namespace sightline::inline suite
