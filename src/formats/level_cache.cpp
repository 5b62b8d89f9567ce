#include "formats/level_cache.hpp"

#include "bake/bake.hpp"
#include "formats/files.hpp"
#include "formats/mset.hpp"
#include "formats/obj.hpp"

namespace sightline {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_level_file_size = 1024 * mebibyte;

// One name for a file, however scenarios spell the way to it.
fs::path identity(const fs::path& path) {
  std::error_code error;
  const fs::path resolved = fs::canonical(path, error);
  return error ? path : resolved;
}

}  // namespace

Level LevelCache::load(const LevelSource& source, Workers& workers) {
  const LevelRecipe& recipe = source.recipe;
  Level level;
  if (!recipe.mesh.empty() || !recipe.boxes.empty()) {
    const auto build = [&] { return std::make_shared<Collision>(assemble(source, true), workers); };
    // A few boxes are built at once, and would only push larger levels out.
    const bool is_small = recipe.mesh.empty() && recipe.boxes.size() < 100;
    level.collision =
        is_small ? build() : collisions_.get({identity(recipe.mesh), recipe.boxes}, build);
  }
  if (!std::holds_alternative<std::monostate>(recipe.navmesh)) {
    level.navmesh = blaming(source.navmesh_place, "navmesh", [&] { return navmesh(source); });
  }
  return level;
}

Mesh LevelCache::walkable_mesh(const LevelSource& source) {
  return assemble(source, false);
}

Mesh LevelCache::assemble(const LevelSource& source, bool with_doors) {
  Mesh mesh;
  if (const fs::path& path = source.recipe.mesh; !path.empty()) {
    mesh = *blaming(source.mesh_place, "mesh", [&] {
      return meshes_.get(identity(path), [&] {
        ++files_read_;
        return std::make_shared<Mesh>(
            read_obj(read_file(path, max_level_file_size), path_text(path)));
      });
    });
  }
  for (const Box& box : source.recipe.boxes) {
    if (with_doors || !box.is_door) add_box(mesh, {box.name, box.layer}, box.min, box.max);
  }
  return mesh;
}

std::shared_ptr<const Navmesh> LevelCache::navmesh(const LevelSource& source) {
  if (const auto* path = std::get_if<fs::path>(&source.recipe.navmesh)) {
    return navmeshes_.get({.navmesh = identity(*path)}, [&] {
      ++files_read_;
      return std::make_shared<Navmesh>(
          read_mset(read_file(*path, max_level_file_size), path_text(*path)));
    });
  }
  LevelRecipe key = source.recipe;
  key.mesh = identity(key.mesh);
  std::erase_if(key.boxes, [](const Box& box) { return box.is_door; });
  return navmeshes_.get(key, [&] {
    ++bakes_;
    const std::string tiles =
        bake_navmesh(walkable_mesh(source), std::get<BakeSettings>(key.navmesh));
    return std::make_shared<Navmesh>(read_mset(tiles, "the baked navmesh"));
  });
}

}  // namespace sightline
