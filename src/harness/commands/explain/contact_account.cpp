#include "harness/commands/explain/contact_account.hpp"

#include <fmt/format.h>

#include "runtime/core/key.hpp"
#include "runtime/senses/touch.hpp"

namespace sightline::inline cmd_explain {
namespace {

// Why the observer cannot sense the target at all just now; empty if it can.
std::string reject_reason(const ExplainContext& inquiry, const TickContext& stage) {
  if (!stage.cast.is_active(inquiry.observer)) {
    return fmt::format("{} is {}", inquiry.name(inquiry.observer),
                       word(stage.cast.presence(inquiry.observer)));
  }
  if (stage.cast.forms_pair(inquiry.observer, inquiry.target)) return "";
  return inquiry.name(inquiry.target) + " is not among its targets";
}

std::string no_route_text(const ExplainContext& inquiry, const Listener& listener,
                          const Sound& sound) {
  if (!*listener.figure.on_navmesh) return inquiry.name(inquiry.observer) + " is off the navmesh";
  return sound.on_navmesh ? "no walk over the navmesh leads there" : "it is off the navmesh";
}

Lines muffling_lines(const ExplainContext& inquiry, const Listener& listener, const Sound& sound,
                     const Route& route) {
  Lines lines;
  if (route.walled) {
    lines.push_back(
        fmt::format("muffled: x {} by {}", factor_text(listener.hearing.muffle),
                    inquiry.blocker(listener.figure.eye(), sound.mouth, listener.filter)));
  }
  for (const Volume* door : route.doors) {
    lines.push_back(
        fmt::format("muffled: x {} by the door '{}'", factor_text(door->factor), door->name));
  }
  return lines;
}

std::string ring_text(const ExplainContext& inquiry, const Listener& listener, const Ring& ring,
                      const Sound& sound, const Route& route) {
  if (!holds_at(ring.when, listener.alertness)) {
    return fmt::format("it works while the observer is {}, and the observer is {}",
                       join_words(ring.when, " or "), word(listener.alertness));
  }
  if (!ring_applies(listener, ring, sound)) {
    return ring.kinds.empty() ? "this kind of noise has rings of its own"
                              : "it hears only " + join_words(ring.kinds, " or ");
  }
  std::string text = inquiry.against(
      route.length, ring_reach(ring.range, sound.loudness, route.left), "its reach");
  if (&ring != choose_ring(listener, sound, route)) return text;
  text += ring.acquires ? "; it acquires" : "; it adds " + thousandths_text(ring.amount.count);
  if (!ring.acquires && listener.hearing.cap < full_meter) {
    text += ", up to " + thousandths_text(listener.hearing.cap.count);
  }
  if (ring.scatter.count == 0) return text;
  return text + "; the place is off by up to " + inquiry.length(last_within(ring.scatter));
}

std::string touch_text(const ExplainContext& inquiry, const TickContext& stage) {
  if (const std::string cause = reject_reason(inquiry, stage); !cause.empty()) {
    return "no contact, as " + cause;
  }
  if (!stage.cast.is_solid(inquiry.target)) return "no contact, as there is nobody to touch";
  const PosedBody own = stage.figure(inquiry.observer);
  const PosedBody other = stage.figure(inquiry.target);
  const Micrometres reach = own.shape->radius + other.shape->radius;
  const std::string gap = inquiry.against(distance(own.feet(), other.feet()), reach, "the reach");
  if (touches(own, other, stage.scene_query)) return "in contact; " + gap;
  if (!within(own.feet(), other.feet(), reach)) return "no contact; " + gap;
  return fmt::format("no contact; {}, but blocked by {}", gap,
                     inquiry.blocker(own.eye(), other.eye(), SceneQuery::every_layer));
}

}  // namespace

Lines ContactAccount::noise_lines(const ExplainContext& inquiry, Sound sound,
                                  const TickContext& stage) {
  std::string noise = "a noise";
  if (!sound.kind.empty()) noise += fmt::format(" of the kind {}", sound.kind);
  noise += fmt::format(" {}, at {}", inquiry.when(stage.now), inquiry.position(sound.at));
  if (sound.loudness != factor_one) noise += ", of loudness " + factor_text(sound.loudness);
  if (const std::string cause = reject_reason(inquiry, stage); !cause.empty()) {
    return {fmt::format("hearing: did not hear {}, as {}", noise, cause)};
  }

  const Listener listener = listener_of(inquiry.observer, inquiry.mind_of(inquiry.observer), stage);
  const bool walks = listener.hearing.propagation == Propagation::navmesh;
  // The runtime locates only the noises that somebody may hear.
  if (walks) sound.on_navmesh = stage.scene_query.level().navmesh->locate(sound.at);
  Route route;
  if (!find_route(listener, sound, {any_length.max}, stage.scene_query, scratch_, route)) {
    return {fmt::format("hearing: did not hear {}, as {}", noise,
                        no_route_text(inquiry, listener, sound))};
  }
  const bool is_heard = choose_ring(listener, sound, route) != nullptr;
  Lines lines{fmt::format("hearing: {} {}", is_heard ? "heard" : "did not hear", noise)};
  if (walks) {
    lines.push_back(fmt::format("  walk: {} over the navmesh, where a straight line is {}",
                                inquiry.length(route.length),
                                inquiry.length(distance(listener.figure.feet(), sound.at))));
  }
  append(lines, muffling_lines(inquiry, listener, sound, route), "  ");
  for (const Ring& ring : listener.hearing.rings) {
    lines.push_back(fmt::format("  ring of {}: {}", inquiry.length(last_within(ring.range)),
                                ring_text(inquiry, listener, ring, sound, route)));
  }
  return lines;
}

void ContactAccount::on_stage(const ExplainContext& inquiry, const TickContext& stage) {
  if (stage.now == inquiry.tick && inquiry.archetype().touch) touch_ = touch_text(inquiry, stage);
  if (!inquiry.archetype().hearing) return;
  for (const auto& [source, sound] : stage.sounds) {
    if (source != inquiry.target) continue;
    if (std::exchange(newest_noise_tick_, stage.now) != stage.now) newest_noises_.clear();
    append(newest_noises_, noise_lines(inquiry, sound, stage));
  }
}

void ContactAccount::after_tick(const ExplainContext& inquiry) {
  for (const Event& event : inquiry.simulation.events()) {
    if (!inquiry.concerns(event)) continue;
    if (std::holds_alternative<NoiseHeard>(event.what)) last_heard_ = event.tick;
    if (const auto* damage = std::get_if<DamageTaken>(&event.what)) {
      damage_ = "damage: last hurt " + inquiry.when(event.tick) +
                (damage->hidden ? ", without learning from where" : "");
    }
  }
}

Lines ContactAccount::lines(const ExplainContext& inquiry) const {
  Lines all = newest_noises_;
  if (!inquiry.archetype().hearing) {
    all = {"hearing: it has none"};
  } else if (all.empty()) {
    all = {fmt::format("hearing: {} has made no noise", inquiry.name(inquiry.target))};
  } else if (last_heard_ && *last_heard_ != newest_noise_tick_) {
    all.push_back("  the last that it heard was " + inquiry.when(*last_heard_));
  }
  if (!touch_.empty()) all.push_back("touch: " + touch_);
  if (!damage_.empty()) all.push_back(damage_);
  return all;
}

}  // namespace sightline::inline cmd_explain
