#include "runtime/senses/hearing.hpp"

#include <algorithm>

#include "runtime/core/checksum.hpp"
#include "runtime/core/random.hpp"

namespace sightline::inline senses {
namespace {

bool lists(const std::vector<std::string>& names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

std::optional<Millimetres> route_length(const Listener& listener, const Sound& sound,
                                        Micrometres limit, const Level& level,
                                        NavScratch& scratch) {
  const PosedBody& body = listener.body;
  if (listener.hearing.propagation == Propagation::direct) {
    if (!within(body.feet(), sound.at, limit)) return std::nullopt;
    return distance(body.feet(), sound.at);
  }
  if (!*body.on_navmesh || !sound.on_navmesh) return std::nullopt;
  return level.navmesh->path_length(**body.on_navmesh, *sound.on_navmesh, limit, scratch);
}

void find_corners(const Listener& listener, const Sound& sound, Micrometres limit,
                  const Level& level, NavScratch& scratch, std::vector<Point>& corners) {
  if (listener.hearing.propagation == Propagation::direct) {
    corners = {listener.body.eye(), sound.ray_end};
    return;
  }
  level.navmesh->path_points(**listener.body.on_navmesh, *sound.on_navmesh, limit, scratch,
                             corners);
  for (Point& corner : corners) corner = raised(corner, metres(1));
}

bool passes_through(const std::vector<Point>& corners, const Volume& door) {
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    if (door.touches(corners[corner == 0 ? 0 : corner - 1], corners[corner])) return true;
  }
  return false;
}

}  // namespace

Micrometres ring_reach(Micrometres range, Billionths loudness, Billionths muffle) {
  return {static_cast<std::int64_t>(Int128{range.count} * loudness.count * muffle.count /
                                    (Int128{billion} * billion))};
}

bool find_route(const Listener& listener, const Sound& sound, Micrometres limit,
                const SceneQuery& scene_query, NavScratch& scratch, Route& route) {
  const auto length = route_length(listener, sound, limit, scene_query.level(), scratch);
  if (!length) return false;
  const HearingPolicy& hearing = listener.hearing;
  route.length = *length;
  route.walled = hearing.muffle < factor_one &&
                 scene_query.blocked(listener.body.eye(), sound.ray_end, listener.filter);
  route.left = route.walled ? hearing.muffle : factor_one;
  route.doors.clear();
  route.corners.clear();

  const std::span doors = scene_query.volumes(VolumeKind::door);
  if (doors.empty()) return true;
  find_corners(listener, sound, limit, scene_query.level(), scratch, route.corners);
  for (const Volume& door : doors) {
    if (!passes_through(route.corners, door) || lists(hearing.ignores, door.layer)) continue;
    route.doors.push_back(&door);
    route.left = {route.left.count * door.factor.count / billion};
  }
  return true;
}

bool ring_applies(const Listener& listener, const Ring& ring, const Sound& sound) {
  if (!holds_at(ring.when, listener.alertness)) return false;
  if (sound.kind.empty()) return ring.kinds.empty();
  const auto lists_kind = [&](const Ring& any) { return lists(any.kinds, sound.kind); };
  const std::vector<Ring>& rings = listener.hearing.rings;
  return ring.kinds.empty() ? std::none_of(rings.begin(), rings.end(), lists_kind)
                            : lists_kind(ring);
}

const Ring* choose_ring(const Listener& listener, const Sound& sound, const Route& route) {
  for (const Ring& ring : listener.hearing.rings) {
    if (ring_applies(listener, ring, sound) &&
        to_micrometres(route.length) <= ring_reach(ring.range, sound.loudness, route.left)) {
      return &ring;
    }
  }
  return nullptr;
}

std::optional<Heard> hear(const Listener& listener, const Sound& sound,
                          const SceneQuery& scene_query, NavScratch& scratch, Route& route) {
  const std::vector<Ring>& rings = listener.hearing.rings;
  const auto widest = std::find_if(rings.rbegin(), rings.rend(), [&](const Ring& ring) {
    return ring_applies(listener, ring, sound);
  });
  if (widest == rings.rend()) return std::nullopt;
  const Micrometres limit = ring_reach(widest->range, sound.loudness);
  if (!find_route(listener, sound, limit, scene_query, scratch, route)) return std::nullopt;
  const Ring* ring = choose_ring(listener, sound, route);
  if (ring == nullptr) return std::nullopt;
  return Heard{ring, route.length};
}

Point scattered(Point at, Micrometres scatter, const ScatterSeed& seed) {
  std::uint64_t state = Random(seed.seed).next();
  for (const std::uint64_t part : {static_cast<std::uint64_t>(seed.tick.count),
                                   checksum(seed.observer), checksum(seed.source)}) {
    state = Random(state ^ part).next();
  }
  Random random(state);
  const std::int64_t most = scatter.count;
  for (;;) {
    const std::int64_t x = random.between(-most, most);
    const std::int64_t z = random.between(-most, most);
    if (x * x + z * z > most * most) continue;
    const std::int64_t bound = max_coordinate.count;
    return {std::clamp(at.x + x, -bound, bound), at.y, std::clamp(at.z + z, -bound, bound)};
  }
}

}  // namespace sightline::inline senses
