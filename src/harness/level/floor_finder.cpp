#include "harness/level/floor_finder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string>
#include <tuple>

#include "runtime/core/text.hpp"

namespace sightline::inline level {
namespace {

// Where a plumb line meets a face.
struct FaceCrossing {
  std::int64_t height;
  bool looks_down;
  std::uint32_t object;
  bool is_floor;
};

Int128 normal_along(Point axis, const Triangle& triangle) {
  return triple_product(axis, triangle[1] - triangle[0], triangle[2] - triangle[0]);
}

// An object is round the floor if the line has gone in by a face that looks down, and leaves higher
// up by one that looks up. The crossings are in order of height.
bool is_inside_another(const FaceCrossing& floor, const std::vector<FaceCrossing>& crossings) {
  constexpr std::int64_t rounding = 1000;
  std::set<std::uint32_t> entered;
  for (const FaceCrossing& crossing : crossings) {
    if (crossing.height > floor.height + rounding) {
      if (entered.erase(crossing.object) > 0 && !crossing.looks_down) return true;
    } else if (crossing.looks_down && crossing.object != floor.object) {
      entered.insert(crossing.object);
    } else {
      entered.erase(crossing.object);
    }
  }
  return false;
}

}  // namespace

std::optional<std::int64_t> height_on(const Triangle& triangle, Point at) {
  std::array<Int128, 3> weights{};
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const Point from = triangle[(corner + 1) % 3] - at;
    const Point to = triangle[(corner + 2) % 3] - at;
    weights[corner] = Int128{from.x} * to.z - Int128{from.z} * to.x;
  }
  const int side = sign(weights[0] + weights[1] + weights[2]);
  Int128 sum = 0;
  Int128 whole = 0;
  for (std::size_t corner = 0; corner < 3; ++corner) {
    if (side == 0 || sign(weights[corner]) == -side) return std::nullopt;
    sum = sum + weights[corner] * side * triangle[corner].y;
    whole = whole + weights[corner] * side;
  }
  return static_cast<std::int64_t>(divide_nearest(sum, whole));
}

bool is_floor_face(const Triangle& triangle, bool two_sided) {
  const auto size_along = [&](Point axis) {
    const Int128 part = normal_along(axis, triangle);
    return part * sign(part);
  };
  return (two_sided ? size_along({0, 1, 0}) : normal_along({0, 1, 0}, triangle)) >
         std::max(size_along({1, 0, 0}), size_along({0, 0, 1}));
}

FloorFinder::FloorFinder(const Mesh& mesh, const std::vector<Door>& doors) : mesh_(mesh) {
  std::set<std::uint32_t> door_objects;
  for (const Door& door : doors) door_objects.insert(door.object);
  std::vector<Aabb> boxes;
  for (const Face& face : mesh.faces) {
    const Triangle triangle = triangle_of(mesh, face);
    if (door_objects.contains(face.object) || sign(normal_along({0, 1, 0}, triangle)) == 0)
      continue;
    faces_.push_back(&face);
    Aabb& box = boxes.emplace_back(Aabb{triangle[0], triangle[0]});
    for (const Point corner : triangle) box.include(corner);
  }
  tree_ = BoxTree(boxes);
}

std::vector<std::int64_t> FloorFinder::heights_at(Point at) const {
  std::vector<FaceCrossing> crossings;
  const Aabb line{{at.x, -max_coordinate.count, at.z}, {at.x, max_coordinate.count, at.z}};
  tree_.for_each_meeting(line, [&](std::uint32_t index) {
    const Face& face = *faces_[index];
    const Triangle triangle = triangle_of(mesh_, face);
    const std::optional<std::int64_t> height = height_on(triangle, at);
    if (!height) return;
    crossings.push_back({*height, sign(normal_along({0, 1, 0}, triangle)) < 0, face.object,
                         is_floor_face(triangle, mesh_.objects[face.object].two_sided)});
  });
  const auto order = [](const FaceCrossing& one) {
    return std::tuple(one.height, one.object, !one.looks_down, one.is_floor);
  };
  std::sort(crossings.begin(), crossings.end(),
            [&](const FaceCrossing& a, const FaceCrossing& b) { return order(a) < order(b); });
  std::vector<std::int64_t> heights;
  for (const FaceCrossing& floor : crossings) {
    if (!floor.is_floor || (!heights.empty() && heights.back() == floor.height)) continue;
    const auto above = std::ranges::upper_bound(crossings, floor.height, {}, &FaceCrossing::height);
    const bool has_room = above == crossings.end() || above->height - floor.height >= million;
    if (has_room && !is_inside_another(floor, crossings)) heights.push_back(floor.height);
  }
  return heights;
}

std::int64_t FloorFinder::choose(FloorChoice choice, Point at, const Field& position) const {
  const std::vector<std::int64_t> heights = heights_at(at);
  if (heights.empty()) position.fail("the level has no floor here; move it, or give its height");
  if (choice == FloorChoice::highest) return heights.back();
  if (choice == FloorChoice::lowest || heights.size() == 1) return heights.front();
  std::vector<std::string> places;
  places.reserve(heights.size());
  for (const std::int64_t height : heights)
    places.push_back(point_text({at.x, height, at.z}, position.space()));
  position.fail(
      fmt::format("{} floors lie here; write {}, or set the level's 'floor' to lowest or "
                  "highest",
                  heights.size(), join_words(places, " or ")));
}

}  // namespace sightline::inline level
