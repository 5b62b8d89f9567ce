#include "runtime/senses/hearing.hpp"

#include <algorithm>
#include <utility>

#include "runtime/core/checksum.hpp"
#include "runtime/core/random.hpp"

namespace sightline::inline senses {
namespace {

bool lists(const std::vector<std::string>& names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

Millimetres follow_ray(const Listener& listener, const Sound& sound, Route& route) {
  const std::span doors = route.near.obstacles();
  for (std::uint32_t door = 0; door < doors.size(); ++door) {
    if (doors[door]->touches(listener.body.eye(), sound.ray_end)) route.doors.push_back(door);
  }
  return distance(listener.body.feet(), sound.at);
}

std::optional<Millimetres> follow_path(const Listener& listener, const Sound& sound,
                                       Micrometres limit, const Navmesh& navmesh, Route& route) {
  const PathRequest request{**listener.body.on_navmesh, *sound.on_navmesh, route.near.obstacles(),
                            Traveller::sound, limit};
  const std::optional<Millimetres> length = route.finder.length(navmesh, request);
  if (length) route.doors = route.finder.passed();
  return length;
}

}  // namespace

Micrometres ring_reach(Micrometres range, Billionths loudness, Billionths muffle) {
  return {static_cast<std::int64_t>(Int128{range.count} * loudness.count * muffle.count /
                                    (Int128{billion} * billion))};
}

bool find_route(const Listener& listener, const Sound& sound, Micrometres limit,
                const SceneQuery& scene_query, Route& route) {
  const HearingPolicy& hearing = listener.hearing;
  const PosedBody& body = listener.body;
  const bool is_direct = hearing.propagation == Propagation::direct;
  if (is_direct ? !within(body.feet(), sound.at, limit) : !*body.on_navmesh || !sound.on_navmesh)
    return false;
  route.near.gather(scene_query, hearing.ignores);
  route.doors.clear();
  const std::optional<Millimetres> length =
      is_direct ? follow_ray(listener, sound, route)
                : follow_path(listener, sound, limit, *scene_query.level().navmesh, route);
  if (!length) return false;
  route.length = *length;
  route.walled = hearing.muffle < factor_one &&
                 scene_query.blocked(body.eye(), sound.ray_end, listener.filter);
  route.left = route.walled ? hearing.muffle : factor_one;
  const auto factor_of = [&](std::uint32_t door) { return route.near.obstacles()[door]->passes; };
  std::sort(route.doors.begin(), route.doors.end(), [&](std::uint32_t a, std::uint32_t b) {
    return std::pair(factor_of(a), a) < std::pair(factor_of(b), b);
  });
  for (const std::uint32_t door : route.doors)
    route.left = {route.left.count * factor_of(door).count / billion};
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
                          const SceneQuery& scene_query, Route& route) {
  const std::vector<Ring>& rings = listener.hearing.rings;
  const auto widest = std::find_if(rings.rbegin(), rings.rend(), [&](const Ring& ring) {
    return ring_applies(listener, ring, sound);
  });
  if (widest == rings.rend()) return std::nullopt;
  const Micrometres limit = ring_reach(widest->range, sound.loudness);
  if (!find_route(listener, sound, limit, scene_query, route)) return std::nullopt;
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
