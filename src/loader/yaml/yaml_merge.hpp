// One map laid over another, as `extends` does it for archetypes and for files.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

#include "loader/yaml/field.hpp"

namespace sightline::inline loader {

// The keys that lead to an entry from the maps that are merged, its own last.
using MergePath = std::span<const std::string_view>;

enum class MergeStep : std::uint8_t { merge, replace, remove };

struct MergeRules {
  // Whether an entry of the base that the child does not state is kept. `child` is the map beside.
  std::function<bool(MergePath path, const Field& child)> inherits;
  // For a key that both state.
  std::function<MergeStep(MergePath path, const Field& base, const Field& child)> step;
};

// Maps merge, `none` removes a map, and all else replaces.
MergeStep usual_merge_step(const Field& base, const Field& child);

// The child's entries come first. Every value keeps its place, and new maps go into `nodes`.
const YamlNode& merge_maps(const Field& base, const Field& child, const MergeRules& rules,
                           YamlTree& nodes);

}  // namespace sightline::inline loader
