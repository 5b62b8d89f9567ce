// How soon a target is seen and detected at each place, found by putting one there and simulating.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "harness/commands/map/floorplan.hpp"

namespace sightline::inline cmd_map {

// How long a target is watched in a world that has been stopped.
inline constexpr Nanoseconds stopped_watch = seconds(30);

struct MapQuestion {
  ActorId target = nobody;    // The probes take its place. Nobody: they are plain players.
  ActorId observer = nobody;  // Nobody: any counts.
  std::optional<Ticks> at;  // The world stops after this tick. Absent: it plays from start to end.
};

// From the probe's first tick.
struct Exposure {
  Ticks seen = never_ticks;
  Ticks detected = never_ticks;
};

struct MapObserver {
  ActorId observer = nobody;
  Pose pose;                 // At the start, or when the world stops.
  std::vector<Point> route;  // Where it goes when there is no target.
  // These are of every archetype that it has on the way.
  Micrometres reach;
  bool depends_on_speed =
      false;  // A probe, which stands still, may be harder to see than a runner.
  bool is_ever_watching = false;  // Active, with a sight, and on a side that detects the target.
};

// Those of the observers that count, and that watch for the target.
std::vector<MapObserver> find_patrols(const Scenario& scenario, const MapQuestion& question);

// All but the size of a cell. `other` is a second scenario whose sights the map must hold too.
FloorplanOptions floorplan_options(const Scenario& scenario, const Scenario& other,
                                   const MapQuestion& question,
                                   const std::vector<MapObserver>& patrols,
                                   const std::vector<MapObserver>& other_patrols);

// What the reader must know of a map that may look safer than the run is. One sentence each.
std::vector<std::string> map_caveats(const Scenario& scenario, const MapQuestion& question,
                                     const std::vector<MapObserver>& patrols);

// One for each spot. `on_progress` is told, from any thread, how many more are done.
std::vector<Exposure> find_exposures(const Scenario& scenario, const MapQuestion& question,
                                     const std::vector<MapSpot>& spots, Workers& workers,
                                     const std::function<void(std::size_t)>& on_progress);

}  // namespace sightline::inline cmd_map
