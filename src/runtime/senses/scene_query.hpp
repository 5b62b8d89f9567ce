// What the senses ask of the level: rays, volumes and the navmesh.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "runtime/geometry/moved_objects.hpp"
#include "runtime/navigation/navmesh.hpp"
#include "runtime/senses/door_set.hpp"
#include "runtime/senses/line_cache.hpp"
#include "runtime/senses/slack.hpp"
#include "runtime/senses/volume_set.hpp"

namespace sightline::inline senses {

// A game's own test of whether anything outside the ignored layers blocks a line.
using RayCallback = std::function<bool(Point from, Point to, std::span<const std::string> ignores)>;

// Any part may be absent.
struct Level {
  std::shared_ptr<const Collision> collision;
  std::shared_ptr<const Navmesh> navmesh;
  RayCallback ray_is_blocked;
};

// Names one set of ignored layers.
using LayerFilter = std::uint32_t;

struct LineVerdict {
  bool blocked;
  double slack;  // A Slack's travel.
};

class SceneQuery {
 public:
  static constexpr LayerFilter every_layer = 0;
  static constexpr LayerFilter for_npc_steps = 1;  // Every layer, but no door that NPCs open.

  explicit SceneQuery(Level level);

  const Level& level() const { return level_; }
  void set_ray_callback(RayCallback callback) { level_.ray_is_blocked = std::move(callback); }

  LayerFilter filter_ignoring(const std::vector<std::string>& layers);
  // Empty while everything blocks, which spares the line test from looking objects up. It passes
  // over moved objects too, so ask `blocked` or `first_hit` and not the collision.
  PassableObjects passable(LayerFilter filter) const {
    return filters_[filter].passable_count == 0 ? PassableObjects() : filters_[filter].passable;
  }

  std::size_t object_count() const { return filters_[every_layer].passable.size(); }
  bool is_present(std::uint32_t object) const {
    return (filters_[every_layer].passable[object] & lets_lines_pass) == 0;
  }
  void set_present(std::uint32_t object, bool present);
  ObjectPose object_pose(std::uint32_t object) const;
  void set_object_pose(std::uint32_t object, const ObjectPose& pose);
  const Aabb& bounds(std::uint32_t object) const;  // As it is placed; wider while it moves.
  const MovedObjects& moved_objects() const { return moved_; }
  void index_moved_objects() { moved_.index(); }

  DoorSet& doors() { return doors_; }
  const DoorSet& doors() const { return doors_; }
  void set_door(const DoorState& door);
  // The doors that are there and that NPCs cannot open, as of the last tick.
  void list_npc_walls(std::vector<const Obstacle*>& walls) const;

  VolumeSet& volume_set() { return volumes_; }
  const VolumeSet& volume_set() const { return volumes_; }
  const std::vector<Volume>& volumes() const { return volumes_.all(); }
  std::span<const Volume> volumes(VolumeKind kind) const { return volumes_.of_kind(kind); }

  bool blocked(Point from, Point to, LayerFilter filter) const;
  // The same verdict. A cache serves one filter.
  LineVerdict probe(Point from, Point to, LayerFilter filter, LineCache& cache) const;
  // For explanations. A ray callback is not asked.
  std::optional<LineHit> first_hit(Point from, Point to, LayerFilter filter) const;

 private:
  struct Filter {
    std::vector<std::string> ignores;
    std::vector<std::uint8_t> passable;
    std::int64_t passable_count = 0;

    void set_bit(std::uint32_t object, std::uint8_t bit, bool is_set);
  };

  bool ignores(const Filter& filter, std::uint32_t object) const;

  Level level_;
  std::vector<Filter> filters_;
  MovedObjects moved_;
  DoorSet doors_;
  VolumeSet volumes_;
};

}  // namespace sightline::inline senses
