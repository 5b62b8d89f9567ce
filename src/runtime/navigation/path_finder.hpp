// Paths that go round shut doors and take off-mesh links.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/navigation/obstacle_search.hpp"

namespace sightline::inline navigation {

// Working memory, one for each thread. It may serve any navmesh, and changes no answer.
class PathFinder {
 public:
  // Nothing if there is no path within the request's limit.
  std::optional<Millimetres> length(const Navmesh& navmesh, const PathRequest& request);
  // False, and no points, if there is none.
  bool find(const Navmesh& navmesh, const PathRequest& request, NavPath& path);

  // Of the last path that was found: an obstacle's index each time that it is entered; sorted.
  const std::vector<std::uint32_t>& passed() const { return passed_; }
  // Of the last request: the index of each obstacle that lay on a path which was tried; sorted.
  std::vector<std::uint32_t> met() const;
  // Of the last path, from its start to its end.
  const std::vector<PathStop>& stops() const { return stops_; }

  // The `object`s of obstacles without which there would be a path, and of which none can stay.
  // Empty if there is a path, or would be none anyway.
  std::vector<std::uint32_t> obstacles_in_the_way(const Navmesh& navmesh,
                                                  const PathRequest& request);

 private:
  std::optional<Millimetres> search(const Navmesh& navmesh, const PathRequest& request);
  void list_passed();

  ObstacleMap map_;
  std::size_t first_of_last_met_ = 0;  // Among the map's heeded obstacles.
  ObstacleSearchScratch search_scratch_;
  NavScratch scratch_;
  std::vector<NavLocation> bends_;
  std::vector<PathStop> stops_;
  std::vector<std::uint32_t> passed_;
};

}  // namespace sightline::inline navigation
