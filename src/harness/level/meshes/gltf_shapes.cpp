#include "harness/level/meshes/gltf_shapes.hpp"

#include <cmath>
#include <map>

#include "harness/level/meshes/convex_hull.hpp"
#include "runtime/core/trigonometry.hpp"

namespace sightline::inline level {
namespace {

// A sphere's faces then lie within 1% of its radius. Changing this changes traces.
constexpr int steps_in_a_turn = 32;

// The cosine and the sine.
std::pair<double, double> circle_step(int step) {
  const Rotation turn = rotation({degrees(360).count / steps_in_a_turn * step});
  return {static_cast<double>(turn.cosine) / static_cast<double>(unit_one),
          static_cast<double>(turn.sine) / static_cast<double>(unit_one)};
}

// A rim, or with `is_dome` half a sphere, whose centre lies `side * height / 2` up.
void add_round_end(std::vector<Triple>& points, double side, double height, double radius,
                   bool is_dome) {
  Affine placed = Affine::scaling({radius, side * radius, radius});
  placed.offset = {0, side * height / 2, 0};
  for (int ring = 0; ring <= (is_dome ? steps_in_a_turn / 4 : 0); ++ring) {
    const auto [width, rise] = circle_step(ring);
    for (int step = 0; step < steps_in_a_turn; ++step) {
      const auto [x, z] = circle_step(step);
      points.push_back(placed({width * x, rise, width * z}));
    }
  }
}

GltfPiece box_piece(const Triple& size) {
  Mesh cube;
  add_box(cube, {}, {-1, -1, -1}, {1, 1, 1});
  const Affine stretch =
      Affine::scaling({std::abs(size[0]) / 2, std::abs(size[1]) / 2, std::abs(size[2]) / 2});
  GltfPiece piece;
  for (const Point corner : cube.vertices) piece.vertices.push_back(stretch(to_triple(corner)));
  for (const Face& face : cube.faces) piece.triangles.push_back(face.corners);
  return piece;
}

GltfPiece hull_piece(const std::vector<Triple>& points) {
  ConvexHull hull = convex_hull(points);
  GltfPiece piece{.triangles = std::move(hull.triangles), .two_sided = hull.is_flat};
  std::map<std::uint32_t, std::uint32_t> used;
  for (CornerIndices& triangle : piece.triangles) {
    for (std::uint32_t& corner : triangle) {
      const auto [entry, is_new] =
          used.try_emplace(corner, static_cast<std::uint32_t>(used.size()));
      if (is_new) piece.vertices.push_back(points[corner]);
      corner = entry->second;
    }
  }
  return piece;
}

}  // namespace

GltfPiece shape_piece(const GltfShape& shape) {
  if (shape.kind == GltfShape::Kind::box) return box_piece(shape.size);
  if (shape.kind == GltfShape::Kind::plane) return hull_piece(box_piece(shape.size).vertices);
  const bool is_capsule = shape.kind == GltfShape::Kind::capsule;
  std::vector<Triple> points;
  add_round_end(points, 1, shape.height, shape.top_radius, is_capsule);
  add_round_end(points, -1, shape.height, shape.bottom_radius, is_capsule);
  if (is_capsule && shape.top_radius != shape.bottom_radius) {
    // The larger sphere bulges past its equator.
    add_round_end(points, -1, -shape.height, shape.top_radius, true);
    add_round_end(points, 1, -shape.height, shape.bottom_radius, true);
  }
  return hull_piece(points);
}

GltfPiece hull_of_pieces(const std::vector<GltfPiece>& pieces) {
  std::vector<Triple> points;
  std::set<std::uint32_t> materials;
  for (const GltfPiece& piece : pieces) {
    points.insert(points.end(), piece.vertices.begin(), piece.vertices.end());
    materials.insert(piece.material);
  }
  GltfPiece hull = hull_piece(points);
  if (materials.size() == 1) hull.material = *materials.begin();
  return hull;
}

}  // namespace sightline::inline level
