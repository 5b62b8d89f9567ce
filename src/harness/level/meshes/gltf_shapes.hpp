// The triangles of physics shapes. Each is centred on the origin, and a round one stands along Y.
#pragma once

#include "harness/level/meshes/gltf_piece.hpp"

namespace sightline::inline level {

struct GltfShape {
  enum class Kind : std::uint8_t { box, plane, cylinder, capsule };

  Kind kind = Kind::box;
  Triple size{};      // Of a box or a plane.
  double height = 0;  // Between the centres of a round shape's ends; a sphere has none.
  double top_radius = 0;
  double bottom_radius = 0;

  friend auto operator<=>(const GltfShape&, const GltfShape&) = default;
};

GltfPiece shape_piece(const GltfShape& shape);

// It has their material, if they share one.
GltfPiece hull_of_pieces(const std::vector<GltfPiece>& pieces);

}  // namespace sightline::inline level
