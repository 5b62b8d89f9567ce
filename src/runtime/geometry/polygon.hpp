// Cutting a face of many corners into triangles, in integers so that every machine cuts alike.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime/geometry/mesh.hpp"

namespace sightline::inline geometry {

// Cutting a concave face takes quadratic time or more.
inline constexpr std::size_t max_concave_corners = 4096;

// Adds the triangles of a face with three or more corners: a fan from the first corner if it is
// convex, and otherwise triangles that stay inside its outline.
// Returns false, and adds nothing, for a concave face of more than max_concave_corners.
bool add_polygon(Mesh& mesh, std::span<const std::uint32_t> corners, std::uint32_t object);

}  // namespace sightline::inline geometry
