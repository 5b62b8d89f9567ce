// A playback is one version of a run: the reference, a frame rate, a golden or a game.
#pragma once

#include "harness/commands/report/recording/run_survey.hpp"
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
  Channels sights;  // For each sight, its samples ...
  Channels quotas;  // ... and what they ask of the target.

  Json json() const {
    return Json{{"state", state.json()},           {"seen", seen.json()},
                {"meter", meter.json()},           {"known", known.json()},
                {"sights", json_channels(sights)}, {"quotas", json_channels(quotas)}};
  }
};

inline Json json_last_known(const std::optional<Point>& at, std::optional<Sense> sense) {
  return at ? Json::array({json_point(*at), sense ? word(*sense) : ""}) : Json();
}

// Replays the scenario, and notes on each tick what the simulation holds.
RecordedPlayback record_replay(const Scenario& scenario, const ReplayOptions& options,
                               const Excerpt& excerpt, Chunks& chunks);

// What a trace tells, which is no poses. It may lack the changes of state or of sight.
RecordedPlayback record_trace(const PlaybackPlan& plan, const Scenario& scenario,
                              const Excerpt& excerpt);

// The object that hides all of the pair's target, and where it stops the line.
Json record_cover(const Scenario& scenario, ActorPair pair, const Excerpt& excerpt);

// A trace's time on the scenario's ticks. One that a tick's time rounds to is that tick.
Instant instant_in(const Scenario& scenario, Nanoseconds time);

}  // namespace sightline::inline cmd_report
