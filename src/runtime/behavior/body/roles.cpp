#include "runtime/behavior/body/roles.hpp"

#include <algorithm>
#include <tuple>

namespace sightline::inline behavior {

void assign_roles(const RoleSettings& settings, std::span<RoleClaim> claims, Moment now) {
  const Ticks interval = std::max(now.rate.ticks_up(settings.interval), Ticks{1});
  const bool all_open = now.tick.count % interval.count == 0;
  const auto is_new = [](const RoleClaim& claim) { return claim.role == CombatRole::none; };
  if (!all_open && std::none_of(claims.begin(), claims.end(), is_new)) return;

  std::uint32_t order = 0;
  for (RoleClaim& claim : claims) claim.order = order++;
  auto open = claims.begin();
  for (const auto& places : {std::pair(CombatRole::attacker, settings.attackers),
                             std::pair(CombatRole::flanker, settings.flankers)}) {
    const CombatRole role = places.first;
    // Between reassignments holders come first, then newcomers, and nobody else is in the running.
    const auto standing = [&](const RoleClaim& claim) {
      if (all_open || claim.role == role) return 0;
      return is_new(claim) ? 1 : 2;
    };
    const auto rank = [&](const RoleClaim& claim) {
      const Micrometres bonus = claim.role == role ? settings.keep_bonus : Micrometres{};
      return std::tuple(standing(claim), to_micrometres(claim.distance) - bonus, claim.order);
    };
    std::sort(open, claims.end(),
              [&](const RoleClaim& a, const RoleClaim& b) { return rank(a) < rank(b); });
    for (std::int64_t left = places.second; left > 0 && open != claims.end() && standing(*open) < 2;
         --left) {
      (open++)->role = role;
    }
  }
  for (; open != claims.end(); ++open) open->role = CombatRole::waiter;
  std::sort(claims.begin(), claims.end(),
            [](const RoleClaim& a, const RoleClaim& b) { return a.order < b.order; });
}

}  // namespace sightline::inline behavior
