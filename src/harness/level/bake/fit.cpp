#include "harness/level/bake/fit.hpp"

#include <algorithm>
#include <cmath>

#include "harness/level/bake/fit_scene.hpp"
#include "harness/level/bake/stamp.hpp"
#include "loader/navmesh/mset.hpp"
#include "loader/navmesh/tile_bytes.hpp"

namespace sightline::inline level {
namespace {

// To the millimetre. Nothing else reads these figures, so a game may have left anything in them.
std::optional<Micrometres> stated_length(double in_metres, double least, double most) {
  if (!(in_metres >= least && in_metres <= most)) return std::nullopt;
  return Micrometres{std::llround(in_metres * thousand) * thousand};
}

}  // namespace

FitFrame FitFrame::towards(PointXZ offset) {
  const Int128 length = square_root(xz_dot(offset, offset));
  const auto scaled = [&](std::int64_t part) {
    return static_cast<std::int64_t>(Int128{part} * million / length);
  };
  return {{scaled(offset.x), scaled(offset.z)}};
}

Point FitFrame::from(Point origin, std::int64_t ahead, std::int64_t aside) const {
  return origin + Point{(forward.x * ahead - forward.z * aside) / million, 0,
                        (forward.z * ahead + forward.x * aside) / million};
}

std::optional<NavLocation> FitScene::walk(const NavLocation& from, Point to) const {
  const NavLocation end = navmesh.slide(from, in_xz(to), scratch);
  return in_xz(end.at) == in_xz(to) ? std::optional(end) : std::nullopt;
}

std::optional<std::int64_t> floor_height(const Collision& collision, Point at, std::int64_t up,
                                         std::int64_t down) {
  const auto hit = collision.first_hit(raised(at, {up}), raised(at, {-down}));
  return hit ? std::optional(hit->at.y) : std::nullopt;
}

NavBox box_round(std::span<const Point> points) {
  NavBox box{points.front(), points.front()};
  for (const Point point : points) box.include(point);
  return box;
}

Point coarse_normal(const Triangle& corners) {
  const auto side = [&](std::size_t corner) {
    const Point offset = corners[corner] - corners[0];
    return Point{offset.x / thousand, offset.y / thousand, offset.z / thousand};
  };
  const Point u = side(1);
  const Point v = side(2);
  return {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

bool is_steeper(Point normal, std::int64_t rise, std::int64_t run) {
  return squared_length({normal.x * run, 0, normal.z * run}) >
         squared_length({0, normal.y * rise, 0});
}

void keep_left_of(std::vector<Point>& corners, PointXZ from, PointXZ to) {
  std::vector<Point> kept;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const Point a = corners[index];
    const Point b = corners[(index + 1) % corners.size()];
    const Int128 at_a = xz_area(from, to, in_xz(a));
    const Int128 at_b = xz_area(from, to, in_xz(b));
    if (at_a >= 0) kept.push_back(a);
    if (at_a > 0 && at_b < 0) kept.push_back(part_way(a, b, at_a, at_a - at_b));
    if (at_a < 0 && at_b > 0) kept.push_back(part_way(b, a, at_b, at_b - at_a));
  }
  corners = std::move(kept);
}

BakeSettings settings_of_mset(std::string_view mset) {
  const std::string_view tile = tiles_of_mset(mset).front();
  BakeSettings settings;
  const auto take = [](Micrometres& value, double stated, double least, double most) {
    value = stated_length(stated, least, most).value_or(value);
  };
  take(settings.agent_height, float_at(tile, tile_agent_height), 0.01, 100);
  take(settings.agent_radius, float_at(tile, tile_agent_radius), 0, 100);
  take(settings.agent_max_climb, float_at(tile, tile_agent_climb), 0, 100);
  const double cells = float_at(tile, tile_cells_in_a_metre);
  if (cells > 0) take(settings.cell_size, 1 / cells, 0.009, 10.001);
  return settings;
}

Fit find_fit(const Navmesh& navmesh, std::string_view mset, Mesh baked, std::size_t boxes,
             const Collision& level, Workers& workers) {
  const std::optional<BakeStamp> stamp = read_stamp(mset);
  if (baked.faces.empty() || (stamp && stamp->triangles == bake_stamp(baked, {}).triangles))
    return {};
  const std::size_t first_box = baked.objects.size() - boxes;
  std::optional<Collision> without_doors;
  if (baked.faces.size() != level.mesh().faces.size())
    without_doors.emplace(std::move(baked), workers);
  FitScene scene{navmesh,
                 without_doors ? *without_doors : level,
                 level,
                 settings_of_mset(mset),
                 stamp.has_value(),
                 first_box};
  for (const std::string_view tile : tiles_of_mset(mset)) {
    for (const std::size_t corner : {tile_min, tile_max}) {
      if (const auto x = stated_length(float_at(tile, corner), -2e5, 2e5))
        scene.tile_sides_x.insert(x->count);
      if (const auto z = stated_length(float_at(tile, corner + 8), -2e5, 2e5))
        scene.tile_sides_z.insert(z->count);
    }
  }
  for (const auto find : {find_crossed_wall, find_missing_floor, find_needless_gap}) {
    if (auto misfit = find(scene)) return {std::move(misfit)};
  }
  return {std::nullopt, std::move(scene.props)};
}

}  // namespace sightline::inline level
