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
#include "runtime/senses/volume.hpp"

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

  // Replaces them all.
  void set_volumes(std::span<const Volume> volumes);
  // By kind, then by factor.
  const std::vector<Volume>& volumes() const { return volumes_; }
  std::span<const Volume> volumes(VolumeKind kind) const;
  // Whether there is smoke or somewhere to hide.
  bool conceals() const { return conceals_; }
  // The light on an actor that stands there, whose own is `otherwise`.
  Billionths light_at(Point feet, Billionths otherwise) const;

  bool blocked(Point from, Point to, LayerFilter filter) const;
  LineProbe probe(Point from, Point to, LayerFilter filter, ProbeHint& hint) const;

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
  std::vector<Volume> volumes_;
  bool conceals_ = false;
};

}  // namespace sightline::inline senses
