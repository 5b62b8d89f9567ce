// A mesh as its file has it: not yet placed, and with every name by which its faces may be chosen.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string_view>
#include <tuple>

#include "runtime/core/words.hpp"
#include "runtime/geometry/mesh.hpp"

namespace sightline::inline level {

inline constexpr std::uintmax_t max_level_file_size = std::uintmax_t{1} << 30;
inline constexpr std::uint64_t max_level_triangles = 50'000'000;
// The level's reach, for a file in millimetres.
inline constexpr std::int64_t max_file_coordinate = max_coordinate.count * thousand;

enum class NameKind : std::uint8_t { object, group, material };
constexpr auto words_of(NameKind) {
  return std::array<std::string_view, 3>{"object", "group", "material"};
}

// Groups that are in no file: its colliders, its other glTF meshes, and solids that cannot be read.
inline constexpr std::string_view physics_group = "(physics)";
inline constexpr std::string_view render_group = "(render)";
inline constexpr std::string_view unread_group = "(unread)";

inline constexpr std::uint32_t no_label = UINT32_MAX;

// Faces that bear a label also bear its parent, which comes earlier in the list.
struct MeshLabel {
  NameKind kind = NameKind::object;
  std::string name;
  std::uint32_t parent = no_label;
};

// Whose suffixes, such as -col, count in the names of a glTF file.
enum class Suffixes : std::uint8_t { none, godot };
constexpr auto words_of(Suffixes) {
  return std::array<std::string_view, 2>{"none", "godot"};
}

// Of the parts in question, only those with the earliest of these roles count.
enum class PartRole : std::uint8_t { collider, drawn, unused };

// A run of faces with the same names. It ends where the next begins.
struct MeshPart {
  std::size_t first_face = 0;
  std::array<std::uint32_t, 3> labels{};  // Any may be no_label.
  // For a solid that cannot be read, and so has no faces: "'Dome' is a curved surface".
  std::string unread;
  PartRole role = PartRole::drawn;
};

// Coordinates are millionths of the file's unit, up to max_file_coordinate.
struct MeshFile : Mesh {
  std::vector<MeshLabel> labels;
  std::vector<MeshPart> parts;
  std::set<std::string> notes;  // What was skipped, or what the file is likely to need.

  std::size_t end_face(std::size_t part) const {
    return part + 1 < parts.size() ? parts[part + 1].first_face : faces.size();
  }
};

// Adds names to a file that is being read, each once.
class MeshNames {
 public:
  explicit MeshNames(MeshFile& file) : file_(file) {}

  // The parent, for an empty name.
  std::uint32_t label(NameKind kind, const std::string& name, std::uint32_t parent = no_label);

  // Starts a part at the next face, and returns the object for its faces.
  std::uint32_t begin_part(const std::string& object, const std::array<std::uint32_t, 3>& labels);

  // Adds a part that a level must leave out, lest there be a hole in it that nobody knows of.
  void add_unread(const std::string& object, std::string_view what,
                  const std::array<std::uint32_t, 3>& labels);

 private:
  MeshFile& file_;
  std::map<std::tuple<NameKind, std::string, std::uint32_t>, std::uint32_t> labels_;
  std::map<std::string, std::uint32_t> objects_;
};

// A name as short, printable UTF-8.
std::string usable_name(std::string_view bytes);

// Whether the extension is that of OBJ or glTF.
bool is_mesh_path(const std::filesystem::path& path);

// Tells the format by the content, and refuses other formats by name.
MeshFile load_mesh_file(const std::filesystem::path& path, Suffixes suffixes = Suffixes::none);

// The other files that load_mesh_file reads: a glTF's buffers.
std::vector<std::filesystem::path> files_beside_mesh(const std::filesystem::path& path);

}  // namespace sightline::inline level
