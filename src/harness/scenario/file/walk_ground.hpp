// Lays a scripted walk on the floor. The navmesh only sketches that: on hills it may lie a metre
// off, and bury a walker.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "harness/scenario/scenario.hpp"
#include "runtime/navigation/path_request.hpp"

namespace sightline::inline scenario {

inline std::int64_t length_between(Point a, Point b) {
  return square_root(squared_length(b - a));
}

class WalkGround {
 public:
  static constexpr std::int64_t stride = 250'000;

  explicit WalkGround(const Scenario& scenario);

  // The points of a walk between these feet by that path. A link is crossed in a straight line.
  std::vector<Point> lay(Point from, const NavPath& path, Point to) const;

 private:
  std::optional<std::vector<Point>> settle(Point from, const std::vector<Point>& route) const;
  std::optional<std::int64_t> height_near(Point at) const;
  std::optional<LineHit> hit(Point from, Point to) const;
  std::optional<std::int64_t> height_within(Point at, Micrometres up, Micrometres down) const;
  std::int64_t height_of_stride(Point at, bool meets_face, std::int64_t sketched) const;
  void follow(Point last_corner, Point corner, std::vector<Point>& points) const;

  const Collision* collision_;
  Micrometres climb_;  // No step that the navmesh leads over is as high.
  std::vector<std::uint8_t> doors_;
};

}  // namespace sightline::inline scenario
