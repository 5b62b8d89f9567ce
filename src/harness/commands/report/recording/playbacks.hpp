// A playback is one version of a run: the reference, a frame rate, a golden or a game.
#pragma once

#include "harness/commands/report/recording/excerpt.hpp"
#include "harness/scenario/play/replay.hpp"

namespace sightline::inline cmd_report {

struct RecordedPlayback {
  Json pairs;
  Json events;
  Json world;
  Json behavior;
};

struct PairChannels {
  Channel state;
  Channel seen;
  Channel meter;
  Channel known;
  Channels sights;  // For each sight.

  Json json() const {
    return Json{{"state", state.json()},
                {"seen", seen.json()},
                {"meter", meter.json()},
                {"known", known.json()},
                {"sights", json_channels(sights)}};
  }
};

inline Json json_last_known(const std::optional<Point>& at, std::optional<Sense> sense) {
  return at ? Json::array({json_point(*at), sense ? word(*sense) : ""}) : Json();
}

// Replays the scenario, and notes on each tick what the simulation holds.
RecordedPlayback record_replay(const Scenario& scenario, const ReplayOptions& options,
                               const Excerpt& excerpt, Chunks& chunks);

// What a trace tells, which is no poses. It may lack the changes of state or of sight.
RecordedPlayback record_trace(const Trace& trace, bool tells_states, bool tells_sight,
                              const Scenario& scenario, const Excerpt& excerpt);

// The scenario's tick for an event of a trace that may have another tick rate.
Ticks tick_in(const Scenario& scenario, const TraceEvent& event, TickRate trace_rate);

}  // namespace sightline::inline cmd_report
