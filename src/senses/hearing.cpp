#include "senses/hearing.hpp"

namespace sightline {
namespace {

std::optional<Millimetres> path_length(const HearingPolicy& hearing, const Figure& listener,
                                       const Sound& sound, const Level& level,
                                       NavScratch& scratch) {
  const Micrometres reach = ring_reach(hearing.rings.back().range, sound.loudness);
  if (hearing.propagation == Propagation::direct) {
    if (!within(listener.feet(), sound.at, reach)) return std::nullopt;
    return distance(listener.feet(), sound.at);
  }
  if (!*listener.on_navmesh || !sound.on_navmesh) return std::nullopt;
  return level.navmesh->walk_length(**listener.on_navmesh, *sound.on_navmesh, reach, scratch);
}

}  // namespace

Micrometres ring_reach(Micrometres range, Billionths loudness, Billionths muffle) {
  return {static_cast<std::int64_t>(Int128{range.count} * loudness.count * muffle.count /
                                    (Int128{billion} * billion))};
}

std::optional<Heard> hear(const HearingPolicy& hearing, LayerFilter filter, const Figure& listener,
                          const Sound& sound, const Surroundings& surroundings,
                          NavScratch& scratch) {
  const auto length = path_length(hearing, listener, sound, surroundings.level(), scratch);
  if (!length) return std::nullopt;
  const bool muffled =
      hearing.muffle.count < billion && surroundings.blocked(listener.eye(), sound.mouth, filter);
  const Billionths left = muffled ? hearing.muffle : Billionths{billion};
  for (const Ring& ring : hearing.rings) {
    if (to_micrometres(*length) <= ring_reach(ring.range, sound.loudness, left)) {
      return Heard{&ring, *length};
    }
  }
  return std::nullopt;
}

}  // namespace sightline
