// Level geometry as plain values.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/core/point.hpp"

namespace sightline::inline geometry {

// A named part of a level: a box, or an object of a mesh file.
struct MeshObject {
  std::string name;
  std::string layer = "default";
  bool two_sided = false;  // Its faces are floor whichever way they look; only baking cares.
  // If it is of a mesh file and comes, goes or moves: which of the level's entries says so.
  std::optional<std::uint32_t> door_entry;
};

struct Face {
  std::array<std::uint32_t, 3> corners;  // Anticlockwise seen from outside; only baking cares.
  std::uint32_t object = 0;
};

// A named place in a mesh file, which blocks nothing.
struct Marker {
  std::string name;
  Point at;

  friend auto operator<=>(const Marker&, const Marker&) = default;
};

struct Mesh {
  std::vector<Point> vertices;
  std::vector<Face> faces;
  std::vector<MeshObject> objects;
  std::vector<Marker> markers;  // Names may repeat.
};

// Adds an object of twelve triangles that face outwards.
void add_box(Mesh& mesh, MeshObject object, Point min, Point max);

}  // namespace sightline::inline geometry
