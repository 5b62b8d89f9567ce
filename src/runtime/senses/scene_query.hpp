// What the senses ask of the level: rays, volumes and the navmesh.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "runtime/geometry/collision.hpp"
#include "runtime/navigation/navmesh.hpp"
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

  explicit SceneQuery(Level level);

  const Level& level() const { return level_; }
  void set_ray_callback(RayCallback callback) { level_.ray_is_blocked = std::move(callback); }

  LayerFilter filter_ignoring(const std::vector<std::string>& layers);
  // Empty while everything blocks, which spares the line test from looking objects up.
  PassableObjects passable(LayerFilter filter) const {
    return filters_[filter].passable_count == 0 ? PassableObjects() : filters_[filter].passable;
  }

  std::size_t object_count() const { return filters_[every_layer].passable.size(); }
  bool is_present(std::uint32_t object) const {
    return filters_[every_layer].passable[object] == 0;
  }
  void set_present(std::uint32_t object, bool present);

  VolumeSet& volume_set() { return volumes_; }
  const VolumeSet& volume_set() const { return volumes_; }
  const std::vector<Volume>& volumes() const { return volumes_.all(); }
  std::span<const Volume> volumes(VolumeKind kind) const { return volumes_.of_kind(kind); }

  bool blocked(Point from, Point to, LayerFilter filter) const;
  // The same verdict. A cache serves one filter.
  LineVerdict probe(Point from, Point to, LayerFilter filter, LineCache& cache) const;

 private:
  struct Filter {
    std::vector<std::string> ignores;
    std::vector<std::uint8_t> passable;
    std::int64_t passable_count = 0;

    void set_passable(std::uint32_t object, bool is_passable);
  };

  bool ignores(const Filter& filter, std::uint32_t object) const;

  Level level_;
  std::vector<Filter> filters_;
  VolumeSet volumes_;
};

}  // namespace sightline::inline senses
