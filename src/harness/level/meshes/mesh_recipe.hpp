// One mesh of a level, as a scenario writes it: the file, where it goes and what counts of it.
#pragma once

#include <optional>
#include <span>
#include <variant>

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

// A position in the level, or the name of a marker of the mesh.
using Hinge = std::variant<Point, std::string>;

// An entry of a mesh's `objects`.
struct NamedObject {
  std::string pattern;
  Millidegrees turn;
  Hinge hinge;
  std::optional<std::uint32_t> door_entry;  // As MeshObject's.

  friend bool operator==(const NamedObject&, const NamedObject&) = default;
};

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
  Hinge hinge;                              // For its path alone.
  std::optional<std::uint32_t> door_entry;  // If the whole of it comes, goes or moves.
  std::vector<NamedObject> objects;         // By pattern.

  friend bool operator==(const MeshRecipe&, const MeshRecipe&) = default;
};

// A file with no other keys.
MeshRecipe plain_mesh_recipe(std::filesystem::path file, Space space);

// The caller reads the `other_keys`.
MeshRecipe read_mesh_recipe(const Field& field, std::string name,
                            std::vector<std::string_view> other_keys);

// "UCX_*" or "{object: Door, material: Oak}", as a scenario has it.
std::string patterns_yaml(std::span<const NamePattern> patterns);

}  // namespace sightline::inline level
