// From a mesh file and its recipe to a level's triangles and markers.
// Failures are InputErrors without a line.
#pragma once

#include "harness/level/meshes/mesh_recipe.hpp"

namespace sightline::inline level {

// Objects and markers of a named mesh are called "MESH/NAME".
void add_placed(Mesh& level, const MeshFile& file, const MeshRecipe& recipe,
                bool with_doors = true);

// `markers` are the level's.
Point hinge_point(const Hinge& hinge, const MeshRecipe& recipe, std::span<const Marker> markers);

// The "MESH/" of a name may be left off. Refuses a name that stands for several places.
Point find_marker(std::span<const Marker> markers, std::string_view name);

}  // namespace sightline::inline level
