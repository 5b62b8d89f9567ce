// Level geometry as plain values.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/point.hpp"

namespace sightline {

// A named part of a level: a box, or an object of a mesh file.
struct MeshObject {
  std::string name;
  std::string layer = "default";
};

struct Face {
  std::array<std::uint32_t, 3> corners;  // Anticlockwise seen from outside; only baking cares.
  std::uint32_t object = 0;
};

struct Mesh {
  std::vector<Point> vertices;
  std::vector<Face> faces;
  std::vector<MeshObject> objects;
};

// Adds an object of twelve triangles that face outwards.
void add_box(Mesh& mesh, MeshObject object, Point min, Point max);

}  // namespace sightline
