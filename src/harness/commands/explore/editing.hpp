// Edits of a scenario's time, for varying it and for shrinking it.
#pragma once

#include "harness/scenario/scenario.hpp"

namespace sightline::inline cmd_explore {

// To the millimetre, since it is going to be written down.
Pose pose_of(const Motion& motion, Nanoseconds time);

// The motion stops where it is at `time`, which becomes each channel's last keyframe.
void stop_at(Motion& motion, Nanoseconds time);

// Leaves out what can have no effect up to `end`, the new duration.
void drop_end(Scenario& scenario, Nanoseconds end);

// What happened at `start` happens at 0.
void drop_start(Scenario& scenario, Nanoseconds start);

// Its behaviour moves it, so it has no path to edit.
bool is_driven(const Scenario& scenario, ActorId actor);

// A find states the cues of behaviour as they were written, so what they need has to stay.
bool has_behavior_cues(const Scenario& scenario);
bool can_drop_actors(const Scenario& scenario, ActorId first, ActorId count);

// With their noises and damage. The later actors' ids move up.
void drop_actors(Scenario& scenario, ActorId first, ActorId count);

}  // namespace sightline::inline cmd_explore
