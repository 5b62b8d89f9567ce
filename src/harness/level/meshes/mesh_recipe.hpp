// One mesh of a level, as a scenario writes it: the file, where it goes and what counts of it.
#pragma once

#include <optional>
#include <span>

#include "harness/level/meshes/mesh_file.hpp"
#include "loader/yaml/field.hpp"

namespace sightline::inline level {

enum class MeshUnit : std::uint8_t { metre, centimetre, millimetre, inch, foot };
constexpr auto words_of(MeshUnit) {
  return std::array<std::string_view, 5>{"m", "cm", "mm", "in", "ft"};
}

enum class FileAxis : std::uint8_t { x, minus_x, y, minus_y, z, minus_z };
constexpr auto words_of(FileAxis) {
  return std::array<std::string_view, 6>{"x", "-x", "y", "-y", "z", "-z"};
}

// A name in which '*' stands for any text.
struct NamePattern {
  std::optional<NameKind> kind;  // Absent: any.
  std::string text;

  friend bool operator==(const NamePattern&, const NamePattern&) = default;
};

// Chooses the faces that match all the patterns of any one of its entries.
using Selection = std::vector<std::vector<NamePattern>>;

struct MeshRecipe {
  std::string name;  // Empty for the level's `mesh`.
  std::filesystem::path file;
  MeshUnit unit = MeshUnit::metre;
  std::array<FileAxis, 3> axes{FileAxis::x, FileAxis::y, FileAxis::z};  // Those that become ours.
  Point scale{billion, billion, billion};
  Millidegrees turn;
  Point at;
  std::string layer = "default";
  std::map<std::string, Selection> layers;
  Selection only;  // Empty: the whole file.
  Selection leave_out;
  Suffixes suffixes = Suffixes::none;

  friend bool operator==(const MeshRecipe&, const MeshRecipe&) = default;
};

// A file with no other keys.
MeshRecipe plain_mesh_recipe(std::filesystem::path file, Space space);

MeshRecipe read_mesh_recipe(const Field& field, std::string name);

// "UCX_*" or "{object: Door, material: Oak}", as a scenario has it.
std::string patterns_yaml(std::span<const NamePattern> patterns);

}  // namespace sightline::inline level
