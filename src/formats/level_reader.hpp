// A scenario's `level`, as it is written: nothing is loaded yet.
#pragma once

#include <filesystem>
#include <optional>
#include <variant>
#include <vector>

#include "bake/bake_settings.hpp"
#include "formats/field.hpp"
#include "formats/meshes/mesh_recipe.hpp"
#include "scenario/scenario.hpp"

namespace sightline {

struct Box {
  std::string name;
  std::string layer = "default";
  Point min;
  Point max;
  bool is_door = false;

  friend auto operator<=>(const Box&, const Box&) = default;
};

// All that decides a level's triangles and navmesh. Equal recipes share one loaded level.
struct LevelRecipe {
  std::vector<MeshRecipe> meshes;  // By name.
  std::vector<Box> boxes;          // By name.
  std::variant<std::monostate, BakeSettings, std::filesystem::path> navmesh;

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

// The file that a field names, from the folder of the field's own file.
std::filesystem::path read_path(const Field& field);

}  // namespace sightline
