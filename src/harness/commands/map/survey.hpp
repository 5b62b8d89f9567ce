// What all observers together do to a target in each cell, and what each of them adds.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/coverage/exposure.hpp"
#include "harness/coverage/ground_grid.hpp"

namespace sightline::inline cmd_map {

struct MapQuestion {
  ActorId target = nobody;          // The probe takes its place. Nobody: it is a plain player.
  std::optional<std::string> only;  // The one observer that counts.
  std::optional<Ticks> at;  // The world stops after this tick. Absent: it plays from start to end.
  std::optional<StanceId> stance;  // Absent: the target's own.
  MillimetresPerSecond speed;
};

struct CellFigures {
  Ticks watched;      // On so many ticks, somebody sees or touches it.
  Ticks longest_gap;  // Between those, or before the first or after the last.
  bool is_noticed = false;
  Ticks detected = never_ticks;  // From the first tick.
};

// In cells, but for the ticks, which are summed over them.
struct ObserverFigures {
  std::int64_t sees = 0;
  std::int64_t sees_alone = 0;  // No other observer ever does.
  std::int64_t detects_alone = 0;
  std::int64_t ticks = 0;
  std::int64_t ticks_alone = 0;  // No other observer does on the same tick.
};

struct MapObserver {
  std::size_t index = 0;  // In the recording.
  std::string name;
  Pose pose;                 // At the start, or when the world stops.
  std::vector<Point> route;  // Where it goes when there is no target.
  // These are of every archetype that it has on the way.
  Micrometres reach;
  bool depends_on_speed = false;
  bool is_ever_watching = false;  // Active, with a sight, and on a side that detects the target.
  ObserverFigures figures;
};

class Survey {
 public:
  // The scenario must outlive it.
  Survey(const Scenario& of, const MapQuestion& asked);

  // Where the actors stand, and all that the observers could see.
  GroundOptions ground_options() const;
  // `on_progress` is told, from any thread, how many more cells are done.
  void measure(std::vector<GroundCell> places, Workers& workers,
               const std::function<void(std::size_t)>& on_progress);

  Ticks length() const { return recording.last_tick() - recording.first_tick() + Ticks{1}; }
  Nanoseconds time_of(Ticks span) const { return recording.rate().time(span); }
  // Nothing moves or changes, so that a place is watched always or never.
  bool is_still() const;

  const Scenario& scenario;
  MapQuestion question;
  CastRecording recording;
  std::vector<MapObserver> observers;  // Those that count.
  std::vector<GroundCell> cells;
  std::vector<CellFigures> figures;  // Of the cells.
};

// Of one cell, from each observer's exposure. Adds to each observer's figures.
CellFigures combine_exposures(std::span<const Exposure> exposures, TickSpan run,
                              std::span<ObserverFigures> figures);

}  // namespace sightline::inline cmd_map
