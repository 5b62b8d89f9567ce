// Places that lie well inside and well outside a guard's senses.
#pragma once

#include <map>
#include <optional>

#include "harness/commands/measure/probes/edge_search.hpp"

namespace sightline::inline cmd_measure {

struct BothSides {
  Spot outside;
  Spot inside;
};

struct Landmarks {
  // From the edges as the second round has them.
  Landmarks(const Outline& outline, const std::map<EdgeKind, Bracket>& edges);

  bool is_blind_behind(double distance) const { return distance > 1.2 * sensed_within; }

  double sensed_within = 0;  // At most. Within it, the guard may feel a target through a wall.
  Spot near;                 // These are ahead and in view.
  Spot far;
  Spot behind;
  // For each edge that the guard has. Without an end to his range, `outside` is behind him.
  std::map<EdgeKind, BothSides> sides;
  // Hides `far` and not the outline's `home`, if there is room for it between them.
  std::optional<ProbeWall> cover;
};

}  // namespace sightline::inline cmd_measure
