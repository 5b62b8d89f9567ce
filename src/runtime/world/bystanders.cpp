#include "runtime/world/bystanders.hpp"

namespace sightline::inline world {

std::span<const Bystander> find_bystanders(ActorId observer, const Sight& sight,
                                           const TickContext& context,
                                           std::vector<Bystander>& found) {
  found.clear();
  if (!sight.minds_bodies) return found;
  const ActorTable& actor_table = context.actor_table;
  // A body that blocks a line is within its radius of it, as measured.
  const Micrometres reach = sight.reach + actor_table.widest_radius() + Micrometres{2 * thousand};
  context.broad_phase.visit_near(context.body(observer).eye(), reach, [&](ActorId actor) {
    if (actor != observer && !actor_table.is_clue(actor) &&
        sight.policy->is_blocked_by(actor_table.attitude(observer, actor))) {
      found.emplace_back(actor, context.body(actor));
    }
  });
  return found;
}

}  // namespace sightline::inline world
