// Shares out the places round one target.
#pragma once

#include <optional>
#include <span>

#include "runtime/behavior/body/combat_role.hpp"
#include "runtime/behavior/body/terrain.hpp"
#include "runtime/core/actor_id.hpp"
#include "runtime/core/point.hpp"
#include "runtime/core/words.hpp"

namespace sightline::inline behavior {

struct RoleSettings {
  std::int64_t attackers = 3;
  std::int64_t flankers = 2;
  Nanoseconds interval = seconds(1);
  Micrometres keep_bonus = metres(2);
};

void visit_keys(Is<RoleSettings> auto& roles, auto&& visit) {
  visit(Key{"attackers", "The most that attack one target.", {0, million}}, roles.attackers);
  visit(Key{"flankers", "The most that flank it. The rest wait.", {0, million}}, roles.flankers);
  visit(Key{"interval", "Time between reassignments; at least one tick.", any_span},
        roles.interval);
  visit(Key{"keep_bonus", "For the role that it has, a fighter counts as so much nearer.",
            any_length},
        roles.keep_bonus);
}

struct RoleClaim {
  ActorId actor = nobody;
  Millimetres distance;     // To where it believes the target is.
  CombatRole role{};        // In: its role towards this target, or none. Out: its new one.
  std::uint32_t order = 0;  // Working memory.
};

// Call on every tick with all who fight one target, in name order, which settles ties and is kept.
// On multiples of the interval all roles are open; between them only newcomers get one.
void assign_roles(const RoleSettings& settings, std::span<RoleClaim> claims, Moment now);

}  // namespace sightline::inline behavior
