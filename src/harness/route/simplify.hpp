// Turns the zigzag that a search leaves into a few straight legs and waits that a person can
// follow.
#pragma once

#include "harness/route/path_judge.hpp"
#include "harness/route/walkable.hpp"

namespace sightline::inline route {

// The judge passes each change. The result may arrive a little later, since a wait is not left on
// the very edge of its slack.
TimedPath simplify(TimedPath path, const RouteQuestion& question, const Walkable& walkable,
                   TickRate rate, PathJudge& judge);

}  // namespace sightline::inline route
