#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "runtime/navigation/path_finder.hpp"
#include "runtime/senses/muffling_doors.hpp"
#include "runtime/senses/posed_body.hpp"
#include "runtime/senses/scene_query.hpp"

namespace sightline::inline senses {

// A noise as it sounds on its tick.
struct Sound {
  Point at;
  Point ray_end;  // Where the line ends that decides muffling.
  Billionths loudness;
  std::optional<NavLocation> on_navmesh;
  std::string_view kind;  // Empty if no ring of the policy lists it.
};

// One observer's hearing on one tick.
struct Listener {
  const HearingPolicy& hearing;
  LayerFilter filter;
  PosedBody body;
  State alertness = State::unknown;
};

// How a sound comes to a listener. Reusing one spares allocations.
struct Route {
  Millimetres length;
  bool walled = false;               // Only tested if the hearing has a `muffle`.
  Billionths left;                   // After walls and doors.
  std::vector<std::uint32_t> doors;  // Those of `near` that it enters, the least factor first.
  MufflingDoors near;
  PathFinder finder;  // It has the last path over a navmesh.
};

struct Heard {
  const Ring* ring;
  Millimetres distance;
};

// How far a ring of this range reaches, rounded down, which keeps comparisons with it exact.
Micrometres ring_reach(Micrometres range, Billionths loudness, Billionths muffle = {billion});

// False if there is no route that measures at most `limit`. It may be false too if doors leave too
// little of the limit.
bool find_route(const Listener& listener, const Sound& sound, Micrometres limit,
                const SceneQuery& scene_query, Route& route);
bool ring_applies(const Listener& listener, const Ring& ring, const Sound& sound);
// Null if none hears it.
const Ring* choose_ring(const Listener& listener, const Sound& sound, const Route& route);

std::optional<Heard> hear(const Listener& listener, const Sound& sound,
                          const SceneQuery& scene_query, Route& route);

// What decides how far off a noise is heard.
struct ScatterSeed {
  std::uint64_t seed = 0;
  Ticks tick;
  std::string_view observer;
  std::string_view source;
};

Point scattered(Point at, Micrometres scatter, const ScatterSeed& seed);

}  // namespace sightline::inline senses
