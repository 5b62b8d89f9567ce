// What stands on a navmesh without being baked into it, such as a shut door.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/core/aabb.hpp"
#include "runtime/navigation/xz_geometry.hpp"

namespace sightline::inline navigation {

struct Obstacle {
  std::vector<PointXZ> footprint;  // Convex and anticlockwise. It may be a line or a point.
  Aabb bounds;
  Billionths passes;         // What it leaves of a sound. At 0 it is a wall.
  std::uint32_t object = 0;  // For the caller, to know it by.

  // Makes it the least that holds these points, of which there is at least one.
  void enclose(std::span<const Point> points);
  void enclose(const Aabb& box);

  // Whether any point of the segment is in it or on it.
  bool touches(Point from, Point to) const;
};

// Heights above the ground, both included.
struct HeightBand {
  Micrometres low;
  Micrometres high;

  bool meets(const Obstacle& obstacle, std::int64_t lowest_ground,
             std::int64_t highest_ground) const {
    return obstacle.bounds.max.y >= lowest_ground + low.count &&
           obstacle.bounds.min.y <= highest_ground + high.count;
  }
};

// A walker steps over what is lower, and passes under what is higher. A navmesh floats over its
// floor, which is why it is not taller.
inline constexpr HeightBand walker_band{{300'000}, {1'500'000}};
inline constexpr HeightBand sound_band{metres(1), metres(1)};

// Whether a straight step of the feet touches the footprint, with the obstacle in `walker_band`.
bool stops_step(const Obstacle& obstacle, Point from, Point to);

}  // namespace sightline::inline navigation
