// Stores levels object by object, so that two which differ by a box share their mesh.
#pragma once

#include <memory>
#include <optional>

#include "harness/commands/report/recording/chunks.hpp"
#include "runtime/senses/scene_query.hpp"

namespace sightline::inline cmd_report {

class LevelChunks {
 public:
  explicit LevelChunks(Chunks& chunks) : chunks_(chunks) {}

  // Each returns the index of a chunk. Of a huge mesh, a notice says what is left out.
  std::size_t mesh(const Level& level, std::vector<std::string>& notices);
  std::size_t navmesh(const Level& level);

 private:
  std::optional<std::size_t>& index_of(const std::shared_ptr<const void>& part);

  Chunks& chunks_;
  // Weak, or every level of a suite would stay in memory.
  std::map<std::weak_ptr<const void>, std::optional<std::size_t>, std::owner_less<>> known_;
};

}  // namespace sightline::inline cmd_report
