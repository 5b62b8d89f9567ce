// An observer's sights and rings, and the level's volumes, as the page draws them.
#pragma once

#include "harness/commands/report/recording/chunks.hpp"
#include "harness/commands/report/recording/pair_recorder.hpp"

namespace sightline::inline cmd_report {

// Those in force at this alertness.
Json senses_json(const CompiledArchetype& compiled, State alertness);

// The eye from the feet, the heights of the body points, and the radius.
Json body_json(const ActorState& actor, const Pose& pose);

Json volumes_json(const SceneQuery& scene_query);

}  // namespace sightline::inline cmd_report
