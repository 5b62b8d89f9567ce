// The best path among obstacles and over off-mesh links.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "runtime/navigation/obstacle_map.hpp"

namespace sightline::inline navigation {

// Working memory, which changes no answer.
class ObstacleSearchScratch {
  friend class ObstacleSearch;

  // One way to reach a node: a corner of the navmesh, the far end of a link or an obstacle's
  // corner. A node keeps each way that no other beats both in length and in what is left of a
  // sound.
  struct Label {
    std::uint32_t node = no_index;  // None at the start and at the goal.
    NavLocation location;
    std::int64_t walked = 0;
    Billionths left;
    std::uint32_t parent = no_index;
    std::uint32_t link_end = no_index;  // By which it entered a link.
    std::uint32_t next = no_index;      // Of the same node.
    bool is_beaten = false;
  };

  std::vector<Label> labels_;
  std::vector<std::uint32_t> first_labels_;  // By node.
  std::vector<NavLocation> targets_;         // The goal, then the obstacles' corners.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> targets_by_polygon_;
  NavScratch views_;
};

// Heeds what the map does. Fills `stops` from the start to the goal.
std::optional<Millimetres> search_among_obstacles(const Navmesh& navmesh,
                                                  const PathRequest& request, ObstacleMap& map,
                                                  ObstacleSearchScratch& scratch,
                                                  std::vector<PathStop>& stops);

}  // namespace sightline::inline navigation
