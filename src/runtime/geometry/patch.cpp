#include "runtime/geometry/patch.hpp"

#include <Eigen/Core>

#include "runtime/geometry/triangle.hpp"

namespace sightline::inline geometry {
namespace {

double to_double(Int128 value) {
  // Converting all 128 bits is a slow library call, and only faces kilometres wide need it.
  const auto low = static_cast<std::int64_t>(value);
  return value == low ? static_cast<double>(low) : static_cast<double>(value);
}

// Worked out in integers, so that even a sliver's is right.
Eigen::Vector3d normal_of(const Triangle& triangle) {
  const Point a = triangle[1] - triangle[0];
  const Point b = triangle[2] - triangle[0];
  return {to_double(Int128{a.y} * b.z - Int128{a.z} * b.y),
          to_double(Int128{a.z} * b.x - Int128{a.x} * b.z),
          to_double(Int128{a.x} * b.y - Int128{a.y} * b.x)};
}

// Takes the face that follows a lone one into its patch, if the two fit.
bool join_next(const Mesh& mesh, const Triangle& triangle, const Eigen::Vector3d& normal,
               Patch& patch) {
  const Face& face = mesh.faces[patch.first_face];
  const Face& next = mesh.faces[patch.first_face + 1];
  if (next.object != face.object) return false;
  const Triangle other = triangle_of(mesh, next);
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j < 3; ++j) {
      if (triangle[i] != other[(j + 1) % 3] || triangle[(i + 1) % 3] != other[j]) continue;
      const std::size_t tip = (j + 2) % 3;
      // Triangles in one plane have parallel normals, so rounding cannot change this sign.
      const auto turns_alike = [&](Point a, Point b, Point c) {
        return normal.dot(normal_of({a, b, c})) > 0;
      };
      const Point own_tip = triangle[(i + 2) % 3];
      if (scaled_height(triangle, other[tip]) != 0 || !turns_alike(other[0], other[1], other[2]) ||
          !turns_alike(own_tip, triangle[i], other[tip]) ||
          !turns_alike(other[tip], other[j], own_tip)) {
        return false;
      }
      patch.outline = {face.corners[i], next.corners[tip], face.corners[(i + 1) % 3],
                       face.corners[(i + 2) % 3]};
      ++patch.last_face;
      return true;
    }
  }
  return false;
}

}  // namespace

std::vector<Patch> find_patches(const Mesh& mesh) {
  const std::size_t end = mesh.faces.size();
  std::vector<Patch> patches;
  patches.reserve(end);
  for (std::uint32_t index = 0; index < end; ++index) {
    const auto [a, b, c] = mesh.faces[index].corners;
    const Triangle triangle = triangle_of(mesh, mesh.faces[index]);
    const Eigen::Vector3d normal = normal_of(triangle);
    if (normal.squaredNorm() == 0) continue;
    const Eigen::Vector3f unit = (normal * (1 / normal.norm())).cast<float>();
    Patch patch{{a, b, c, c}, {unit.x(), unit.y(), unit.z()}, index, index};
    if (index + 1 < end && join_next(mesh, triangle, normal, patch)) ++index;
    patches.push_back(patch);
  }
  return patches;
}

}  // namespace sightline::inline geometry
