// A level's `floor`: the height of a position that is written without one.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "harness/level/time_spans.hpp"
#include "loader/yaml/field.hpp"
#include "runtime/geometry/triangle.hpp"
#include "runtime/navigation/box_tree.hpp"

namespace sightline::inline level {

// Which floor, where several lie above each other. With `only`, that is an error.
enum class FloorChoice : std::uint8_t { only, lowest, highest };
constexpr auto words_of(FloorChoice) {
  return std::array<std::string_view, 3>{"only", "lowest", "highest"};
}

// Nothing if the point lies outside the triangle in the XZ plane.
std::optional<std::int64_t> height_on(const Triangle& triangle, Point at);

// Whether it looks up, or with `two_sided` either way, and slopes by less than about 45 degrees.
bool is_floor_face(const Triangle& triangle, bool two_sided);

class FloorFinder {
 public:
  // The mesh must outlive it. Doors are no floors, and cover none.
  FloorFinder(const Mesh& mesh, const std::vector<Door>& doors);

  // From the bottom: the floor faces there that have 1 m of room and lie inside no other object.
  std::vector<std::int64_t> heights_at(Point at) const;
  // Fails at the position's field if there is none, or with `only` several.
  std::int64_t choose(FloorChoice choice, Point at, const Field& position) const;

 private:
  const Mesh& mesh_;
  std::vector<const Face*> faces_;
  BoxTree tree_;
};

}  // namespace sightline::inline level
