// Joins tiles. A file does not store the links between them.
#include <algorithm>
#include <cstdlib>
#include <map>
#include <tuple>

#include "runtime/core/error.hpp"
#include "runtime/navigation/outline.hpp"
#include "runtime/navigation/xz_geometry.hpp"

namespace sightline::inline navigation {
namespace {

// Detour joins seams that lie less than a centimetre apart.
constexpr std::int64_t least_slack = 9'000;
// Keeps linking linear. Only hundreds of storeys over one seam come near it.
constexpr std::size_t max_facing_sides = 1024;

void weld_axis(OutlineSet& set, std::int64_t Point::* axis, Micrometres slack) {
  std::vector<std::int64_t> values;
  for (const Outline& outline : set.outlines) {
    for (std::size_t i = 0; i < outline.sides.size(); ++i) {
      if (!outline.sides[i].on_seam) continue;
      values.push_back(outline.corner(i).*axis);
      values.push_back(outline.corner(i + 1).*axis);
    }
  }
  std::sort(values.begin(), values.end());
  std::map<std::int64_t, std::int64_t> moves;
  std::int64_t least = values.empty() ? 0 : values.front();
  for (const std::int64_t value : values) {
    if (value - least > slack.count) least = value;
    if (value != least) moves[value] = least;
  }
  const auto weld = [&](Point& point) {
    if (const auto move = moves.find(point.*axis); move != moves.end()) point.*axis = move->second;
  };
  for (Outline& outline : set.outlines) {
    for (OutlineSide& side : outline.sides) weld(side.start);
  }
  for (NavTriangle& triangle : set.triangles) {
    for (Point& corner : triangle) weld(corner);
  }
}

struct SeamSide {
  const Outline* outline = nullptr;
  Point low;  // The end with the lesser coordinate along the seam.
  Point high;
  bool along_x = false;
  bool ascends = false;

  std::int64_t along(Point point) const { return along_x ? point.x : point.z; }
  auto seam() const { return std::pair(along_x, along_x ? low.z : low.x); }
  Point at(std::int64_t position) const {
    return part_way(low, high, position - along(low), along(high) - along(low));
  }
};

std::vector<SeamSide> seam_sides(const OutlineSet& set) {
  std::vector<SeamSide> sides;
  for (const Outline& outline : set.outlines) {
    for (std::size_t i = 0; i < outline.sides.size(); ++i) {
      if (!outline.sides[i].on_seam) continue;
      const Point start = outline.corner(i);
      const Point end = outline.corner(i + 1);
      if (start.x != end.x && start.z != end.z) {
        refuse_outline(outline, "has a side on a tile's border that follows neither X nor Z");
      }
      const bool ascends = in_xz(start) < in_xz(end);
      sides.push_back(
          {&outline, ascends ? start : end, ascends ? end : start, start.z == end.z, ascends});
    }
  }
  return sides;
}

// A stretch of a seam that two sides share.
struct Overlap {
  std::int64_t height_gap = 0;
  std::array<std::uint32_t, 2> sides{};
  std::int64_t low = 0;
  std::int64_t high = 0;

