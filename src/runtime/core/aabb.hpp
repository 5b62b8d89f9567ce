// An axis-aligned box, with its faces.
#pragma once

#include "runtime/core/point.hpp"

namespace sightline::inline core {

struct Aabb {
  Point min;
  Point max;

  void include(Point point);
  bool meets(const Aabb& other) const {
    return min.x <= other.max.x && max.x >= other.min.x && min.z <= other.max.z &&
           max.z >= other.min.z && min.y <= other.max.y && max.y >= other.min.y;
  }

  // How far both ends of a segment may move before it touches the box or, below 0, before it ceases
  // to. In micrometres, and never more than the truth; 0 where floats cannot tell.
  double gap_to(Point from, Point to) const;
};

}  // namespace sightline::inline core
