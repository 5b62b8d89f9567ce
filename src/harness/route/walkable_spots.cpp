// The part of Walkable that chooses the places to search.
#include <algorithm>
#include <array>
#include <set>

#include "harness/coverage/floors.hpp"
#include "harness/route/timed_path.hpp"
#include "harness/route/walkable.hpp"
#include "runtime/navigation/path_finder.hpp"

namespace sightline::inline route {
namespace {

// For files that read well.
Point to_the_millimetre(Point at) {
  const auto rounded = [](std::int64_t value) {
    return divide_nearest(value, thousand) * thousand;
  };
  return {rounded(at.x), rounded(at.y), rounded(at.z)};
}

bool lies_in(const RegionXZ& region, Point at) {
  return at.x >= region.min_x && at.x <= region.max_x && at.z >= region.min_z &&
         at.z <= region.max_z;
}

// Without `from`.
void add_points_to(Point from, Point to, Micrometres spacing, std::vector<Point>& points) {
  const std::int64_t pieces = walk_length(from, to).count / spacing.count + 1;
  for (std::int64_t piece = 1; piece < pieces; ++piece)
    points.push_back(value_between<Point>({{}, from}, {{pieces}, to}, {piece}));
  points.push_back(to);
}

}  // namespace

GroundGrid Walkable::ground(const RegionXZ& part, Micrometres cell) const {
  constexpr std::int64_t most_cells = 16 * million;
  const GridXZ grid = GridXZ::covering(part, cell);
  if (grid.columns * grid.rows > most_cells)
    throw InputError("the actor can reach too much ground to search; give it less time with 'by'");
  return find_ground(scenario_, {.starts = {start_.feet},
                                 .near = region_,
                                 .headroom = waist,
                                 .walker = body_,
                                 .keeps_edges = true,
                                 .keeps_unreachable = true,
                                 .grid = grid});
}

std::vector<Spot> Walkable::spots(const RegionXZ& part, Micrometres cell) const {
  std::vector<Spot> found;
  for (const GroundCell& one : ground(part, cell).cells) {
    if (auto spot = spot_at(one.feet)) {
      spot->feet = to_the_millimetre(spot->feet);
      found.push_back(*spot);
    }
  }
  if (navmesh() != nullptr) add_corners(found);
  add_box_sides(cell, found);
  std::erase_if(found, [&](const Spot& spot) { return !lies_in(part, spot.feet); });
  return found;
}

Spot Walkable::on_floor(const NavLocation& location) const {
  const Point feet = floor_near(scenario_.level, location.at, open_doors_).value_or(location.at);
  return {to_the_millimetre(feet), location};
}

std::optional<Spot> Walkable::middle_of(const Spot& from, const Spot& to) const {
  if (navmesh() == nullptr || !navmesh()->line_is_clear(from.on_navmesh, to.on_navmesh, scratch_))
    return std::nullopt;
  const std::optional<NavLocation> middle = navmesh()->locate(
      value_between<Point>({{}, from.on_navmesh.at}, {{2}, to.on_navmesh.at}, {1}));
  return middle ? std::optional(on_floor(*middle)) : std::nullopt;
}

void Walkable::add_corners(std::vector<Spot>& spots) const {
  std::set<Point> known;
  for (std::uint32_t polygon = 0; polygon < navmesh()->polygon_count(); ++polygon) {
    for (const NavEdge& edge : navmesh()->edges(polygon)) {
      if (edge.neighbour == no_index && known.insert(edge.start).second)
        spots.push_back(on_floor({polygon, edge.start}));
    }
  }
}

// Of what no navmesh leads round. Those that lie inside another box can never be walked to.
void Walkable::add_box_sides(Micrometres spacing, std::vector<Spot>& spots) const {
  const Collision* collision = scenario_.level.collision.get();
  if (collision == nullptr) return;
  const Micrometres margin = body_.radius + Micrometres{2'000};
  std::vector<Point> points;
  for (std::uint32_t object = 0; object < collision->mesh().objects.size(); ++object) {
    const Aabb& bounds = collision->bounds(object);
    const bool is_unbaked = (!open_doors_.empty() && open_doors_[object] != 0) ||
                            (!all_but_sheets_.empty() && all_but_sheets_[object] == 0);
    if (navmesh() != nullptr && !is_unbaked) continue;
    const std::int64_t height = navmesh() != nullptr ? bounds.min.y : start_.feet.y;
    if (bounds.max.y < height + knee.count || bounds.min.y > height + waist.count) continue;
    RegionXZ box;
    box.include(bounds.min, margin);
    box.include(bounds.max, margin);
    box = box.shared_with(region_);
    if (box.is_empty()) continue;
    const std::array<Point, 4> corners{{{box.min_x, height, box.min_z},
                                        {box.max_x, height, box.min_z},
                                        {box.max_x, height, box.max_z},
                                        {box.min_x, height, box.max_z}}};
    for (std::size_t side = 0; side < corners.size(); ++side)
      add_points_to(corners[side], corners[(side + 1) % corners.size()], spacing, points);
  }
  for (const Point at : points) {
    if (navmesh() == nullptr) {
      spots.push_back({to_the_millimetre(at)});
    } else if (const auto location = navmesh()->floor_at(at, metres(1))) {
      spots.push_back(on_floor(*location));
    }
  }
}

std::vector<Spot> Walkable::shortest_walk(Micrometres spacing) const {
  NavPath path;
  if (navmesh() == nullptr) {
    path.points = {start_.feet, goal_.feet};
  } else if (!PathFinder().find(*navmesh(), {start_.on_navmesh, goal_.on_navmesh}, path)) {
    return {};
  }
  std::vector<Point> points(path.points.begin(), path.points.begin() + 1);
  for (std::size_t next = 1; next < path.points.size(); ++next)
    add_points_to(path.points[next - 1], path.points[next], spacing, points);
  std::vector<Spot> walk;
  for (const Point at : points) {
    if (const auto spot = spot_at(at))
      walk.push_back(navmesh() != nullptr ? on_floor(spot->on_navmesh) : *spot);
  }
  return walk;
}

}  // namespace sightline::inline route
