// The boundary scenes again, under changes that must not matter to a game.
#pragma once

#include <span>
#include <vector>

#include "harness/commands/certify/generator/generator.hpp"

namespace sightline::inline cmd_certify {

struct VariantOptions {
  Ticks margin;    // How early or late the game may be.
  Ticks long_run;  // How long the longest run waits before anything happens.
};

// Each has its topic as its `file`, and is completed but not loaded. What would reach past the
// limits of a file is added to `left_out`.
std::vector<Scenario> variants_of(std::span<const Scenario> scenes, const Archetype& archetype,
                                  const VariantOptions& options, LevelCache& levels,
                                  std::vector<Unexercised>& left_out);

}  // namespace sightline::inline cmd_certify
