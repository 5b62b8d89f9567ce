// A bounding volume hierarchy over a mesh's patches, laid out to test eight things at a time.
// Written here because no library's tree says how wrong its floats can be.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/core/workers.hpp"
#include "runtime/geometry/mesh.hpp"
#include "runtime/geometry/occluder.hpp"

namespace sightline::inline geometry {

struct Bvh {
  static constexpr std::size_t width = 8;
  static constexpr std::size_t max_depth = 32;  // In nodes, for any mesh.
  static constexpr std::uint32_t leaf_bit = std::uint32_t{1} << 31;

  using Row = std::array<float, width>;
  using Vectors = std::array<Row, 3>;

  struct alignas(64) Node {
    // The least x, y and z, then the greatest. An unused child's box is inside out.
    std::array<Row, 6> bounds;
    std::array<std::uint32_t, width> children;  // Nodes, or with leaf_bit leaves.
  };

  // A leaf with fewer patches repeats its last.
  struct alignas(64) Leaf {
    std::array<Vectors, 4> corners;
    Vectors normal;
    Row span;  // No two corners are further apart than its size; below 0 for a lone face.
  };

  // Apart from the leaves, because most lines are settled without it.
  struct Source {
    std::uint32_t first_face;
    std::uint32_t last_face;
    std::uint32_t occluder;
  };

  Point origin;             // Floats are micrometres from here, each rounded to the nearest.
  std::vector<Node> nodes;  // The root is first.
  std::unique_ptr<Leaf[]> leaves;
  std::vector<std::array<Source, width>> sources;  // One for each leaf.
  std::vector<Occluder> occluders;
};

Bvh build_bvh(const Mesh& mesh, Workers& workers);

}  // namespace sightline::inline geometry
