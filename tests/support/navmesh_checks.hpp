// Asks a navmesh in both directions, and holds it against plain, slow answers.
#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/navigation/navmesh.hpp"

namespace sightline {

class NavProbe {
 public:
  static constexpr std::int64_t no_walk = -1;

  explicit NavProbe(std::string_view mset);

  // Both points must be on the navmesh, and both directions must agree.
  bool clear(Point a, Point b);
  std::int64_t walk_mm(Point a, Point b, Micrometres limit = max_coordinate);

  Navmesh navmesh;

 private:
  NavLocation located(Point feet) const;

  NavScratch scratch_;
};

// For a navmesh less than a kilometre across. Asks about every pair of so many seeded points.
void check_against_slow_answers(const Navmesh& navmesh, std::uint64_t seed, int point_count);

}  // namespace sightline
