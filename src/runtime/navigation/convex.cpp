// The queries rely on convex polygons. Recast's are so in cells, but not always in floats, and it
// leaves a flat one now and then, which must not become a wall.
#include <algorithm>

#include "runtime/core/decimal.hpp"
#include "runtime/core/error.hpp"
#include "runtime/navigation/outline.hpp"
#include "runtime/navigation/xz_geometry.hpp"

namespace sightline::inline navigation {
namespace {

// Bounds the work of mending one outline.
constexpr std::size_t max_sides = 32;

Int128 squared_side(const Outline& outline, std::size_t side) {
  const PointXZ along = in_xz(outline.corner(side + 1) - outline.corner(side));
  return xz_dot(along, along);
}

Int128 twice_area(const Outline& outline) {
  Int128 area = 0;
  for (std::size_t i = 1; i + 1 < outline.sides.size(); ++i) {
    area += xz_area(outline.corner(0), outline.corner(i), outline.corner(i + 1));
  }
  return area;
}

// Whether no corner lies more than `slack` outside the line of any side.
bool is_convex_within(const Outline& outline, Micrometres slack) {
  for (std::size_t side = 0; side < outline.sides.size(); ++side) {
    const Point start = outline.corner(side);
    const Point end = outline.corner(side + 1);
    for (const OutlineSide& other : outline.sides) {
      const Int128 area = xz_area(start, end, other.start);
      if (area < 0 && -area > Int128{square_root(squared_side(outline, side))} * slack.count) {
        return false;
      }
    }
  }
  return true;
}

bool repeats_a_corner(const Outline& outline) {
  for (std::size_t i = 0; i < outline.sides.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (in_xz(outline.corner(i)) == in_xz(outline.corner(j))) return true;
    }
  }
  return false;
}

bool is_ear(const Outline& outline, std::size_t first) {
  const Point a = outline.corner(first);
  const Point b = outline.corner(first + 1);
  const Point c = outline.corner(first + 2);
  for (std::size_t i = 3; i < outline.sides.size(); ++i) {
    const Point other = outline.corner(first + i);
    if (xz_area(a, b, other) >= 0 && xz_area(b, c, other) >= 0 && xz_area(c, a, other) >= 0) {
      return false;
    }
  }
  return xz_area(a, b, c) > 0;
}

// Cuts off triangles until the rest is convex.
void append_convex_pieces(Outline outline, OutlineSet& set) {
  std::vector<OutlineSide>& sides = outline.sides;
  while (twice_area(outline) > 0 && !is_convex_within(outline, {})) {
    std::size_t first = 0;
    while (first < sides.size() && !is_ear(outline, first)) ++first;
    if (first == sides.size()) refuse_outline(outline, "crosses itself");
    std::rotate(sides.begin(), sides.begin() + static_cast<std::ptrdiff_t>(first), sides.end());
    const std::uint32_t cut = set.link_count++;
    set.outlines.push_back(outline);
    set.outlines.back().sides = {sides[0], sides[1], {sides[2].start, cut}};
    sides[0] = {sides[0].start, cut};
    sides.erase(sides.begin() + 1);
  }
  if (twice_area(outline) <= 0) return;
  if (repeats_a_corner(outline)) refuse_outline(outline, "has two corners in one place");
  set.outlines.push_back(std::move(outline));
}

// The two outlines of each link, combined so that either gives the other.
std::vector<std::size_t> link_owners(const OutlineSet& set) {
  std::vector<std::size_t> owners(set.link_count);
  for (std::size_t i = 0; i < set.outlines.size(); ++i) {
    for (const OutlineSide& side : set.outlines[i].sides) {
      if (side.link != no_index) owners[side.link] ^= i;
    }
  }
  return owners;
}

// The neighbour over a flat outline's longest side takes its other sides in place of that one.
void absorb_flat(OutlineSet& set, std::size_t index, std::vector<std::size_t>& owners) {
  Outline& flat = set.outlines[index];
  std::size_t longest = 0;
  for (std::size_t i = 1; i < flat.sides.size(); ++i) {
    if (squared_side(flat, i) > squared_side(flat, longest)) longest = i;
  }
  const std::uint32_t link = flat.sides[longest].link;
  if (link == no_index || owners[link] == 0) return;
  const std::size_t neighbour = owners[link] ^ index;
  std::vector<OutlineSide>& sides = set.outlines[neighbour].sides;
  if (sides.size() + flat.sides.size() > max_sides) return;
  auto place = std::find_if(sides.begin(), sides.end(),
                            [&](const OutlineSide& side) { return side.link == link; });
  place = sides.erase(place);
  for (std::size_t i = 1; i < flat.sides.size(); ++i) {
    const OutlineSide& side = flat.sides[(longest + i) % flat.sides.size()];
    if (side.link != no_index) owners[side.link] ^= index ^ neighbour;
    place = sides.insert(place, side) + 1;
  }
  flat.sides.clear();
}

// A side without length has no direction, and a line can only touch it.
void drop_empty_sides(Outline& outline) {
  for (std::size_t i = outline.sides.size(); i-- > 0;) {
    if (squared_side(outline, i) != 0) continue;
    outline.sides.erase(outline.sides.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

}  // namespace

void refuse_outline(const Outline& outline, const char* fault) {
  const Point at = outline.corner(0);
  const auto text = [](std::int64_t value) {
    return decimal_text(nearest_millimetre({value}).count, 3);
  };
  throw InputError("the polygon at [" + text(at.x) + ", " + text(at.y) + ", " + text(at.z) + "] " +
                   fault);
}

void make_convex(OutlineSet& set, Micrometres slack) {
  for (Outline& outline : set.outlines) {
    if (!is_convex_within(outline, slack)) {
      // Recast folds a triangle over its neighbours where a simplified border crosses itself.
      if (outline.sides.size() == 3) continue;
      refuse_outline(outline, twice_area(outline) < 0 ? "faces downwards" : "is not convex");
    }
    drop_empty_sides(outline);
  }
  std::vector<std::size_t> owners = link_owners(set);
  for (std::size_t i = 0; i < set.outlines.size(); ++i) {
    if (!set.outlines[i].sides.empty() && twice_area(set.outlines[i]) <= 0 &&
        is_convex_within(set.outlines[i], slack)) {
      absorb_flat(set, i, owners);
    }
  }
  std::vector<Outline> outlines;
  outlines.swap(set.outlines);
  set.outlines.reserve(outlines.size());
  for (Outline& outline : outlines) append_convex_pieces(std::move(outline), set);
}

}  // namespace sightline::inline navigation
