#include "harness/level/level_cache.hpp"

#include "harness/level/bake/bake.hpp"
#include "harness/level/link_reader.hpp"
#include "harness/level/meshes/mesh_placement.hpp"
#include "harness/level/meshes/mesh_selection.hpp"
#include "harness/level/navmesh_file.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/yaml_file.hpp"
#include "loader/navmesh/mset.hpp"
#include "loader/policy/policy_reader.hpp"
#include "runtime/geometry/object_pose.hpp"

namespace sightline::inline level {
namespace {

namespace fs = std::filesystem;

// One name for a file, however scenarios spell the way to it.
fs::path identity(const fs::path& path) {
  std::error_code error;
  const fs::path resolved = fs::canonical(path, error);
  return error ? path : resolved;
}

std::vector<MeshRecipe> identities(std::vector<MeshRecipe> meshes) {
  for (MeshRecipe& mesh : meshes) mesh.file = identity(mesh.file);
  return meshes;
}

// Only what decides the navmesh.
LevelRecipe navmesh_key(LevelRecipe recipe) {
  if (const auto* path = std::get_if<fs::path>(&recipe.navmesh))
    return {.navmesh = identity(*path)};
  recipe.meshes = identities(std::move(recipe.meshes));
  std::erase_if(recipe.boxes, [](const Box& box) { return box.is_door; });
  recipe.sheets.clear();
  recipe.links.clear();
  recipe.stored_links = true;
  recipe.kept_bake.clear();
  return recipe;
}

void add_turned_box(Mesh& mesh, const Box& box) {
  add_box(mesh, {box.name, box.layer}, box.min, box.max);
  if (box.turn.count == 0) return;
  const ObjectTransform transform({box.hinge, {}, box.turn});
  for (Point& corner : std::span(mesh.vertices).last(8)) corner = transform.to_world(corner);
}

void add_sheet(Mesh& mesh, const Sheet& sheet) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  const auto object = static_cast<std::uint32_t>(mesh.objects.size());
  mesh.objects.push_back({sheet.name, sheet.layer});
  mesh.vertices.insert(mesh.vertices.end(), sheet.corners.begin(), sheet.corners.end());
  for (std::uint32_t next = first + 2; next < mesh.vertices.size(); ++next) {
    mesh.faces.push_back({{first, next - 1, next}, object});
  }
}

}  // namespace

Level LevelCache::load(const LevelSource& source, Workers& workers) {
  const LevelRecipe& recipe = source.recipe;
  Level level;
  if (!recipe.meshes.empty() || !recipe.boxes.empty() || !recipe.sheets.empty()) {
    const auto build = [&] { return std::make_shared<Collision>(assemble(source, true), workers); };
    // A few boxes are built at once, and would only push larger levels out.
    const bool is_small = recipe.meshes.empty() && recipe.boxes.size() < 100;
    level.collision =
        is_small
            ? build()
            : collisions_.get({identities(recipe.meshes), recipe.boxes, {}, recipe.sheets}, build);
  }
  if (!std::holds_alternative<std::monostate>(recipe.navmesh)) {
    level.navmesh =
        blaming(source.navmesh_place, "navmesh", [&] { return navmesh(source, workers); });
    fit(source, level, workers);
    if (!recipe.links.empty() || !recipe.stored_links)
      level.navmesh = std::make_shared<Navmesh>(linked_navmesh(*level.navmesh, source));
  }
  return level;
}

std::shared_ptr<const Policy> LevelCache::policy(const fs::path& path) {
  return policies_.get(identity(path), [&] {
    return std::make_shared<Policy>(read_policy(Field(*load_yaml(path))));
  });
}

Mesh LevelCache::walkable_mesh(const LevelSource& source) {
  return assemble(source, false);
}

std::shared_ptr<const MeshFile> LevelCache::mesh_file(const MeshRecipe& recipe) {
  return meshes_.get({identity(recipe.file), recipe.suffixes}, [&] {
    ++files_read_;
    return std::make_shared<MeshFile>(load_mesh_file(recipe.file, recipe.suffixes));
  });
}

std::string LevelCache::notes() const {
  const std::lock_guard lock(noting_);
  std::string text;
  for (const std::string& note : notes_) text += "note: " + note + '\n';
  return text;
}

void LevelCache::add_mesh(Mesh& mesh, const MeshRecipe& recipe, bool with_doors) {
  const std::shared_ptr<const MeshFile> file = mesh_file(recipe);
  add_placed(mesh, *file, recipe, with_doors);
  const std::string choice = describe_choice(*file, recipe);
  const std::lock_guard lock(noting_);
  if (!choice.empty()) notes_.insert(path_text(recipe.file.filename()) + ": " + choice);
}

