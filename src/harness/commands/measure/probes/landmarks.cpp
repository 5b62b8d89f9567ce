#include "harness/commands/measure/probes/landmarks.hpp"

#include <algorithm>

namespace sightline::inline cmd_measure {

Landmarks::Landmarks(const Outline& outline, const std::map<EdgeKind, Bracket>& edges)
    : near{std::min(std::max(outline.nearest, 1.37), outline.distance)},
      behind{outline.distance, 180} {
  using enum EdgeKind;
  for (const auto& [kind, edge] : edges) {
    const auto put = [&, which = kind](double outside, double inside) {
      sides[which] = {edge_spot(which, outside, outline), edge_spot(which, inside, outline)};
    };
    if (kind == EdgeKind::all_round) {
      if (!edge.is_never) sensed_within = edge.before;
    } else if (kind == range || kind == hearing || kind == alerts) {
      if (!edge.is_never) put(1.14 * edge.before + 0.3, std::min(0.86 * edge.after, 300.0));
    } else if (kind == left || kind == right || kind == up_far || kind == down_far) {
      const double limit = kind == left || kind == right ? 175 : 88;
      const double margin = 6 + 15 / std::max(outline.distance, 2.0);
      put(std::min(edge.before + margin, limit), std::max(edge.after - margin, edge.after / 2));
    }
  }
  if (outline.beyond == endless) sides[range] = {behind, {2 * outline.distance}};
  if (!sides.contains(range)) sides[range] = {{1.5 * outline.beyond}, outline.home()};
  far = sides[range].inside;
  // A body is up to half a metre deep.
  const double room = far.distance - outline.distance;
  if (room >= 1.1) {
    const double thickness = std::min(room - 0.95, 0.5);
    cover = wall_across(outline.distance + (room - thickness) * 0.42, thickness, far.distance);
  }
}

}  // namespace sightline::inline cmd_measure
