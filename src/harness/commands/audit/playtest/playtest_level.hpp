// The level of a playtest, with the doors that its log opens and shuts.
#pragma once

#include <filesystem>
#include <memory>

#include "harness/commands/audit/playtest/playtest.hpp"
#include "harness/level/level_cache.hpp"

namespace sightline::inline cmd_audit {

struct PlaytestLevel {
  std::string file;
  std::shared_ptr<const LevelRecipe> recipe;
  Level level;              // It has a collision mesh.
  std::vector<Door> doors;  // Their spans are in the order of time.
  // Of a scenario's level: boxes that come and go, of which the log tells nothing. They are open.
  std::vector<std::string> unlogged_doors;

  const Mesh& mesh() const { return level.collision->mesh(); }
};

// Refuses a row of `present` that is of neither an object nor an actor.
PlaytestLevel load_playtest_level(const std::string& file, const LevelSource& source,
                                  const Playtest& playtest, Workers& workers);

}  // namespace sightline::inline cmd_audit
