// One side of a comparison of folders: the scenarios to play, and the stored traces.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "harness/suite/suite.hpp"

namespace sightline::inline cmd_diff {

struct SideEntry {
  std::string title;
  std::optional<SuiteRun> run;  // A scenario, which is played;
  std::filesystem::path trace;  // or else a stored trace.
};

// By the path within the side and the case, which pair an entry with that of the other side.
using DiffSide = std::map<std::pair<std::string, std::string>, SideEntry>;

// Of a folder, a scenario or a trace; empty if the path does not exist. The model's goldens of the
// scenarios are left out, since playing tells the same. A game's are taken in.
DiffSide read_side(const std::filesystem::path& path, const Overrides& overrides, Workers& jobs);

}  // namespace sightline::inline cmd_diff
