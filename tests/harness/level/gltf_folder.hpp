// Levels of one glTF file, which the test writes.
#pragma once

#include "harness/level/gltf_writer.hpp"
#include "harness/level/level_folder.hpp"

namespace sightline {

// Takes +Z to +X, and +X to -Z.
inline const std::vector<float> quarter_about_y{0, 0.70710677F, 0, 0.70710677F};

struct GltfFolder : LevelFolder, GltfWriter {
  int triangle_mesh() { return mesh_of({primitive(accessor(triangle))}); }
  int mesh_of(const std::vector<Json>& primitives, const Json& keys = {}) {
    return GltfWriter::mesh(primitives, keys);
  }
  void lone_triangle(const Json& keys = {}) { node(merged({{"mesh", triangle_mesh()}}, keys)); }

  Mesh level(const std::string& keys = "") const {
    write("a.glb", glb());
    return LevelFolder::mesh("mesh: {file: a.glb, " + keys + "}");
  }

  void refuses_file(const std::string& bytes, std::string_view cause) const {
    write("a.glb", bytes);
    refuses("mesh: a.glb", cause);
  }
};

}  // namespace sightline
