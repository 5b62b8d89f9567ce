#include "harness/level/meshes/mesh_recipe.hpp"

#include <fmt/format.h>

#include "harness/platform/yaml_file.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline level {
namespace {

constexpr std::size_t most_patterns = 1000;

std::vector<NamePattern> read_patterns(const Field& field) {
  if (!field.is_map()) return {{std::nullopt, field.name()}};
  field.allow_keys(all_words<NameKind>);
  std::vector<NamePattern> patterns;
  for (const std::string_view kind : all_words<NameKind>) {
    if (const auto text = field.find(kind)) {
      patterns.push_back({from_word<NameKind>(kind), text->name()});
    }
  }
  if (patterns.empty()) field.fail("name an object, a group or a material");
  return patterns;
}

Selection read_selection(const Field& field) {
  if (!field.is_list()) return {read_patterns(field)};
  Selection selection;
  for (const Field& item : field.items(most_patterns)) selection.push_back(read_patterns(item));
  return selection;
}

std::array<FileAxis, 3> read_file_axes(const Field& field) {
  std::array<FileAxis, 3> axes{};
  std::set<int> named;
  const std::vector<Field> items = field.is_list() ? field.items(3) : std::vector<Field>{};
  for (std::size_t index = 0; index < items.size(); ++index) {
    axes[index] = items[index].choice<FileAxis>();
    named.insert(static_cast<int>(axes[index]) / 2);
  }
  if (named.size() != 3) field.fail("name each of the file's axes once, as in [x, z, -y]");
  return axes;
}

Point read_mesh_scale(const Field& field) {
  const auto factor = [](const Field& number) {
    const auto value = number.number<Billionths>({-million * billion, million * billion});
    if (value.count == 0) number.fail("a scale cannot be 0");
    return value.count;
  };
  if (!field.is_list()) return {factor(field), factor(field), factor(field)};
  const std::vector<Field> items = field.items();
  if (items.size() != 3) field.fail("write one factor, or three as in [2, 1, 2]");
  const bool z_up = is_z_up(field.space());
  return {factor(items[0]), factor(items[z_up ? 2 : 1]), factor(items[z_up ? 1 : 2])};
}

}  // namespace

MeshRecipe plain_mesh_recipe(std::filesystem::path file, Space space) {
  return {.file = std::move(file),
          .suffixes = space == Space::godot ? Suffixes::godot : Suffixes::none};
}

MeshRecipe read_mesh_recipe(const Field& field, std::string name,
                            std::vector<std::string_view> other_keys) {
  if (field.is_list()) field.fail("for several meshes write 'meshes: {NAME: FILE, NAME: FILE}'");
  MeshRecipe mesh =
      plain_mesh_recipe(read_path(field.is_map() ? field.require("file") : field), field.space());
  mesh.name = std::move(name);
  if (!field.is_map()) return mesh;
  other_keys.insert(other_keys.begin(), {"file", "unit", "axes", "scale", "at", "layer", "layers",
                                         "only", "leave_out", "suffixes"});
  field.allow_keys(other_keys);
  if (const auto suffixes = field.find("suffixes")) mesh.suffixes = suffixes->choice<Suffixes>();
  if (const auto unit = field.find("unit")) mesh.unit = unit->choice<MeshUnit>();
  if (const auto axes = field.find("axes")) mesh.axes = read_file_axes(*axes);
  if (const auto scale = field.find("scale")) mesh.scale = read_mesh_scale(*scale);
  if (const auto turn = field.find("turn")) mesh.turn = turn->turn();
  if (const auto at = field.find("at")) mesh.at = at->position();
  if (const auto layer = field.find("layer")) mesh.layer = layer->name();
  if (const auto layers = field.find("layers")) {
    for (const Field& layer : layers->named_entries(most_patterns)) {
      mesh.layers.emplace(layer.key(), read_selection(layer));
    }
  }
  if (const auto only = field.find("only")) {
    mesh.only = read_selection(*only);
    if (mesh.only.empty()) only->fail("an empty list would leave nothing of the mesh");
  }
  if (const auto leave_out = field.find("leave_out")) mesh.leave_out = read_selection(*leave_out);
  return mesh;
}

std::string patterns_yaml(std::span<const NamePattern> patterns) {
  if (!patterns.front().kind) return yaml_scalar(patterns.front().text);
  std::vector<std::string> entries;
  for (const auto& [kind, text] : patterns) {
    entries.push_back(fmt::format("{}: {}", word(*kind), yaml_scalar(text)));
  }
  return '{' + join_words(entries) + '}';
}

}  // namespace sightline::inline level
