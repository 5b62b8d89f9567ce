#include "harness/level/navmesh_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/level/bake/keys.hpp"
#include "harness/level/bake/stamp.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/shell_word.hpp"
#include "loader/navmesh/mset.hpp"
#include "loader/navmesh/tile_bytes.hpp"
#include "loader/navmesh/tile_set.hpp"
#include "runtime/core/error.hpp"

namespace sightline::inline level {
namespace {

namespace fs = std::filesystem;

using TileFiles = std::map<fs::path, std::string>;

// In the order of their places, so that the files' names decide nothing.
std::string join_tile_files(const TileFiles& files) {
  std::map<std::array<std::int32_t, 3>, TileFiles::const_iterator> by_place;
  for (auto file = files.begin(); file != files.end(); ++file) {
    const std::string_view tile = file->second;
    const std::string name = path_text(file->first);
    check_lone_tile(tile, name);
    const auto place = [&](TileField field) {
      return static_cast<std::int32_t>(number_at(tile, field));
    };
    const auto [other, is_new] =
        by_place.try_emplace({place(tile_row), place(tile_column), place(tile_layer)}, file);
    if (!is_new) {
      throw InputError(
          {name},
          fmt::format(
              "this tile is in the same place as {}; a folder holds the tiles of one navmesh",
              path_text(other->second->first.filename())));
    }
  }
  std::vector<std::string_view> tiles;
  tiles.reserve(by_place.size());
  for (const auto& [place, file] : by_place) tiles.emplace_back(file->second);
  return write_mset(grid_of_tile(tiles.front()), tiles);
}

TileFiles read_tile_folder(const fs::path& folder) {
  TileFiles files;
  std::set<fs::path> endings;
  std::vector<fs::path> others;
  std::uintmax_t total = 0;
  for (const fs::path& file : files_in_navmesh_folder(folder)) {
    const std::string bytes = read_file(file, max_level_file_size);
    total += bytes.size();
    if (total > max_level_file_size)
      throw InputError({path_text(folder)}, "the folder holds more than 1024 MiB");
    if (const auto tile = lone_tile(bytes)) {
      files.emplace(file, *tile);
      endings.insert(file.extension());
    } else {
      others.push_back(file);
    }
  }
  if (files.empty())
    throw InputError({path_text(folder)}, "no file in this folder is a Detour tile");
  // To skip a damaged tile would leave a hole.
  for (const fs::path& file : others) {
    if (!endings.contains(file.extension())) continue;
    throw InputError(
        {path_text(file)},
        "this is named like the tiles beside it, but is no Detour tile; mend it, or move it out");
  }
  return files;
}

// Those that give a bake the agent and the cells of this one.
std::string flags_like(std::string_view mset) {
  const BakeSettings usual;
  const BakeSettings stated = settings_of_mset(mset);
  std::string flags;
  visit_keys(stated, [&](const Key& key, const auto& value) {
    visit_keys(usual, [&](const Key& other, const auto& usual_value) {
      if (other.name != key.name || usual_value.count == value.count) return;
      flags += ' ' + bake_flag(key) + ' ' + number_text(value.count, measure_of(value));
    });
  });
  return flags;
}

}  // namespace

std::string load_navmesh_file(const fs::path& path) {
  std::error_code absent;
  if (fs::is_directory(path, absent)) return join_tile_files(read_tile_folder(path));
  std::string bytes = read_file(path, max_level_file_size);
  if (const auto tile = lone_tile(bytes)) return join_tile_files({{path, std::string(*tile)}});
  return bytes;
}

std::vector<fs::path> files_in_navmesh_folder(const fs::path& path) {
  std::vector<fs::path> files;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(path, absent)) {
    if (!entry.is_directory(absent) && !entry.is_other(absent) &&
        !path_text(entry.path().filename()).starts_with('.'))
      files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

void refuse_navmesh(const LevelSource& source, std::string_view mset, const Misfit& misfit) {
  fs::path output = std::get<fs::path>(source.recipe.navmesh).lexically_normal();
  const std::string name = path_text(output);
  std::error_code absent;
  if (fs::is_directory(output, absent)) output = (output / "").parent_path().concat(".navmesh");
  const std::string command =
      fmt::format("`sightline bake {} -o {}{}`", shell_word(source.navmesh_place.file),
                  shell_word(path_text(output)), flags_like(mset));
  throw InputError(
      source.navmesh_place,
      fmt::format("navmesh: {} no longer fits the level: at {} {}; {} {}. If the two differ on "
                  "purpose, add 'check_navmesh: false' to 'level'",
                  name, point_text(misfit.at, source.space), misfit.what,
                  read_stamp(mset) ? "bake it anew with"
                                   : "export it from the game again, or bake it anew with",
                  command));
}

}  // namespace sightline::inline level
