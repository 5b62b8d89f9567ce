// Levels are mostly flat quads cut in two. Joining the halves again leaves half as much to index,
// and a line through a wall is then not held to be near an edge when it is near the diagonal.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "runtime/geometry/mesh.hpp"

namespace sightline::inline geometry {

// One face, or two in a row that are of one object, share an edge and form a convex quad in
// exactly one plane. A line is blocked by the patch just when it is by one of its faces.
struct Patch {
  std::array<std::uint32_t, 4> outline;  // A lone face has its last corner twice.
  std::array<float, 3> normal;           // Of unit length; each part is good to its last bit.
  std::uint32_t first_face;
  std::uint32_t last_face;
};

// A face with no area gives none.
std::vector<Patch> find_patches(const Mesh& mesh);

}  // namespace sightline::inline geometry
