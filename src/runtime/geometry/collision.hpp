// Exact line of sight over triangles.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "runtime/core/aabb.hpp"
#include "runtime/core/workers.hpp"
#include "runtime/geometry/mesh.hpp"

namespace sightline::inline geometry {

struct Bvh;

// One byte for each object of the mesh, not 0 where lines pass through it. Empty: all block.
using PassableObjects = std::span<const std::uint8_t>;

// Where the last probe of a nearby line found its answer. It saves time and changes no verdict.
struct ProbeHint {
  std::uint32_t leaf = UINT32_MAX;
  std::uint32_t occluder = UINT32_MAX;
};

struct LineProbe {
  bool blocked = false;
  // The verdict stands for every line whose two ends each lie less than this from the probed ones.
  Micrometres slack;
};

struct LineHit {
  std::uint32_t object = 0;
  Point at;
};

// Immutable once built, so threads and simulations may share one. Queries allocate nothing.
class Collision {
 public:
  Collision(Mesh mesh, Workers& workers);
  ~Collision();

  const Mesh& mesh() const { return mesh_; }
  const Aabb& bounds(std::uint32_t object) const { return bounds_[object]; }

  bool blocked(Point from, Point to, PassableObjects passable = {}) const;

  // The same verdict as blocked, and how far it holds.
  LineProbe probe(Point from, Point to, PassableObjects passable, ProbeHint& hint) const;
  // Asks for the memory that such a probe will read first.
  void prefetch(ProbeHint hint) const;

  // The blocker nearest to `from`, for explanations; on a tie, the object with the least name.
  std::optional<LineHit> first_hit(Point from, Point to, PassableObjects passable = {}) const;

  // As if the mesh had no other object.
  LineProbe probe_object(std::uint32_t object, Point from, Point to) const;
  std::optional<LineHit> first_hit_on(std::uint32_t object, Point from, Point to) const;

 private:
  Mesh mesh_;
  std::vector<Aabb> bounds_;
  std::unique_ptr<const Bvh> bvh_;
};

}  // namespace sightline::inline geometry
