// A stretch of a playtest as a scenario, whose time 0 is the stretch's start.
#pragma once

#include <span>

#include "harness/commands/audit/playtest/playtest_scene.hpp"
#include "harness/commands/audit/playtest/sight_spans.hpp"

namespace sightline::inline cmd_audit {

// That of its `archetype`; if the log gives none, the policy's only one, or that of its own name.
std::optional<std::uint32_t> archetype_in(const Policy& policy, const PlaytestActor& actor);

// With the actors of these pairs. The policy may be null; else it must know each observer.
Scenario playtest_scenario(const PlaytestScene& scene, std::span<const PlaytestPair* const> pairs,
                           LoggedSpan span, const std::shared_ptr<const Policy>& policy);

}  // namespace sightline::inline cmd_audit