Mesh LevelCache::assemble(const LevelSource& source, bool with_doors) {
  Mesh mesh;
  for (std::size_t index = 0; index < source.recipe.meshes.size(); ++index) {
    const MeshRecipe& recipe = source.recipe.meshes[index];
    blaming(source.mesh_places.empty() ? Place{} : source.mesh_places[index],
            recipe.name.empty() ? "mesh" : recipe.name,
            [&] { add_mesh(mesh, recipe, with_doors); });
  }
  for (const Sheet& sheet : source.recipe.sheets) {
    if (with_doors) add_sheet(mesh, sheet);
  }
  for (const Box& box : source.recipe.boxes) {
    if (with_doors || !box.is_door) add_turned_box(mesh, box);
  }
  return mesh;
}

std::vector<Door> LevelCache::doors(const LevelSource& source, const Level& level,
                                    Workers& workers) {
  if (!level.collision) return {};
  const Mesh& mesh = level.collision->mesh();
  std::vector<Door> doors = doors_of(source, mesh);
  const std::shared_ptr<const Fit> found = fit(source, level, workers);
  auto object = static_cast<std::uint32_t>(mesh.objects.size() - source.recipe.boxes.size());
  for (; object < mesh.objects.size(); ++object) {
    if (found->props.contains(mesh.objects[object].name))
      doors.insert(std::ranges::upper_bound(doors, object, {}, &Door::object), {object, {always}});
  }
  return doors;
}

// Refuses a navmesh that does not fit.
std::shared_ptr<const Fit> LevelCache::fit(const LevelSource& source, const Level& level,
                                           Workers& workers) {
  const auto* path = std::get_if<fs::path>(&source.recipe.navmesh);
  if (path == nullptr || !level.collision || !source.recipe.checks_navmesh)
    return std::make_shared<Fit>();
  LevelRecipe key = source.recipe;
  key.kept_bake.clear();
  const auto mset = navmesh_file(source, workers);
  auto found = fits_.get(key, [&] {
    const auto boxes = std::ranges::count(source.recipe.boxes, false, &Box::is_door);
    return std::make_shared<Fit>(
        find_fit(*level.navmesh, *mset, walkable_mesh(source), boxes, *level.collision, workers));
  });
  if (found->misfit) refuse_navmesh(source, *mset, *found->misfit);
  return found;
}

std::shared_ptr<const std::string> LevelCache::kept_bake(const LevelSource& source) {
  const auto* settings = std::get_if<BakeSettings>(&source.recipe.navmesh);
  std::error_code absent;
  if (settings == nullptr || !fs::is_regular_file(source.recipe.kept_bake, absent)) return nullptr;
  const auto stamp = stamps_.get(navmesh_key(source.recipe), [&] {
    return std::make_shared<BakeStamp>(bake_stamp(walkable_mesh(source), *settings));
  });
  try {
    const auto bytes = std::make_shared<std::string>(
        read_file(source.recipe.kept_bake, max_level_file_size, ReadAs::old_output));
    kept_navmesh(*bytes);
    return read_stamp(*bytes) == *stamp ? bytes : nullptr;
  } catch (const InputError&) {
    return nullptr;  // `test` tells of it, and --update replaces it.
  }
}

std::shared_ptr<const Navmesh> LevelCache::kept_navmesh(const std::string& bytes) {
  return kept_navmeshes_.get(bytes,
                             [&] { return std::make_shared<Navmesh>(read_mset(bytes, "")); });
}

std::shared_ptr<const Navmesh> LevelCache::navmesh(const LevelSource& source, Workers& workers) {
  if (const auto bytes = kept_bake(source)) return kept_navmesh(*bytes);
  return navmeshes_.get(navmesh_key(source.recipe), [&] {
    const auto* path = std::get_if<fs::path>(&source.recipe.navmesh);
    return std::make_shared<Navmesh>(
        read_mset(*navmesh_file(source, workers), path ? path_text(*path) : "the baked navmesh"));
  });
}

std::shared_ptr<const std::string> LevelCache::navmesh_file(const LevelSource& source) {
  Workers alone;
  return navmesh_file(source, alone);
}

std::shared_ptr<const std::string> LevelCache::navmesh_file(const LevelSource& source,
                                                            Workers& workers) {
  const auto& origin = source.recipe.navmesh;
  if (std::holds_alternative<std::monostate>(origin)) return std::make_shared<std::string>();
  if (auto bytes = kept_bake(source)) return bytes;
  return navmesh_files_.get(navmesh_key(source.recipe), [&] {
    if (const auto* path = std::get_if<fs::path>(&origin)) {
      ++files_read_;
      return std::make_shared<std::string>(load_navmesh_file(*path));
    }
    ++bakes_;
    return std::make_shared<std::string>(
        bake_navmesh(walkable_mesh(source), std::get<BakeSettings>(origin), workers));
  });
}

}  // namespace sightline::inline level
