// Large rectangles that stand in for the faces of a wall, however finely it is cut.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/geometry/patch.hpp"

namespace sightline::inline geometry {

// A thin box that a sheet of faces spans from side to side, with no border or hole within it. A
// line that goes in at its front and out at its back therefore meets one of those faces.
struct alignas(64) Occluder {
  static constexpr std::uint32_t none = UINT32_MAX;

  // The floats define the box, so their rounding is no error.
  std::array<float, 3> centre;               // Micrometres from the hierarchy's origin.
  std::array<std::array<float, 3>, 3> axes;  // The last is the normal.
  std::array<float, 3> half_size;
  std::uint32_t object;

  // Above 0 if the line is blocked: then also while each end moves less than this.
  double slack(Point from, Point to) const;
};

struct Occluders {
  std::vector<Occluder> all;
  std::vector<std::uint32_t> of_patch;  // The one that lies over each patch, or none.
};

Occluders find_occluders(const Mesh& mesh, std::span<const Patch> patches, Point origin);

}  // namespace sightline::inline geometry
