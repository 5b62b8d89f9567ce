#include "harness/level/meshes/mesh_file.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>

#include "harness/level/meshes/gltf.hpp"
#include "harness/level/meshes/obj.hpp"
#include "harness/platform/escaping.hpp"
#include "harness/platform/files.hpp"
#include "loader/navmesh/level_signatures.hpp"
#include "loader/text/text_encoding.hpp"
#include "runtime/core/error.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline level {
namespace {

std::string lower_extension(const std::filesystem::path& path) {
  return lower_case(path_text(path.extension()));
}

bool is_gltf(std::string_view bytes, const std::filesystem::path& path) {
  if (bytes.starts_with("glTF") || bytes.starts_with('{')) return true;
  const std::string extension = lower_extension(path);
  return find_signature(bytes) == nullptr && (extension == ".gltf" || extension == ".glb");
}

}  // namespace

std::uint32_t MeshNames::label(NameKind kind, const std::string& name, std::uint32_t parent) {
  if (name.empty()) return parent;
  const auto [entry, is_new] =
      labels_.try_emplace({kind, name, parent}, static_cast<std::uint32_t>(file_.labels.size()));
  if (is_new) file_.labels.push_back({kind, name, parent});
  return entry->second;
}

std::uint32_t MeshNames::begin_part(const std::string& object,
                                    const std::array<std::uint32_t, 3>& labels) {
  file_.parts.push_back({file_.faces.size(), labels});
  const auto [entry, is_new] =
      objects_.try_emplace(object, static_cast<std::uint32_t>(file_.objects.size()));
  if (is_new) file_.objects.push_back({object});
  return entry->second;
}

void MeshNames::add_unread(const std::string& object, std::string_view what,
                           const std::array<std::uint32_t, 3>& labels) {
  file_.notes.insert(fmt::format("it has {}, which is not read", what));
  file_.parts.push_back({file_.faces.size(), labels, fmt::format("'{}' is {}", object, what)});
}

std::string usable_name(std::string_view bytes) {
  std::string name = as_utf8(bytes).substr(0, max_name_size);
  name.erase(utf8::find_invalid(name.begin(), name.end()), name.end());
  std::replace_if(name.begin(), name.end(), [](unsigned char byte) { return byte < ' '; }, '?');
  return name;
}

bool is_mesh_path(const std::filesystem::path& path) {
  const std::string extension = lower_extension(path);
  return extension == ".obj" || extension == ".gltf" || extension == ".glb";
}

MeshFile load_mesh_file(const std::filesystem::path& path, Suffixes suffixes) {
  const std::string bytes = read_file(path, max_level_file_size);
  if (is_gltf(bytes, path)) {
    const auto read_buffer = [&](const std::string& name) {
      const std::filesystem::path buffer = path.parent_path() / path_from_utf8(name);
      std::error_code ignored;
      if (std::filesystem::is_other(buffer, ignored)) {
        throw InputError({path_text(buffer)}, "this is not an ordinary file");
      }
      return read_file(buffer, max_level_file_size);
    };
    return read_gltf(bytes, path_text(path), read_buffer, suffixes);
  }
  if (const Signature* other = find_signature(bytes)) {
    throw InputError({path_text(path)}, fmt::format("this is {}, not an OBJ or glTF mesh; {}",
                                                    other->format, other->instead_of_mesh));
  }
  return read_obj(bytes, path_text(path));
}

std::vector<std::filesystem::path> files_beside_mesh(const std::filesystem::path& path) {
  std::vector<std::filesystem::path> paths;
  if (lower_extension(path) == ".obj") return paths;
  for (const std::string& name : gltf_buffer_files(read_file(path, max_level_file_size))) {
    paths.push_back(path.parent_path() / path_from_utf8(name));
  }
  return paths;
}

}  // namespace sightline::inline level
