#include "runtime/observer.hpp"

#include <algorithm>
#include <tuple>

#include "senses/touch.hpp"

namespace sightline {
namespace {

void strike(Desk& desk, ActorId target, Sense sense, const Stage& stage) {
  Sensation& sensation = desk.sensation_of(target);
  sensation.offer(stage.feet(target), stage.now, sense);
  sensation.struck = true;
}

// Among the events of one kind and one pair.
bool precedes(const Event& a, const Event& b) {
  if (const auto* flip = std::get_if<SightFlipped>(&a.what)) {
    return flip->sight < std::get<SightFlipped>(b.what).sight;
  }
  if (const auto* noise = std::get_if<NoiseHeard>(&a.what)) {
    const auto& other = std::get<NoiseHeard>(b.what);
    return std::tie(noise->distance, noise->at) < std::tie(other.distance, other.at);
  }
  return false;
}

// One sender's alerts all take equally long, so no two that arrive together differ only in when
// they were sent.
std::span<const Alert> best_for_each_target(std::span<Alert> alerts, const Stage& stage) {
  if (alerts.size() < 2) return alerts;
  const auto rank = [&](const Alert& alert) {
    return std::tuple(alert.target, -alert.observation.tick, -alert.expires, -alert.hops_left,
                      std::string_view(stage.actors[alert.origin].spec.name),
                      std::string_view(stage.actors[alert.sender].spec.name),
                      stage.actors[alert.sender].serial);  // A removed actor's name may be reused.
  };
  std::sort(alerts.begin(), alerts.end(),
            [&](const Alert& a, const Alert& b) { return rank(a) < rank(b); });
  const auto same_target = [](const Alert& a, const Alert& b) { return a.target == b.target; };
  return {alerts.begin(), std::unique(alerts.begin(), alerts.end(), same_target)};
}

}  // namespace

Observer::Observer(ActorId id, std::size_t sight_count) : id_(id) {
  for (std::uint32_t sight = 0; sight < sight_count; ++sight) trackers_.emplace_back(id, sight);
}

void Observer::prefetch_memory(const ObserverState& state, std::size_t turns_before) const {
  if (turns_before == 3) {
    prefetch(std::span(this, 1));
    prefetch(std::span(&state, 1));
  } else if (turns_before == 2) {
    prefetch(std::span(trackers_));
    prefetch(std::span(state.sightings));
    prefetch(std::span(state.mind.pairs));
  } else {
    for (const SightTracker& tracker : trackers_) tracker.prefetch_neighbours();
    for (const std::vector<Sighting>& sightings : state.sightings) prefetch(std::span(sightings));
  }
}

void Observer::begin_leg(const Leg& leg, const ObserverState& state, const Cast& cast, Desk& desk) {
  cast.tracks().prefetch_steps(id_, leg.begin, leg.end);
  for (SightTracker& tracker : trackers_) tracker.begin_leg(leg, state, cast, desk);
}

void Observer::run(ObserverState& state, const Stage& stage, Desk& desk) {
  const Role& role = *stage.cast.role(id_);
  const std::size_t first_event = desk.events.size();
  desk.sensations.clear();
  view_.follow(*stage.figure(id_).pose);
  for (SightTracker& tracker : trackers_) tracker.run(state, view_, stage, desk);
  if (const auto sounds = inbox_.sounds.take(stage.now); !sounds.empty())
    listen(sounds, stage, desk);
  if (role.archetype->touch) feel(state, stage, desk);
  suffer(inbox_.attackers.take(stage.now), stage, desk);

  const ObserverTick tick{role.rules, id_, stage.now, desk.events, desk.alerts_sent};
  Mind& mind = state.mind;
  step_pairs(mind, desk.sensations, best_for_each_target(inbox_.alerts.take(stage.now), stage),
             tick);
  if (!desk.alerts_sent.empty()) post_alerts(stage, desk);
  if (desk.events.size() > first_event) finish_events(first_event, stage, desk);

  const ActorId primary =
      choose_primary(mind.pairs, mind.primary, stage.feet(id_), stage.cast.name_ranks(), tick);
  if (primary != mind.primary) tick.report(primary, PrimaryChanged{});
  mind.primary = primary;
}

void Observer::wake(ActorId target) {
  for (SightTracker& tracker : trackers_) tracker.wake(target);
}

void Observer::listen(std::span<const std::uint32_t> sounds, const Stage& stage, Desk& desk) const {
  const Role& role = *stage.cast.role(id_);
  desk.heard.clear();
  for (const std::uint32_t index : sounds) {
    const auto& [source, sound] = stage.sounds[index];
    const auto heard = hear(*role.archetype->hearing, role.hearing_filter, stage.figure(id_), sound,
                            stage.surroundings, desk.navigation);
    if (heard) desk.heard.push_back({source, sound.at, *heard});
  }

  // The first offer is kept, and the nearest noise is the evidence.
  std::sort(desk.heard.begin(), desk.heard.end(), [](const auto& a, const auto& b) {
    return std::tie(a.source, a.heard.distance, a.at) < std::tie(b.source, b.heard.distance, b.at);
  });
  for (const auto& [source, at, heard] : desk.heard) {
    Sensation& sensation = desk.sensation_of(source);
    sensation.offer(at, stage.now, Sense::hearing);
    sensation.noise += heard.ring->amount;
    sensation.struck = sensation.struck || heard.ring->acquires;
    desk.events.push_back({stage.now, id_, source, NoiseHeard{at, heard.distance}});
  }
}

void Observer::feel(ObserverState& state, const Stage& stage, Desk& desk) const {
  const Figure own = stage.figure(id_);
  desk.touching.clear();
  stage.cast.visit_near(own.feet(), own.shape->radius + stage.cast.widest_radius(),
                        [&](ActorId other) {
                          if (stage.cast.forms_pair(id_, other) &&
                              touches(own, stage.figure(other), stage.surroundings)) {
                            desk.touching.push_back(other);
                          }
                        });
  std::sort(desk.touching.begin(), desk.touching.end());

  const auto report_those_only_in = [&](const auto& these, const auto& others, bool contact) {
    for (const ActorId target : these) {
      if (std::binary_search(others.begin(), others.end(), target)) continue;
      desk.events.push_back({stage.now, id_, target, TouchFlipped{contact}});
    }
  };
  report_those_only_in(desk.touching, state.touching, true);
  report_those_only_in(state.touching, desk.touching, false);
  state.touching = desk.touching;
  for (const ActorId target : state.touching) strike(desk, target, Sense::touch, stage);
}

void Observer::suffer(std::span<const ActorId> attackers, const Stage& stage, Desk& desk) const {
  for (const ActorId attacker : attackers) {
    if (desk.sensation_of(attacker).senses.has(Sense::damage)) continue;
    strike(desk, attacker, Sense::damage, stage);
    desk.events.push_back({stage.now, id_, attacker, DamageTaken{}});
  }
}

void Observer::post_alerts(const Stage& stage, Desk& desk) const {
  const Cast& cast = stage.cast;
  const Micrometres range = cast.role(id_)->archetype->alerts->range;
  const Ticks arrives = stage.now + cast.role(id_)->rules.sharing->delay;
  const Point feet = stage.feet(id_);
  cast.visit_near(feet, range, [&](ActorId receiver) {
    if (receiver == id_ || cast.attitude(id_, receiver) != Attitude::friendly) return;
    if (!within(feet, stage.feet(receiver), range)) return;
    for (const Alert& alert : desk.alerts_sent) {
      if (alert.expires > arrives && receiver != alert.origin &&
          cast.forms_pair(receiver, alert.target)) {
        desk.alerts_posted.push_back({arrives, receiver, alert});
      }
    }
  });
  desk.alerts_sent.clear();
}

void Observer::finish_events(std::size_t first, const Stage& stage, Desk& desk) {
  const NameRanks ranks = stage.cast.name_ranks();
  const std::span events = std::span(desk.events).subspan(first);
  std::sort(events.begin(), events.end(), [&](const Event& a, const Event& b) {
    if (a.target != b.target) return ranks[a.target] < ranks[b.target];
    return a.what.index() != b.what.index() ? a.what.index() < b.what.index() : precedes(a, b);
  });
  // Leaving detected narrows cones that see nothing, which changes no verdict.
  for (const Event& event : events) {
    const auto* change = std::get_if<StateChanged>(&event.what);
    if (change != nullptr && change->to == State::detected) wake(event.target);
  }
}

}  // namespace sightline
