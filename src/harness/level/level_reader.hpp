// A scenario's `level`, as it is written: nothing is loaded yet.
#pragma once

#include <filesystem>
#include <optional>
#include <variant>
#include <vector>

#include "harness/level/bake/bake_settings.hpp"
#include "harness/level/meshes/mesh_recipe.hpp"
#include "harness/level/time_spans.hpp"
#include "loader/yaml/field.hpp"
#include "runtime/navigation/nav_link.hpp"

namespace sightline::inline level {

struct Box {
  std::string name;
  std::string layer = "default";
  Point min;
  Point max;
  bool is_door = false;  // It comes, goes or moves.
  Millidegrees turn;
  Point hinge;  // Only with a turn.

  Point centre() const {
    return min + Point{(max - min).x / 2, (max - min).y / 2, (max - min).z / 2};
  }

  friend auto operator<=>(const Box&, const Box&) = default;
};

// A polygon with one face, as a fan of triangles from its first corner. It is never baked.
struct Sheet {
  std::string name;
  std::string layer = "default";
  std::vector<Point> corners;

  friend auto operator<=>(const Sheet&, const Sheet&) = default;
};

// All that decides a level's triangles and navmesh. Equal recipes share one loaded level.
struct LevelRecipe {
  std::vector<MeshRecipe> meshes;  // By name.
  std::vector<Box> boxes;          // By name.
  std::variant<std::monostate, BakeSettings, std::filesystem::path> navmesh;
  std::vector<Sheet> sheets;  // By name.
  bool checks_navmesh = true;
  // Where a golden keeps its bake, which stands in for a fresh one while the level is the same.
  std::filesystem::path kept_bake;
  std::vector<NavLink> links;  // By name.
  bool stored_links = true;

  friend bool operator==(const LevelRecipe&, const LevelRecipe&) = default;
};

struct LevelSource {
  LevelRecipe recipe;
  std::vector<Door> doors;         // Their objects are indices into the boxes.
  std::vector<Place> mesh_places;  // One for each mesh, or none at all.
  Place navmesh_place;
  Space space = Space::sightline;  // Of its file, for flags that take a length.
  std::vector<Door> mesh_doors;    // By MeshObject::door_entry. They know no object yet.
  std::vector<Place> link_places;  // One for each link, or none at all.
};

LevelSource read_level(const Field& field);

// One for each object of the assembled mesh that comes, goes or moves.
std::vector<Door> doors_of(const LevelSource& source, const Mesh& mesh);

// [[from, to], ...]
TimeSpans read_spans(const Field& field);

}  // namespace sightline::inline level
