#include "runtime/geometry/collision.hpp"

#include <utility>

#include "runtime/core/speed_hints.hpp"
#include "runtime/geometry/crossing.hpp"
#include "runtime/geometry/traversal.hpp"

namespace sightline::inline geometry {
namespace {

class NearestBlocker final : public FaceVisitor {
 public:
  explicit NearestBlocker(const LineQuery& query) : query_(query) {}

  void visit(const Face& face) override {
    const Crossing crossing = crossing_of(triangle_of(query_.mesh, face), query_.from, query_.to);
    const auto order = nearest_ ? compare(crossing, *nearest_) : std::strong_ordering::less;
    if (std::is_lt(order) || (std::is_eq(order) && rank(face.object) < rank(object_))) {
      nearest_ = crossing;
      object_ = face.object;
    }
  }

  std::optional<LineHit> hit() const {
    if (!nearest_) return std::nullopt;
    return LineHit{object_, point_at(*nearest_, query_.from, query_.to)};
  }

 private:
  std::pair<std::string_view, std::uint32_t> rank(std::uint32_t object) const {
    return {query_.mesh.objects[object].name, object};
  }

  const LineQuery& query_;
  std::optional<Crossing> nearest_;
  std::uint32_t object_ = 0;
};

std::optional<LineHit> nearest_hit(const LineQuery& query) {
  NearestBlocker nearest(query);
  find_every_blocker(query, nearest);
  return nearest.hit();
}

std::vector<Aabb> bounds_of_objects(const Mesh& mesh) {
  std::vector<Aabb> bounds(mesh.objects.size());
  for (const Face& face : mesh.faces) {
    bounds[face.object] = {mesh.vertices[face.corners[0]], mesh.vertices[face.corners[0]]};
  }
  for (const Face& face : mesh.faces) {
    for (const Point corner : triangle_of(mesh, face)) bounds[face.object].include(corner);
  }
  return bounds;
}

}  // namespace

Collision::Collision(Mesh mesh, Workers& workers)
    : mesh_(std::move(mesh)),
      bounds_(bounds_of_objects(mesh_)),
      bvh_(std::make_unique<Bvh>(build_bvh(mesh_, workers))) {}

Collision::~Collision() = default;

bool Collision::blocked(Point from, Point to, PassableObjects passable) const {
  return find_any_blocker({mesh_, *bvh_, from, to, passable});
}

LineProbe Collision::probe(Point from, Point to, PassableObjects passable, ProbeHint& hint) const {
  // A line that one wall blocks mostly stays behind that wall.
  if (hint.occluder < bvh_->occluders.size()) {
    constexpr double worth_keeping = 20'000;
    const Occluder& last = bvh_->occluders[hint.occluder];
    const double slack = last.slack(from - bvh_->origin, to - bvh_->origin);
    if (slack > worth_keeping && (passable.empty() || passable[last.object] == 0)) {
      return {true, {static_cast<std::int64_t>(slack)}};
    }
  }
  return find_slack({mesh_, *bvh_, from, to, passable}, hint);
}

void Collision::prefetch(ProbeHint hint) const {
  if (hint.occluder < bvh_->occluders.size()) {
    prefetch_start(&bvh_->occluders[hint.occluder]);
  } else if (hint.leaf < bvh_->sources.size()) {
    core::prefetch(std::span<const Bvh::Leaf>(&bvh_->leaves[hint.leaf], 1));
    core::prefetch(std::span<const Bvh::Source>(bvh_->sources[hint.leaf]));
  }
}

std::optional<LineHit> Collision::first_hit(Point from, Point to, PassableObjects passable) const {
  return nearest_hit({mesh_, *bvh_, from, to, passable});
}

LineProbe Collision::probe_object(std::uint32_t object, Point from, Point to) const {
  ProbeHint hint;
  return find_slack({mesh_, *bvh_, from, to, {}, object}, hint);
}

std::optional<LineHit> Collision::first_hit_on(std::uint32_t object, Point from, Point to) const {
  return nearest_hit({mesh_, *bvh_, from, to, {}, object});
}

}  // namespace sightline::inline geometry
