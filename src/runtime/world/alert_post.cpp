#include "runtime/world/alert_post.hpp"

#include <algorithm>
#include <string_view>
#include <tuple>
#include <vector>

namespace sightline::inline world {

AlertReach alert_reach(ActorId sender, ActorId receiver, const TickContext& context) {
  const ActorTable& actor_table = context.actor_table;
  if (actor_table.attitude(sender, receiver) != Attitude::friendly) return AlertReach::not_friendly;
  if (actor_table.compiled(receiver) == nullptr || !actor_table.is_active(receiver))
    return AlertReach::inactive;
  const CompiledArchetype& compiled = *actor_table.compiled(sender);
  const std::vector<std::uint32_t>& listens = actor_table.compiled(receiver)->listens;
  if (std::find(listens.begin(), listens.end(), compiled.channel) == listens.end()) {
    return AlertReach::other_channel;
  }
  const AlertPolicy& alerts = *compiled.archetype->alerts;
  const PosedBody from = context.body(sender);
  const PosedBody to = context.body(receiver);
  if (!within(from.feet(), to.feet(), alerts.range)) return AlertReach::out_of_range;
  const bool muffled =
      alerts.muffle < factor_one &&
      !within(from.feet(), to.feet(), ring_reach(alerts.range, factor_one, alerts.muffle)) &&
      context.scene_query.blocked(from.eye(), to.eye(), compiled.alert_filter);
  return muffled ? AlertReach::muffled : AlertReach::reaches;
}

void post_alerts(ActorId sender, const TickContext& context, WorkerScratch& scratch) {
  const ActorTable& actor_table = context.actor_table;
  const Micrometres range = actor_table.compiled(sender)->archetype->alerts->range;
  const Ticks arrives = context.now + actor_table.compiled(sender)->rules.alerts->delay;
  context.broad_phase.visit_near(context.feet(sender), range, [&](ActorId receiver) {
    if (receiver == sender || alert_reach(sender, receiver, context) != AlertReach::reaches) return;
    for (const Alert& alert : scratch.alerts_sent) {
      if (alert.expires > arrives && receiver != alert.origin &&
          actor_table.forms_pair(receiver, alert.target)) {
        scratch.alerts_posted.push_back({arrives, receiver, alert});
      }
    }
  });
  scratch.alerts_sent.clear();
}

// One sender's alerts all take equally long while it keeps its archetype, so no two that arrive
// together differ only in when they were sent.
std::span<const Alert> best_for_each_target(std::span<Alert> alerts, const TickContext& context) {
  if (alerts.size() < 2) return alerts;
  const auto rank = [&](const Alert& alert) {
    return std::tuple(alert.target, -alert.observation.tick, -alert.expires, -alert.hops_left,
                      std::string_view(context.actors[alert.origin].spec.name),
                      std::string_view(context.actors[alert.sender].spec.name),
                      context.actors[alert.sender].serial,  // A removed actor's name may be reused.
                      alert.hops);
  };
  std::sort(alerts.begin(), alerts.end(),
            [&](const Alert& a, const Alert& b) { return rank(a) < rank(b); });
  const auto same_target = [](const Alert& a, const Alert& b) { return a.target == b.target; };
  return {alerts.begin(), std::unique(alerts.begin(), alerts.end(), same_target)};
}

}  // namespace sightline::inline world
