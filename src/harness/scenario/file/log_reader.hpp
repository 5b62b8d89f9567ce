// Recorded play: an actor's motion, and noises, from a log.
#pragma once

#include "harness/logs/play_log.hpp"
#include "harness/scenario/scenario.hpp"

namespace sightline::inline scenario {

struct LoggedActor {
  const ActorSpec& spec;
  ActorId id;
  Micrometres pivot;
  StatedAngles stated;
};

// The channels that the log holds; the others are empty. Its stances become cues of `actor`.
Motion read_logged_motion(const Field& path, const LoggedActor& actor, LogTables& logs,
                          Scenario& scenario);

// Appends to the scenario's noises. One with no culprit has the source `nobody`.
void read_logged_noises(const Field& field, LogTables& logs, Scenario& scenario);

// The `source`, `loudness` and `kind` that a noise, or a log of noises, states.
void read_noise_traits(const Field& field, const Scenario& scenario, RepeatedNoise& noise);

}  // namespace sightline::inline scenario
