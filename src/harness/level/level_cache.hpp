// Loads policy files, and loads and bakes levels, once for all the scenarios that share one.
#pragma once

#include <atomic>

#include "harness/level/bake/fit.hpp"
#include "harness/level/bake/stamp.hpp"
#include "harness/level/level_reader.hpp"
#include "harness/platform/shared_results.hpp"
#include "runtime/policy/policy.hpp"
#include "runtime/senses/scene_query.hpp"

namespace sightline::inline level {

// Threads may share one.
class LevelCache {
 public:
  // The collision mesh's last objects are the recipe's boxes.
  Level load(const LevelSource& source, Workers& workers);

  // Of a level that `load` gave: those that it states, and as doors that never open, the small
  // boxes that its stored navmesh lacks.
  std::vector<Door> doors(const LevelSource& source, const Level& level, Workers& workers);

  Mesh assemble(const LevelSource& source, bool with_doors);

  // The triangles that a bake reads: no sheet, and no door, since a navmesh does not change.
  Mesh walkable_mesh(const LevelSource& source);

  std::shared_ptr<const MeshFile> mesh_file(const MeshRecipe& recipe);

  // The navmesh's MSET file, stored or baked; empty if the level has no navmesh.
  std::shared_ptr<const std::string> navmesh_file(const LevelSource& source);

  // The bytes of the recipe's `kept_bake`; null unless they are this level's bake.
  std::shared_ptr<const std::string> kept_bake(const LevelSource& source);

  std::shared_ptr<const Policy> policy(const std::filesystem::path& path);

  // A line for each mesh so far of which only the colliders, or what is drawn, were taken.
  std::string notes() const;

  int files_read() const { return files_read_; }
  int bakes() const { return bakes_; }

 private:
  void add_mesh(Mesh& mesh, const MeshRecipe& recipe, bool with_doors);
  std::shared_ptr<const Fit> fit(const LevelSource& source, const Level& level, Workers& workers);
  std::shared_ptr<const Navmesh> kept_navmesh(const std::string& bytes);
  std::shared_ptr<const Navmesh> navmesh(const LevelSource& source, Workers& workers);
  std::shared_ptr<const std::string> navmesh_file(const LevelSource& source, Workers& workers);

  SharedResults<std::filesystem::path, Policy> policies_;
  SharedResults<std::pair<std::filesystem::path, Suffixes>, MeshFile> meshes_;
  SharedResults<LevelRecipe, Collision> collisions_;
  SharedResults<LevelRecipe, Navmesh> navmeshes_;
  SharedResults<LevelRecipe, std::string> navmesh_files_;
  SharedResults<std::string, Navmesh> kept_navmeshes_;  // By their bytes, which goldens share.
  SharedResults<LevelRecipe, BakeStamp> stamps_;
  SharedResults<LevelRecipe, Fit> fits_;
  mutable std::mutex noting_;
  std::set<std::string> notes_;
  std::atomic<int> files_read_ = 0;
  std::atomic<int> bakes_ = 0;
};

}  // namespace sightline::inline level
