#include "harness/commands/explain/contact_account.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/core/key.hpp"
#include "runtime/senses/touch.hpp"

namespace sightline::inline cmd_explain {
namespace {

// Why the observer cannot sense the target at all just now; empty if it can.
std::string reject_reason(const ExplainContext& explanation, const TickContext& context) {
  if (!context.actor_table.is_active(explanation.observer)) {
    return fmt::format("{} is {}", explanation.name(explanation.observer),
                       word(context.actor_table.presence(explanation.observer)));
  }
  if (context.actor_table.forms_pair(explanation.observer, explanation.target)) return "";
  return explanation.name(explanation.target) + " is not among its targets";
}

std::string no_route_text(const ExplainContext& explanation, const Listener& listener,
                          const Sound& sound, const Route& route) {
  if (!*listener.body.on_navmesh)
    return explanation.name(explanation.observer) + " is off the navmesh";
  if (!sound.on_navmesh) return "it is off the navmesh";
  std::string doors;
  for (const std::uint32_t door : route.finder.met())
    doors += fmt::format("{}'{}'", doors.empty() ? "" : " or ", route.near.name(door));
  return doors.empty() ? "no walk over the navmesh leads there"
                       : "nothing of it passes the door " + doors;
}

Lines detour_lines(const ExplainContext& explanation, const Navmesh& navmesh, const Route& route) {
  Lines lines;
  for (const std::uint32_t door : route.finder.met()) {
    if (std::ranges::count(route.doors, door) > 0) continue;
    lines.push_back(fmt::format("round: the door '{}', as less arrives through it (x {})",
                                route.near.name(door),
                                factor_text(route.near.obstacles()[door]->passes)));
  }
  for (const PathStop& stop : route.finder.stops()) {
    if (stop.link == no_index) continue;
    const NavLink& link = navmesh.links()[stop.link];
    lines.push_back(
        fmt::format("over: {}, between {} and {}",
                    link.name.empty() ? "a stored link" : "the link '" + link.name + "'",
                    explanation.position(link.from), explanation.position(link.to)));
  }
  return lines;
}

Lines muffling_lines(const ExplainContext& explanation, const Listener& listener,
                     const Sound& sound, const Route& route) {
  Lines lines;
  if (route.walled) {
    lines.push_back(
        fmt::format("muffled: x {} by {}", factor_text(listener.hearing.muffle),
                    explanation.blocker(listener.body.eye(), sound.ray_end, listener.filter)));
  }
  for (const std::uint32_t door : route.doors) {
    lines.push_back(fmt::format("muffled: x {} by the door '{}'",
                                factor_text(route.near.obstacles()[door]->passes),
                                route.near.name(door)));
  }
  return lines;
}

std::string ring_text(const ExplainContext& explanation, const Listener& listener, const Ring& ring,
                      const Sound& sound, const Route& route) {
  if (!holds_at(ring.when, listener.alertness)) {
    return fmt::format("it works while the observer is {}, and the observer is {}",
                       join_words(ring.when, " or "), word(listener.alertness));
  }
  if (!ring_applies(listener, ring, sound)) {
    return ring.kinds.empty() ? "this kind of noise has rings of its own"
                              : "it hears only " + join_words(ring.kinds, " or ");
  }
  std::string text = explanation.against(
      route.length, ring_reach(ring.range, sound.loudness, route.left), "its reach");
  if (&ring != choose_ring(listener, sound, route)) return text;
  text += ring.acquires ? "; it acquires" : "; it adds " + thousandths_text(ring.amount.count);
  if (!ring.acquires && listener.hearing.cap < full_meter) {
    text += ", up to " + thousandths_text(listener.hearing.cap.count);
  }
  if (ring.scatter.count == 0) return text;
  return text + "; the place is off by up to " + explanation.length(last_within(ring.scatter));
}

std::string touch_text(const ExplainContext& explanation, const TickContext& context) {
  if (const std::string cause = reject_reason(explanation, context); !cause.empty()) {
    return "no contact, as " + cause;
  }
  if (!context.actor_table.is_solid(explanation.target))
    return "no contact, as there is nobody to touch";
  const PosedBody own = context.body(explanation.observer);
  const PosedBody other = context.body(explanation.target);
  const Micrometres reach = own.shape->radius + other.shape->radius;
  const std::string gap =
      explanation.against(distance(own.feet(), other.feet()), reach, "the reach");
  if (touches(own, other, context.scene_query)) return "in contact; " + gap;
  if (!within(own.feet(), other.feet(), reach)) return "no contact; " + gap;
  if (const Volume* shelter = context.scene_query.volume_set().shelter(own.eye(), other.eye()))
    return fmt::format("no contact; {}, but it is in '{}', which stops touch", gap, shelter->name);
  return fmt::format("no contact; {}, but blocked by {}", gap,
                     explanation.blocker(own.eye(), other.eye(), SceneQuery::every_layer));
}

}  // namespace

Lines ContactAccount::noise_lines(const ExplainContext& explanation, Sound sound,
                                  const TickContext& context) {
  std::string noise = "a noise";
  if (!sound.kind.empty()) noise += fmt::format(" of the kind {}", sound.kind);
  noise += fmt::format(" {}, at {}", explanation.when(context.now), explanation.position(sound.at));
  if (sound.loudness != factor_one) noise += ", of loudness " + factor_text(sound.loudness);
  if (const std::string cause = reject_reason(explanation, context); !cause.empty()) {
    return {fmt::format("hearing: did not hear {}, as {}", noise, cause)};
  }

  const Listener listener =
      listener_of(explanation.observer, explanation.memory_of(explanation.observer), context);
  const bool walks = listener.hearing.propagation == Propagation::navmesh;
  // The runtime locates only the noises that somebody may hear.
  if (walks) sound.on_navmesh = context.scene_query.level().navmesh->locate(sound.at);
  Route route;
  if (!find_route(listener, sound, {INT64_MAX / 2}, context.scene_query, route)) {
    return {fmt::format("hearing: did not hear {}, as {}", noise,
                        no_route_text(explanation, listener, sound, route))};
  }
  const bool is_heard = choose_ring(listener, sound, route) != nullptr;
  Lines lines{fmt::format("hearing: {} {}", is_heard ? "heard" : "did not hear", noise)};
  if (walks) {
    lines.push_back(fmt::format("  walk: {} over the navmesh, where a straight line is {}",
                                explanation.length(route.length),
                                explanation.length(distance(listener.body.feet(), sound.at))));
    append(lines, detour_lines(explanation, *context.scene_query.level().navmesh, route), "  ");
  }
  append(lines, muffling_lines(explanation, listener, sound, route), "  ");
  for (const Ring& ring : listener.hearing.rings) {
    lines.push_back(fmt::format("  ring of {}: {}", explanation.length(last_within(ring.range)),
                                ring_text(explanation, listener, ring, sound, route)));
  }
  return lines;
}

void ContactAccount::on_tick(const ExplainContext& explanation, const TickContext& context) {
  if (context.now == explanation.tick && explanation.archetype().touch)
    touch_ = touch_text(explanation, context);
  if (!explanation.archetype().hearing) return;
  for (const auto& [source, sound] : context.sounds) {
    if (source != explanation.target) continue;
    if (std::exchange(newest_noise_tick_, context.now) != context.now) newest_noises_.clear();
    append(newest_noises_, noise_lines(explanation, sound, context));
  }
}

void ContactAccount::after_tick(const ExplainContext& explanation) {
  for (const Event& event : explanation.simulation.events()) {
    if (!explanation.concerns(event)) continue;
    if (std::holds_alternative<NoiseHeard>(event.what)) last_heard_ = event.tick;
    if (const auto* damage = std::get_if<DamageTaken>(&event.what)) {
      damage_ = "damage: last hurt " + explanation.when(event.tick) +
                (damage->hidden ? ", without learning from where" : "");
    }
  }
}

Lines ContactAccount::lines(const ExplainContext& explanation) const {
  Lines all = newest_noises_;
  if (!explanation.archetype().hearing) {
    all = {"hearing: it has none"};
  } else if (all.empty()) {
    all = {fmt::format("hearing: {} has made no noise", explanation.name(explanation.target))};
  } else if (last_heard_ && *last_heard_ != newest_noise_tick_) {
    all.push_back("  the last that it heard was " + explanation.when(*last_heard_));
  }
  if (!touch_.empty()) all.push_back("touch: " + touch_);
  if (!damage_.empty()) all.push_back(damage_);
  return all;
}

}  // namespace sightline::inline cmd_explain
