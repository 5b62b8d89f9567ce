#include "runtime/navigation/path_finder.hpp"

#include <algorithm>

namespace sightline::inline navigation {

// A path that is best among some of the obstacles, and meets no other, is best among them all.
std::optional<Millimetres> PathFinder::length(const Navmesh& navmesh, const PathRequest& request) {
  map_.reset(navmesh, request);
  first_of_last_met_ = 0;
  for (;;) {
    const std::optional<Millimetres> found = search(navmesh, request);
    if (!found) return found;
    first_of_last_met_ = map_.heeded_count();
    for (std::size_t i = 1; i < stops_.size(); ++i)
      map_.heed_those_met(stops_[i - 1].location, stops_[i]);
    if (map_.heeded_count() > first_of_last_met_) continue;
    list_passed();
    return found;
  }
}

std::optional<Millimetres> PathFinder::search(const Navmesh& navmesh, const PathRequest& request) {
  // No link is shorter than a straight line.
  if (map_.heeded_count() > 0 ||
      (!navmesh.links().empty() && !navmesh.line_is_clear(request.from, request.to, scratch_))) {
    return search_among_obstacles(navmesh, request, map_, search_scratch_, stops_);
  }
  bends_.assign(1, request.from);
  const auto found = navmesh.path_bends(request.from, request.to, request.limit, scratch_, bends_);
  bends_.push_back(request.to);
  stops_.clear();
  for (const NavLocation& bend : bends_) stops_.push_back({bend});
  return found;
}

void PathFinder::list_passed() {
  passed_.clear();
  for (std::size_t index = 0; index < map_.heeded_count(); ++index) {
    const ObstacleMap::Placed& placed = map_.heeded(index);
    if (map_.holds(placed, stops_.front().location)) passed_.push_back(placed.index);
    for (std::size_t i = 1; i < stops_.size(); ++i) {
      if (map_.enters(placed, stops_[i - 1].location, stops_[i])) passed_.push_back(placed.index);
    }
  }
  std::sort(passed_.begin(), passed_.end());
}

std::vector<std::uint32_t> PathFinder::met() const {
  std::vector<std::uint32_t> indices(map_.heeded_count());
  for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = map_.heeded(i).index;
  std::sort(indices.begin(), indices.end());
  return indices;
}

bool PathFinder::find(const Navmesh& navmesh, const PathRequest& request, NavPath& path) {
  path.points.clear();
  path.links.clear();
  const std::optional<Millimetres> found = length(navmesh, request);
  if (!found) return false;
  path.length = *found;
  path.points.push_back(request.from.at);
  for (std::size_t i = 1; i < stops_.size(); ++i) {
    const PathStop& stop = stops_[i];
    if (stop.link == no_index) {
      navmesh.add_segment(stops_[i - 1].location, stop.location, scratch_, path.points);
    } else {
      path.links.push_back({stop.link, static_cast<std::uint32_t>(path.points.size() - 1)});
      path.points.push_back(stop.location.at);
    }
  }
  return true;
}

std::vector<std::uint32_t> PathFinder::obstacles_in_the_way(const Navmesh& navmesh,
                                                            const PathRequest& request) {
  if (length(navmesh, request)) return {};
  // The last path that was found met only these.
  std::vector<const Obstacle*> suspects;
  for (std::size_t i = first_of_last_met_; i < map_.heeded_count(); ++i)
    suspects.push_back(map_.heeded(i).obstacle);
  std::vector<const Obstacle*> staying;
  for (const Obstacle* obstacle : request.obstacles) {
    if (std::count(suspects.begin(), suspects.end(), obstacle) == 0) staying.push_back(obstacle);
  }
  std::vector<std::uint32_t> objects;
  PathRequest trial = request;
  for (const Obstacle* suspect : suspects) {
    staying.push_back(suspect);
    trial.obstacles = staying;
    if (length(navmesh, trial)) continue;
    staying.pop_back();
    objects.push_back(suspect->object);
  }
  std::sort(objects.begin(), objects.end());
  return objects;
}

}  // namespace sightline::inline navigation
