// The doors that muffle for one listener: objects that are there, and volumes of the kind `door`.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/senses/scene_query.hpp"

namespace sightline::inline senses {

// Reusing one spares allocations.
class MufflingDoors {
 public:
  // What it gives is valid until the scene changes.
  void gather(const SceneQuery& scene_query, const std::vector<std::string>& ignores);

  std::span<const Obstacle* const> obstacles() const { return obstacles_; }
  std::string_view name(std::uint32_t door) const { return names_[door]; }

 private:
  std::vector<const Obstacle*> obstacles_;
  std::vector<std::string_view> names_;
  std::vector<Obstacle> of_volumes_;  // In step with the scene's, and never shortened.
};

}  // namespace sightline::inline senses
