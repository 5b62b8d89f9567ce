// Distances, rays and volumes.
#include <algorithm>
#include <array>

#include "harness/reference/reference.hpp"
#include "harness/reference/rounding.hpp"
#include "runtime/geometry/collision.hpp"

namespace sightline::inline reference {
namespace {

Point least_of(Point a, Point b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

Point greatest_of(Point a, Point b) {
  return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

// Whether some point of the segment is in the box or on it. They meet unless one of six directions
// separates them: an axis, or an axis crossed with the segment. All lengths are doubled, so that
// the centres are whole.
bool meets_box(Point min, Point max, Point from, Point to) {
  if ((from.x < min.x && to.x < min.x) || (from.x > max.x && to.x > max.x) ||
      (from.y < min.y && to.y < min.y) || (from.y > max.y && to.y > max.y) ||
      (from.z < min.z && to.z < min.z) || (from.z > max.z && to.z > max.z)) {
    return false;
  }
  const auto parts = [](Point point) { return std::array{point.x, point.y, point.z}; };
  const auto size = [](Int128 value) { return value < 0 ? -value : value; };
  const auto apart = parts(from + to - min - max);
  const auto along = parts(to - from);
  const auto half = parts(max - min);
  for (std::size_t one = 0; one < 3; ++one) {
    const std::size_t two = (one + 1) % 3;
    if (size(Int128{apart[one]} * along[two] - Int128{apart[two]} * along[one]) >
        size(along[two]) * half[one] + size(along[one]) * half[two]) {
      return false;
    }
  }
  return true;
}

// Where a point that moves with the object was before the move.
Point before_move(const ReferenceState::ObjectMove& move, Point at) {
  const Point unshifted = at - move.offset;
  if (move.turn.count == 0) return unshifted;
  const Point arm = unshifted - move.hinge;
  const auto [cosine, sine] = rotation(to_nanodegrees(move.turn));
  const auto nearest = [](Int128 scaled) {
    return static_cast<std::int64_t>(divide_down<Int128>(scaled + unit_one / 2, unit_one));
  };
  return {move.hinge.x + nearest(Int128{arm.x} * cosine + Int128{arm.z} * sine), unshifted.y,
          move.hinge.z + nearest(Int128{arm.z} * cosine - Int128{arm.x} * sine)};
}

}  // namespace

void Reference::gather_solids() {
  if (!scenario().level.collision) return;
  const Mesh& mesh = scenario().level.collision->mesh();
  solids_.resize(mesh.objects.size());
  for (const Face& face : mesh.faces) {
    Solid& solid = solids_[face.object];
    const Triangle triangle = triangle_of(mesh, face);
    if (solid.triangles.empty()) solid.min = solid.max = triangle[0];
    solid.triangles.push_back(triangle);
    for (const Point corner : triangle) {
      solid.min = least_of(solid.min, corner);
      solid.max = greatest_of(solid.max, corner);
    }
  }
}

Millimetres Reference::measure(Use /*use*/, Point from, Point to) {
  return distance(from, to);
}

bool Reference::is_within(Use /*use*/, Millimetres length, Micrometres limit) {
  return to_micrometres(length) <= limit;
}

bool Reference::blocked(Use use, Point from, Point to, const Layers& ignores) {
  for (std::uint32_t object = 0; object < solids_.size(); ++object) {
    const Solid& solid = solids_[object];
    const Point start = before_move(object_moves[object], from);
    const Point end = before_move(object_moves[object], to);
    if (!meets_box(solid.min, solid.max, start, end) || !object_counts(use, object, ignores))
      continue;
    for (const Triangle& triangle : solid.triangles) {
      if (triangle_blocks(triangle, start, end)) return true;
    }
  }
  return false;
}

bool Reference::object_counts(Use /*use*/, std::uint32_t object, const Layers& ignores) {
  const std::string& layer = scenario().level.collision->mesh().objects[object].layer;
  return object_present[object] && std::ranges::count(ignores, layer) == 0;
}

bool Reference::triangle_blocks(const Triangle& triangle, Point from, Point to) {
  return blocks(triangle, from, to);
}

std::vector<const Volume*> Reference::volumes(VolumeKind kind, const Layers& ignores) {
  std::vector<const Volume*> found;
  for (std::size_t index = 0; index < scenario().volumes.size(); ++index) {
    const Volume& volume = scenario().volumes[index].volume;
    if (volume.kind == kind && volume_present[index] &&
        std::ranges::count(ignores, volume.layer) == 0) {
      found.push_back(&volume);
    }
  }
  return found;
}

bool Reference::touches(const Volume& volume, Point from, Point to) {
  return meets_box(volume.min, volume.max, from, to);
}

// Of a segment that touches the box. It is inside from the last of the faces by which it enters to
// the first by which it leaves.
Millimetres Reference::depth_in(const Volume& volume, Point from, Point to) {
  const std::int64_t length = measure(Use::sight, from, to).count;
  std::int64_t enters = 0;
  std::int64_t leaves = length;
  for (const auto axis : {&Point::x, &Point::y, &Point::z}) {
    const std::int64_t run = to.*axis - from.*axis;
    if (run == 0) continue;
    const auto way_to = [&](Point face) {
      const Int128 gone = Int128{face.*axis - from.*axis} * sign(run);
      const Int128 whole = Int128{run} * sign(run);
      return rounded_ratio(std::clamp<Int128>(gone, 0, whole) * length, whole);
    };
    enters = std::max(enters, way_to(run > 0 ? volume.min : volume.max));
    leaves = std::min(leaves, way_to(run > 0 ? volume.max : volume.min));
  }
  return {std::max<std::int64_t>(0, leaves - enters)};
}

}  // namespace sightline::inline reference
