#include "geometry/collision.hpp"

#include <utility>

#include "geometry/crossing.hpp"

namespace sightline {

struct Collision::Index {};

Collision::Collision(Mesh mesh, Workers&) : mesh_(std::move(mesh)) {}
Collision::~Collision() = default;

bool Collision::blocked(Point from, Point to, PassableObjects passable) const {
  return first_hit(from, to, passable).has_value();
}

LineProbe Collision::probe(Point from, Point to, PassableObjects passable, ProbeHint&) const {
  return {blocked(from, to, passable), {}};
}

std::optional<LineHit> Collision::first_hit(Point from, Point to, PassableObjects passable) const {
  std::optional<Crossing> nearest;
  std::uint32_t object = 0;
  for (const Face& face : mesh_.faces) {
    if (!passable.empty() && passable[face.object] != 0) continue;
    const Triangle triangle = triangle_of(mesh_, face);
    if (!blocks(triangle, from, to)) continue;
    const Crossing crossing = crossing_of(triangle, from, to);
    const auto order = nearest ? compare(crossing, *nearest) : std::strong_ordering::less;
    if (order < 0 || (order == 0 && mesh_.objects[face.object].name < mesh_.objects[object].name)) {
      nearest = crossing;
      object = face.object;
    }
  }
  if (!nearest) return std::nullopt;
  return LineHit{object, point_at(*nearest, from, to)};
}

}  // namespace sightline
