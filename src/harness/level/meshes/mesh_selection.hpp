// Which parts of a mesh file count, and on which layers. Failures are InputErrors without a line.
#pragma once

#include "harness/level/meshes/mesh_recipe.hpp"

namespace sightline::inline level {

// Null for a part that does not count.
std::vector<const std::string*> layers_of_parts(const MeshFile& file, const MeshRecipe& recipe);

// The entry of the recipe's `objects` that names each part, or null. `layers` is the above.
std::vector<const NamedObject*> names_of_parts(const MeshFile& file, const MeshRecipe& recipe,
                                               std::span<const std::string* const> layers);

// What was passed over though the recipe does not leave it out; empty if nothing was.
std::string describe_choice(const MeshFile& file, const MeshRecipe& recipe);

}  // namespace sightline::inline level