  // Not defaulted: before version 17, libc++ has no <=> for arrays.
  friend bool operator<(const Overlap& a, const Overlap& b) {
    return std::tie(a.height_gap, a.sides[0], a.sides[1], a.low, a.high) <
           std::tie(b.height_gap, b.sides[0], b.sides[1], b.low, b.high);
  }
};

// Detour's rule: the sides cross in height, or come within two climbs at an end of the stretch.
void add_overlap(const std::vector<SeamSide>& sides, std::uint32_t first, std::uint32_t second,
                 std::vector<Overlap>& overlaps) {
  const SeamSide& a = sides[first];
  const SeamSide& b = sides[second];
  if (a.ascends == b.ascends || a.outline->tile == b.outline->tile) return;
  const std::int64_t low = a.along(b.low);
  const std::int64_t high = std::min(a.along(a.high), a.along(b.high));
  const std::int64_t low_gap = a.at(low).y - b.low.y;
  const std::int64_t high_gap = a.at(high).y - b.at(high).y;
  const std::int64_t reach = 2 * std::max(a.outline->climb, b.outline->climb).count;
  if (sign(low_gap) == sign(high_gap) && std::min(std::abs(low_gap), std::abs(high_gap)) > reach) {
    return;
  }
  overlaps.push_back({std::abs(low_gap) + std::abs(high_gap), {first, second}, low, high});
}

// Nearest in height first.
std::vector<Overlap> find_overlaps(const std::vector<SeamSide>& sides) {
  std::vector<std::uint32_t> order(sides.size());
  for (std::uint32_t i = 0; i < order.size(); ++i) order[i] = i;
  const auto key = [&](std::uint32_t i) {
    return std::tuple(sides[i].seam(), sides[i].along(sides[i].low), i);
  };
  std::sort(order.begin(), order.end(), [&](auto a, auto b) { return key(a) < key(b); });

  std::vector<Overlap> overlaps;
  std::vector<std::uint32_t> open;
  for (const std::uint32_t index : order) {
    const SeamSide& side = sides[index];
    std::erase_if(open, [&](std::uint32_t other) {
      return sides[other].seam() != side.seam() ||
             side.along(sides[other].high) <= side.along(side.low);
    });
    for (const std::uint32_t other : open) add_overlap(sides, other, index, overlaps);
    open.push_back(index);
    if (open.size() > max_facing_sides || overlaps.size() > 16 * sides.size()) {
      refuse_outline(*side.outline, "lies on a tile's border among too many others");
    }
  }
  std::sort(overlaps.begin(), overlaps.end());
  return overlaps;
}

struct Stretch {
  std::int64_t high = 0;
  std::uint32_t link = no_index;
};
// The linked stretches of one side, by their low ends.
using Stretches = std::map<std::int64_t, Stretch>;

// Links the parts of the overlap that neither side has given to a nearer height.
void link_free_parts(const Overlap& overlap, Stretches& a, Stretches& b, std::uint32_t& links) {
  for (std::int64_t low = overlap.low; low < overlap.high;) {
    std::int64_t free_from = low;
    std::int64_t high = overlap.high;
    for (const Stretches* taken : {&a, &b}) {
      const auto after = taken->upper_bound(low);
      if (after != taken->end()) high = std::min(high, after->first);
      if (after != taken->begin()) free_from = std::max(free_from, std::prev(after)->second.high);
    }
    if (free_from == low) a[low] = b[low] = {high, links++};
    low = free_from == low ? high : free_from;
  }
}

void append_pieces(const SeamSide& side, const Stretches& taken, std::vector<OutlineSide>& out) {
  const auto first = static_cast<std::ptrdiff_t>(out.size());
  std::int64_t reached = side.along(side.low);
  const auto extend = [&](std::int64_t end, std::uint32_t link) {
    if (end > reached) out.push_back({side.at(side.ascends ? reached : end), link});
    reached = end;
  };
  for (const auto& [low, stretch] : taken) {
    extend(low, no_index);
    extend(stretch.high, stretch.link);
  }
  extend(side.along(side.high), no_index);
  if (!side.ascends) std::reverse(out.begin() + first, out.end());
}

}  // namespace

Micrometres rounding_slack(const OutlineSet& set) {
  std::int64_t farthest = 0;
  for (const Outline& outline : set.outlines) {
    for (const OutlineSide& side : outline.sides) {
      farthest = std::max({farthest, std::abs(side.start.x), std::abs(side.start.z)});
    }
  }
  // Two to four steps of a float, which has 24 bits.
  return {std::max(least_slack, farthest >> 22)};
}

void weld_seams(OutlineSet& set, Micrometres slack) {
  weld_axis(set, &Point::x, slack);
  weld_axis(set, &Point::z, slack);
}

void link_seams(OutlineSet& set) {
  const std::vector<SeamSide> sides = seam_sides(set);
  std::vector<Stretches> taken(sides.size());
  for (const Overlap& overlap : find_overlaps(sides)) {
    link_free_parts(overlap, taken[overlap.sides[0]], taken[overlap.sides[1]], set.link_count);
  }
  std::size_t next = 0;
  std::vector<OutlineSide> pieces;
  for (Outline& outline : set.outlines) {
    pieces.clear();
    for (const OutlineSide& side : outline.sides) {
      if (side.on_seam) {
        append_pieces(sides[next], taken[next], pieces);
        ++next;
      } else {
        pieces.push_back(side);
      }
    }
    outline.sides = pieces;
  }
}

}  // namespace sightline::inline navigation
