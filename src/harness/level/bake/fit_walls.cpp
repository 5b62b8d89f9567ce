#include <fmt/format.h>

#include <algorithm>

#include "harness/level/bake/fit_scene.hpp"

namespace sightline::inline level {
namespace {

// A bake simplifies its borders, and so cuts into walls and corners by less than these.
constexpr std::int64_t crossing_depth = 500'000;
constexpr std::int64_t crossing_width = 400'000;
constexpr std::int64_t most_float = 500'000;  // Of a navmesh over its floor.
constexpr std::int64_t knee_height = 300'000;
constexpr std::int64_t head_slack = 400'000;
constexpr std::int64_t climb_slack = 80'000;
constexpr std::int64_t widest_prop = 2'000'000;
constexpr std::int64_t most_wall_samples = 8;

NavBox box_of_surface(const Navmesh& navmesh, std::uint32_t polygon) {
  NavBox box = box_round(navmesh.surface(polygon).front());
  for (const NavTriangle& triangle : navmesh.surface(polygon)) {
    for (const Point corner : triangle) box.include(corner);
  }
  return box;
}

// The highest surface just ahead of the place. A bake's heights can be a step off, either way.
std::optional<std::int64_t> floor_ahead(const FitScene& scene, Point place, FitFrame frame,
                                        std::int64_t depth) {
  const std::int64_t up = std::max(scene.settings.agent_height.count - most_float, metres(1).count);
  std::optional<std::int64_t> highest;
  for (const std::int64_t ahead : {depth / 10, depth / 2, depth})
    highest =
        std::max(highest, floor_height(scene.baked, frame.from(place, ahead), up, metres(1).count));
  return highest;
}

// The height from which one would climb what stands at the place.
std::int64_t climbing_base(const FitScene& scene, Point place, FitFrame frame, std::int64_t depth,
                           std::int64_t top) {
  const auto floor =
      std::min(floor_ahead(scene, place, frame, depth), floor_ahead(scene, place, frame, -depth));
  return floor ? std::max(*floor, top - most_float) : top;
}

// Whether one can walk through the place along `frame`, though something too high to climb is
// there.
std::optional<Misfit> try_crossing(const FitScene& scene, const NavLocation& place,
                                   FitFrame frame) {
  const std::int64_t cell = scene.settings.cell_size.count;
  const std::int64_t depth = std::max(crossing_depth, cell * 3 / 2);
  const std::int64_t width = std::max(crossing_width, cell * 4 / 3);
  const auto front = scene.walk(place, frame.from(place.at, depth));
  const auto back = front ? scene.walk(place, frame.from(place.at, -depth)) : std::nullopt;
  if (!back) return std::nullopt;
  const std::int64_t base =
      climbing_base(scene, place.at, frame, depth, std::max({front->at.y, place.at.y, back->at.y}));
  const std::int64_t high =
      std::max(scene.settings.agent_max_climb.count, most_float) + climb_slack;
  const auto hit = [&](std::int64_t height, std::int64_t aside) {
    const Point middle{place.at.x, base + height, place.at.z};
    return scene.baked.first_hit(frame.from(middle, depth, aside),
                                 frame.from(middle, -depth, aside));
  };
  // A step has no top part, and a lintel neither a foot nor a part so low. The base may be a step
  // off, which only a mesh's stairs could turn into a lintel at head height.
  const std::int64_t head = scene.settings.agent_height.count - head_slack;
  std::int64_t height = high;
  std::optional<LineHit> wall = hit(height, 0);
  while (!wall && height < head) {
    height = std::min(head, height + knee_height);
    wall = hit(height, 0);
  }
  if (!wall) return std::nullopt;
  const bool is_box = wall->object >= scene.first_box;
  const bool is_low =
      height == high &&
      (hit(knee_height, 0) || (high + knee_height <= head && hit(high + knee_height, 0)));
  if (!is_box && !is_low) return std::nullopt;
  // Either it is wide, or the navmesh lies all round it. A bake with no radius loses thin posts.
  const auto has_room = [&](const NavLocation& from) {
    return scene.settings.agent_radius.count > 0 &&
           scene.walk(from, frame.from(from.at, 0, width)) &&
           scene.walk(from, frame.from(from.at, 0, -width));
  };
  if (!(hit(height, width) && hit(height, -width)) &&
      !(has_room(*front) && has_room(place) && has_room(*back)))
    return std::nullopt;
  const std::string& name = scene.baked.mesh().objects[wall->object].name;
  const auto [min, max] = scene.baked.bounds(wall->object);
  if (is_box && std::max(max.x - min.x, max.z - min.z) <= widest_prop) {
    scene.props.insert(name);
    return std::nullopt;
  }
  return Misfit{fmt::format("it leads through '{}'", name), {wall->at.x, base, wall->at.z}};
}

std::optional<Misfit> cross_in_polygon(const FitScene& scene, const Triangle& face, FitFrame frame,
                                       std::uint32_t polygon, const NavBox& box) {
  std::vector<Point> part(face.begin(), face.end());
  const std::span<const NavEdge> edges = scene.navmesh.edges(polygon);
  for (std::size_t index = 0; index < edges.size(); ++index)
    keep_left_of(part, in_xz(edges[index].start), in_xz(edges[(index + 1) % edges.size()].start));
  if (part.empty()) return std::nullopt;
  const auto [first, last] =
      std::ranges::minmax(part, {}, [&](Point at) { return xz_cross(frame.forward, in_xz(at)); });
  const std::int64_t length = square_root(xz_dot(in_xz(last - first), in_xz(last - first)));
  const std::int64_t count = std::min(length / crossing_width + 1, most_wall_samples);
  const std::int64_t half_height = (box.max.y - box.min.y) / 2 + thousand;
  for (std::int64_t sample = 0; sample < count; ++sample) {
    Point at = part_way(first, last, 2 * sample + 1, Int128{2} * count);
    at.y = box.min.y + half_height;
    const auto place = scene.navmesh.floor_at(at, {half_height});
    if (auto misfit = place ? try_crossing(scene, *place, frame) : std::nullopt) return misfit;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Misfit> find_crossed_wall(const FitScene& scene) {
  std::vector<NavBox> boxes(scene.navmesh.polygon_count());
  for (std::uint32_t polygon = 0; polygon < boxes.size(); ++polygon)
    boxes[polygon] = box_of_surface(scene.navmesh, polygon);
  const BoxTree tree(boxes);
  std::vector<std::uint32_t> near;
  for (const Face& face : scene.baked.mesh().faces) {
    const Triangle corners = triangle_of(scene.baked.mesh(), face);
    const Point normal = coarse_normal(corners);
    if (!is_steeper(normal, 2, 1)) continue;
    NavBox reach = box_round(corners);
    reach.min.y -= scene.settings.agent_height.count;
    near.clear();
    tree.for_each_meeting(reach, [&](std::uint32_t polygon) { near.push_back(polygon); });
    std::sort(near.begin(), near.end());
    for (const std::uint32_t polygon : near) {
      if (auto misfit = cross_in_polygon(scene, corners, FitFrame::towards(in_xz(normal)), polygon,
                                         boxes[polygon]))
        return misfit;
    }
  }
  return std::nullopt;
}

}  // namespace sightline::inline level
