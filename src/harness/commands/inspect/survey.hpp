// What `inspect` says of a level's parts, and the mistakes of export that their shape suggests.
#pragma once

#include "harness/level/meshes/mesh_file.hpp"
#include "runtime/core/space.hpp"
#include "runtime/navigation/navmesh.hpp"

namespace sightline::inline cmd_inspect {

struct SurveyStyle {
  Space space = Space::sightline;
  std::size_t most_rows = 20;  // Of each list.
};

// Triangles, bounds, layers, objects and markers.
std::string survey_mesh(const Mesh& mesh, const SurveyStyle& style);

// The names of a file that patterns may choose by, other than those of its objects.
std::string survey_names(const MeshFile& file, const SurveyStyle& style);

std::string survey_navmesh(const Navmesh& navmesh, const SurveyStyle& style);

// Likely mistakes of scale or axis. They are guesses, and decide nothing.
std::vector<std::string> likely_mistakes(const Mesh& mesh);

// Whether the navmesh lies where the mesh is not.
bool lies_apart(const Navmesh& navmesh, const Mesh& mesh);

}  // namespace sightline::inline cmd_inspect
