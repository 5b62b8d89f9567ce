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

namespace sightline::inline level {

struct Box {
  std::string name;
  std::string layer = "default";
  Point min;
  Point max;
  bool is_door = false;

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

  friend bool operator==(const LevelRecipe&, const LevelRecipe&) = default;
};

struct LevelSource {
  LevelRecipe recipe;
  std::vector<Door> doors;         // Their objects are indices into the boxes.
  std::vector<Place> mesh_places;  // One for each mesh, or none at all.
  Place navmesh_place;
  Space space = Space::sightline;  // Of its file, for flags that take a length.
};

LevelSource read_level(const Field& field);

// [[from, to], ...]
TimeSpans read_spans(const Field& field);

}  // namespace sightline::inline level
