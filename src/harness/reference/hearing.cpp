#include <algorithm>
#include <string_view>
#include <tuple>

#include "harness/reference/reference.hpp"
#include "runtime/core/random.hpp"

namespace sightline::inline reference {

void Reference::listen(Pair& pair) {
  if (!pair.archetype->hearing) return;
  Sensed& sensed = pair.sensed;
  for (const RepeatedNoise* noise : noises) {
    if (noise->first.source != pair.target || !may_sense(pair)) continue;
    if (const std::optional<Heard> heard = hear(pair, *noise)) sensed.heard.push_back(*heard);
  }
  if (sensed.heard.empty()) return;
  std::ranges::stable_sort(sensed.heard, {}, [](const Heard& heard) {
    return std::tuple{heard.noise.distance, heard.noise.at};
  });
  for (const Heard& heard : sensed.heard) {
    report({now, pair.observer, pair.target, heard.noise});
    if (heard.ring->acquires) sensed.struck = true;
  }
  sensed.offers.push_back({sensed.heard.front().noise.at, now, Sense::hearing});
}

std::optional<Reference::Heard> Reference::hear(const Pair& pair, const RepeatedNoise& noise) {
  const std::optional<Route> route = route_of(pair, noise);
  if (!route) return std::nullopt;
  const Int128 factor = Int128{noise.first.loudness.count} * muffling(pair, noise, *route).count;
  std::optional<Heard> smallest;
  for (const Ring& ring : pair.archetype->hearing->rings) {
    const Micrometres reach{
        static_cast<std::int64_t>(factor * ring.range.count / billion / billion)};
    if (ring_applies(pair, ring, noise) && (!smallest || ring.range < smallest->ring->range) &&
        is_within(Use::hearing, route->length, reach)) {
      const Point at = noise.first.at.value_or(feet(pair.target));
      smallest = Heard{&ring, {scattered(pair, ring, at), route->length}, reach};
    }
  }
  return smallest;
}

std::optional<Reference::Route> Reference::route_of(const Pair& pair, const RepeatedNoise& noise) {
  const Point at = noise.first.at.value_or(feet(pair.target));
  const HearingPolicy& hearing = *pair.archetype->hearing;
  const std::vector<Obstacle> doors = muffling_doors(hearing.ignores);
  if (hearing.propagation == Propagation::direct) {
    Route route{measure(Use::hearing, feet(pair.observer), at), {}};
    for (const Obstacle& door : doors) {
      if (door.touches(eye(pair.observer), noise.first.at.value_or(eye(pair.target))))
        route.muffles.push_back(door.passes);
    }
    return route;
  }
  const Navmesh& navmesh = *scenario().level.navmesh;
  const auto start = navmesh.locate(feet(pair.observer));
  const auto end = navmesh.locate(at);
  if (!start || !end) return std::nullopt;
  if (doors.empty() && navmesh.links().empty()) {
    NavScratch scratch;
    const auto length = navmesh.path_length(*start, *end, max_coordinate, scratch);
    return length ? std::optional(Route{*length, {}}) : std::nullopt;
  }
  const Int128 widest = std::ranges::max(hearing.rings, {}, &Ring::range).range.count;
  const Micrometres limit{static_cast<std::int64_t>(widest * noise.first.loudness.count / billion)};
  return loudest_path(navmesh, *start, *end, doors, limit);
}

Billionths Reference::muffling(const Pair& pair, const RepeatedNoise& noise, const Route& route) {
  const HearingPolicy& hearing = *pair.archetype->hearing;
  std::vector<Billionths> doors = route.muffles;
  std::ranges::sort(doors);
  const Point mouth = noise.first.at.value_or(eye(pair.target));
  Billionths left = blocked(Use::hearing, eye(pair.observer), mouth, hearing.ignores)
                        ? hearing.muffle
                        : factor_one;
  for (const Billionths door : doors) left.count = left.count * door.count / billion;
  return left;
}

bool Reference::ring_applies(const Pair& pair, const Ring& ring, const RepeatedNoise& noise) {
  const auto lists_it = [&](const Ring& any) {
    return std::ranges::count(any.kinds, noise.kind) > 0;
  };
  return std::ranges::count(ring.when, observer_of(pair.observer).alertness) > 0 &&
         (ring.kinds.empty() ? std::ranges::none_of(pair.archetype->hearing->rings, lists_it)
                             : lists_it(ring));
}

std::uint64_t Reference::hash_of_name(std::string_view name) {
  std::uint64_t hash = 14'695'981'039'346'656'037U;
  for (const char byte : name) {
    hash = (hash ^ static_cast<unsigned char>(byte)) * 1'099'511'628'211U;
  }
  return hash;
}

Point Reference::scattered(const Pair& pair, const Ring& ring, Point at) {
  std::uint64_t state = 0;
  for (const std::uint64_t key :
       {std::uint64_t{scenario().seed}, static_cast<std::uint64_t>(now.count),
        hash_of_name(spec(pair.observer).name), hash_of_name(spec(pair.target).name)}) {
    state = Random(state ^ key).next();
  }
  const std::int64_t scatter = ring.scatter.count;
  for (Random random(state);;) {
    const Point shift{random.between(-scatter, scatter), 0, random.between(-scatter, scatter)};
    if (squared_length(shift) > Int128{scatter} * scatter) continue;
    const std::int64_t limit = max_coordinate.count;
    return {std::clamp(at.x + shift.x, -limit, limit), at.y,
            std::clamp(at.z + shift.z, -limit, limit)};
  }
}

}  // namespace sightline::inline reference
