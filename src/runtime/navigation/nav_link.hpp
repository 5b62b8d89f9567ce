#pragma once

#include <string>

#include "runtime/core/point.hpp"

namespace sightline::inline navigation {

// An off-mesh link: a jump, a drop or a ladder, crossed in a straight line.
struct NavLink {
  std::string name;  // Empty if it was stored in the navmesh's file.
  Point from;
  Point to;
  bool one_way = false;       // For walkers.
  bool carries_sound = true;  // Both ways.

  friend auto operator<=>(const NavLink&, const NavLink&) = default;
};

}  // namespace sightline::inline navigation
