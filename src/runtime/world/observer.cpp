#include "runtime/world/observer.hpp"

#include <algorithm>
#include <tuple>

#include "runtime/senses/touch.hpp"

namespace sightline::inline world {
namespace {

void strike(WorkerScratch& scratch, ActorId target, Sense sense, const TickContext& stage) {
  PairStimulus& stimulus = scratch.stimulus_of(target);
  stimulus.offer(stage.feet(target), stage.now, sense);
  stimulus.struck = true;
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

// One sender's alerts all take equally long while it keeps its archetype, so no two that arrive
// together differ only in when they were sent.
std::span<const Alert> best_for_each_target(std::span<Alert> alerts, const TickContext& stage) {
  if (alerts.size() < 2) return alerts;
  const auto rank = [&](const Alert& alert) {
    return std::tuple(alert.target, -alert.observation.tick, -alert.expires, -alert.hops_left,
                      std::string_view(stage.actors[alert.origin].spec.name),
                      std::string_view(stage.actors[alert.sender].spec.name),
                      stage.actors[alert.sender].serial,  // A removed actor's name may be reused.
                      alert.hops);
  };
  std::sort(alerts.begin(), alerts.end(),
            [&](const Alert& a, const Alert& b) { return rank(a) < rank(b); });
  const auto same_target = [](const Alert& a, const Alert& b) { return a.target == b.target; };
  return {alerts.begin(), std::unique(alerts.begin(), alerts.end(), same_target)};
}

}  // namespace

AlertReach alert_reach(ActorId sender, ActorId receiver, const TickContext& stage) {
  const ActorTable& cast = stage.cast;
  if (cast.attitude(sender, receiver) != Attitude::friendly) return AlertReach::not_friendly;
  if (cast.role(receiver) == nullptr || !cast.is_active(receiver)) return AlertReach::inactive;
  const CompiledArchetype& role = *cast.role(sender);
  const std::vector<std::uint32_t>& listens = cast.role(receiver)->listens;
  if (std::find(listens.begin(), listens.end(), role.channel) == listens.end()) {
    return AlertReach::other_channel;
  }
  const AlertPolicy& alerts = *role.archetype->alerts;
  const PosedBody from = stage.figure(sender);
  const PosedBody to = stage.figure(receiver);
  if (!within(from.feet(), to.feet(), alerts.range)) return AlertReach::out_of_range;
  const bool muffled =
      alerts.muffle < factor_one &&
      !within(from.feet(), to.feet(), ring_reach(alerts.range, factor_one, alerts.muffle)) &&
      stage.scene_query.blocked(from.eye(), to.eye(), role.alert_filter);
  return muffled ? AlertReach::muffled : AlertReach::reaches;
}

Listener listener_of(ActorId observer, const PerceptionMemory& mind, const TickContext& stage) {
  const CompiledArchetype& role = *stage.cast.role(observer);
  return {*role.archetype->hearing, role.hearing_filter, stage.figure(observer),
          role.follows_alertness ? mind.alertness() : State::unknown};
}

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

void Observer::begin_leg(const BroadPhaseSpan& leg, const ObserverState& state,
                         const ActorTable& cast, WorkerScratch& scratch) {
  cast.tracks().prefetch_steps(id_, leg.begin, leg.end);
  for (SightTracker& tracker : trackers_) tracker.begin_leg(leg, state, cast, scratch);
}

void Observer::run(ObserverState& state, const TickContext& stage, WorkerScratch& scratch) {
  const CompiledArchetype& role = *stage.cast.role(id_);
  const std::size_t first_event = scratch.events.size();
  scratch.stimuli.clear();
  view_.follow(*stage.figure(id_).pose);
  if (stage.cast.is_active(id_)) {
    for (SightTracker& tracker : trackers_) tracker.run(state, view_, stage, scratch);
  }
  if (const auto sounds = inbox_.sounds.take(stage.now); !sounds.empty()) {
    listen(sounds, state.mind, stage, scratch);
  }
  if (role.archetype->touch || !state.touching.empty()) feel(state, stage, scratch);
  if (const auto wounds = inbox_.wounds.take(stage.now); !wounds.empty())
    suffer(wounds, stage, scratch);
  if (stage.cast.has_clues()) {
    for (PairStimulus& stimulus : scratch.stimuli) {
      stimulus.is_clue = stage.cast.is_clue(stimulus.target);
    }
  }

  const ObserverTick tick{role.rules, id_, stage.now, scratch.events, scratch.alerts_sent};
  PerceptionMemory& mind = state.mind;
  step_pairs(mind, scratch.stimuli, best_for_each_target(inbox_.alerts.take(stage.now), stage),
             tick);
  if (!scratch.alerts_sent.empty()) post_alerts(stage, scratch);
  if (scratch.events.size() > first_event) finish_events(first_event, stage, scratch);

  const ActorId primary =
      choose_primary(mind.pairs, mind.primary, stage.feet(id_), stage.cast.name_ranks(), tick);
  if (primary != mind.primary) tick.report(primary, PrimaryChanged{});
  mind.primary = primary;
}

void Observer::wake(ActorId target) {
  for (SightTracker& tracker : trackers_) tracker.wake(target);
}

void Observer::wake_all() {
  for (SightTracker& tracker : trackers_) tracker.wake_all();
}

void Observer::listen(std::span<const std::uint32_t> sounds, const PerceptionMemory& mind,
                      const TickContext& stage, WorkerScratch& scratch) const {
  const Listener listener = listener_of(id_, mind, stage);
  scratch.heard.clear();
  for (const std::uint32_t index : sounds) {
    const auto& [source, sound] = stage.sounds[index];
    const auto heard = hear(listener, sound, stage.scene_query, scratch.navigation, scratch.route);
    if (!heard) continue;
    Point& at = scratch.heard.emplace_back(WorkerScratch::HeardFrom{source, sound.at, *heard}).at;
    if (heard->ring->scatter.count == 0) continue;
    at = scattered(
        at, heard->ring->scatter,
        {stage.seed, stage.now, stage.actors[id_].spec.name, stage.actors[source].spec.name});
  }

  // The first offer is kept, and the nearest noise is the evidence.
  std::sort(scratch.heard.begin(), scratch.heard.end(), [](const auto& a, const auto& b) {
    return std::tie(a.source, a.heard.distance, a.at) < std::tie(b.source, b.heard.distance, b.at);
  });
  for (const auto& [source, at, heard] : scratch.heard) {
    PairStimulus& stimulus = scratch.stimulus_of(source);
    stimulus.offer(at, stage.now, Sense::hearing);
    stimulus.noise += heard.ring->amount;
    stimulus.struck = stimulus.struck || heard.ring->acquires;
    scratch.events.push_back({stage.now, id_, source, NoiseHeard{at, heard.distance}});
  }
}

void Observer::feel(ObserverState& state, const TickContext& stage, WorkerScratch& scratch) const {
  const PosedBody own = stage.figure(id_);
  scratch.touching.clear();
  const auto reach_for = [&](ActorId other) {
    if (stage.cast.forms_pair(id_, other) && touches(own, stage.figure(other), stage.scene_query)) {
      scratch.touching.push_back(other);
    }
  };
  if (stage.cast.is_active(id_) && stage.cast.role(id_)->archetype->touch) {
    stage.cast.visit_near(own.feet(), own.shape->radius + stage.cast.widest_radius(), reach_for);
  }
  std::sort(scratch.touching.begin(), scratch.touching.end());

  const auto report_those_only_in = [&](const auto& these, const auto& others, bool contact) {
    for (const ActorId target : these) {
      if (std::binary_search(others.begin(), others.end(), target)) continue;
      scratch.events.push_back({stage.now, id_, target, TouchFlipped{contact}});
    }
  };
  report_those_only_in(scratch.touching, state.touching, true);
  report_those_only_in(state.touching, scratch.touching, false);
  state.touching = scratch.touching;
  for (const ActorId target : state.touching) strike(scratch, target, Sense::touch, stage);
}

void Observer::suffer(std::span<PendingDamage> wounds, const TickContext& stage,
                      WorkerScratch& scratch) const {
  // Of one source's wounds only the first counts, and plain ones come first.
  std::partition(wounds.begin(), wounds.end(),
                 [](const PendingDamage& wound) { return !wound.hidden; });
  for (const auto [source, hidden] : wounds) {
    PairStimulus& stimulus = scratch.stimulus_of(source);
    if (stimulus.senses.has(Sense::damage) || stimulus.jolted) continue;
    stimulus.jolted = hidden;
    if (!hidden) strike(scratch, source, Sense::damage, stage);
    if (!stimulus.sensed()) stimulus.offer(stage.feet(id_), stage.now, Sense::damage);
    scratch.events.push_back({stage.now, id_, source, DamageTaken{hidden}});
  }
}

void Observer::post_alerts(const TickContext& stage, WorkerScratch& scratch) const {
  const ActorTable& cast = stage.cast;
  const Micrometres range = cast.role(id_)->archetype->alerts->range;
  const Ticks arrives = stage.now + cast.role(id_)->rules.sharing->delay;
  cast.visit_near(stage.feet(id_), range, [&](ActorId receiver) {
    if (receiver == id_ || alert_reach(id_, receiver, stage) != AlertReach::reaches) return;
    for (const Alert& alert : scratch.alerts_sent) {
      if (alert.expires > arrives && receiver != alert.origin &&
          cast.forms_pair(receiver, alert.target)) {
        scratch.alerts_posted.push_back({arrives, receiver, alert});
      }
    }
  });
  scratch.alerts_sent.clear();
}

void Observer::finish_events(std::size_t first, const TickContext& stage, WorkerScratch& scratch) {
  const NameRanks ranks = stage.cast.name_ranks();
  const std::span events = std::span(scratch.events).subspan(first);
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

}  // namespace sightline::inline world
