// A wall is often cut into many panels, which rounding leaves a little out of one plane.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/geometry/patch.hpp"

namespace sightline::inline geometry {

// Gathers patches into sheets: those of one object that hang together by their corners, and lie
// near the plane of the first.
class SheetFinder {
 public:
  SheetFinder(const Mesh& mesh, std::span<const Patch> patches);

  // The patches of the sheet that starts at this one; none if an earlier sheet took it.
  std::span<const std::uint32_t> grow(std::uint32_t first);
  // The same for all vertices at one place.
  std::uint32_t welded(std::uint32_t vertex) const { return welded_[vertex]; }

 private:
  bool lies_near(const Patch& patch, const Patch& first) const;

  const Mesh& mesh_;
  std::span<const Patch> patches_;
  std::vector<std::uint32_t> welded_;
  std::vector<std::uint32_t> starts_;  // For each welded vertex, where its patches start in users_.
  std::vector<std::uint32_t> users_;
  std::vector<std::uint8_t> taken_;
  std::vector<std::uint32_t> sheet_;
};

}  // namespace sightline::inline geometry
