#include "runtime/world/observer.hpp"

#include <algorithm>
#include <tuple>

#include "runtime/senses/touch.hpp"

namespace sightline::inline world {
namespace {

void strike(WorkerScratch& scratch, ActorId target, Sense sense, const TickContext& context) {
  PairStimulus& stimulus = scratch.stimulus_of(target);
  stimulus.offer(context.feet(target), context.now, sense);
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

}  // namespace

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

Listener listener_of(ActorId observer, const PerceptionMemory& memory, const TickContext& context) {
  const CompiledArchetype& compiled = *context.actor_table.compiled(observer);
  return {*compiled.archetype->hearing, compiled.hearing_filter, context.body(observer),
          compiled.follows_alertness ? memory.alertness() : State::unknown};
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
    prefetch(std::span(state.memory.pairs));
  } else {
    for (const SightTracker& tracker : trackers_) tracker.prefetch_neighbours();
    for (const std::vector<Sighting>& sightings : state.sightings) prefetch(std::span(sightings));
  }
}

void Observer::begin_span(const BroadPhaseSpan& span, const ObserverState& state,
                          const ActorTable& actor_table, WorkerScratch& scratch) {
  actor_table.pose_buffer().prefetch_steps(id_, span.begin, span.end);
  for (SightTracker& tracker : trackers_) tracker.begin_span(span, state, actor_table, scratch);
}

void Observer::run(ObserverState& state, const TickContext& context, WorkerScratch& scratch) {
  const CompiledArchetype& compiled = *context.actor_table.compiled(id_);
  const std::size_t first_event = scratch.events.size();
  scratch.stimuli.clear();
  view_.follow(*context.body(id_).pose);
  if (context.actor_table.is_active(id_)) {
    for (SightTracker& tracker : trackers_) tracker.run(state, view_, context, scratch);
  }
  if (const auto sounds = inbox_.sounds.take(context.now); !sounds.empty()) {
    sense_noises(sounds, state.memory, context, scratch);
  }
  if (compiled.archetype->touch || !state.touching.empty()) sense_touch(state, context, scratch);
  if (const auto damage = inbox_.damage.take(context.now); !damage.empty())
    sense_damage(damage, context, scratch);
  if (context.actor_table.has_clues()) {
    for (PairStimulus& stimulus : scratch.stimuli) {
      stimulus.is_clue = context.actor_table.is_clue(stimulus.target);
    }
  }

  const ObserverTick tick{compiled.rules, id_, context.now, scratch.events, scratch.alerts_sent};
  PerceptionMemory& memory = state.memory;
  step_pairs(memory, scratch.stimuli,
             best_for_each_target(inbox_.alerts.take(context.now), context), tick);
  if (!scratch.alerts_sent.empty()) post_alerts(context, scratch);
  if (scratch.events.size() > first_event) finish_events(first_event, context, scratch);

  const ActorId primary = choose_primary(memory.pairs, memory.primary, context.feet(id_),
                                         context.actor_table.name_ranks(), tick);
  if (primary != memory.primary) tick.report(primary, PrimaryChanged{});
  memory.primary = primary;
}

void Observer::wake(ActorId target) {
  for (SightTracker& tracker : trackers_) tracker.wake(target);
}

void Observer::wake_all() {
  for (SightTracker& tracker : trackers_) tracker.wake_all();
}

void Observer::sense_noises(std::span<const std::uint32_t> sounds, const PerceptionMemory& memory,
                            const TickContext& context, WorkerScratch& scratch) const {
  const Listener listener = listener_of(id_, memory, context);
  scratch.heard.clear();
  for (const std::uint32_t index : sounds) {
    const auto& [source, sound] = context.sounds[index];
    const auto heard =
        hear(listener, sound, context.scene_query, scratch.navigation, scratch.route);
    if (!heard) continue;
    Point& at = scratch.heard.emplace_back(WorkerScratch::HeardFrom{source, sound.at, *heard}).at;
    if (heard->ring->scatter.count == 0) continue;
    at = scattered(at, heard->ring->scatter,
                   {context.seed, context.now, context.actors[id_].spec.name,
                    context.actors[source].spec.name});
  }

  // The first offer is kept, and the nearest noise is the evidence.
  std::sort(scratch.heard.begin(), scratch.heard.end(), [](const auto& a, const auto& b) {
    return std::tie(a.source, a.heard.distance, a.at) < std::tie(b.source, b.heard.distance, b.at);
  });
  for (const auto& [source, at, heard] : scratch.heard) {
    PairStimulus& stimulus = scratch.stimulus_of(source);
    stimulus.offer(at, context.now, Sense::hearing);
    stimulus.noise += heard.ring->amount;
    stimulus.struck = stimulus.struck || heard.ring->acquires;
    scratch.events.push_back({context.now, id_, source, NoiseHeard{at, heard.distance}});
  }
}

void Observer::sense_touch(ObserverState& state, const TickContext& context,
                           WorkerScratch& scratch) const {
  const PosedBody own = context.body(id_);
  scratch.touching.clear();
  const auto test_contact = [&](ActorId other) {
    if (context.actor_table.forms_pair(id_, other) &&
        touches(own, context.body(other), context.scene_query)) {
      scratch.touching.push_back(other);
    }
  };
  if (context.actor_table.is_active(id_) && context.actor_table.compiled(id_)->archetype->touch) {
    context.actor_table.visit_near(
        own.feet(), own.shape->radius + context.actor_table.widest_radius(), test_contact);
  }
  std::sort(scratch.touching.begin(), scratch.touching.end());

  const auto report_those_only_in = [&](const auto& these, const auto& others, bool contact) {
    for (const ActorId target : these) {
      if (std::binary_search(others.begin(), others.end(), target)) continue;
      scratch.events.push_back({context.now, id_, target, TouchFlipped{contact}});
    }
  };
  report_those_only_in(scratch.touching, state.touching, true);
  report_those_only_in(state.touching, scratch.touching, false);
  state.touching = scratch.touching;
  for (const ActorId target : state.touching) strike(scratch, target, Sense::touch, context);
}

void Observer::sense_damage(std::span<PendingDamage> damage, const TickContext& context,
                            WorkerScratch& scratch) const {
  // Of one source's hits only the first counts, and plain ones come first.
  std::partition(damage.begin(), damage.end(),
                 [](const PendingDamage& hit) { return !hit.hidden; });
  for (const auto [source, hidden] : damage) {
    PairStimulus& stimulus = scratch.stimulus_of(source);
    if (stimulus.senses.has(Sense::damage) || stimulus.hidden_damage) continue;
    stimulus.hidden_damage = hidden;
    if (!hidden) strike(scratch, source, Sense::damage, context);
    if (!stimulus.sensed()) stimulus.offer(context.feet(id_), context.now, Sense::damage);
    scratch.events.push_back({context.now, id_, source, DamageTaken{hidden}});
  }
}

void Observer::post_alerts(const TickContext& context, WorkerScratch& scratch) const {
  const ActorTable& actor_table = context.actor_table;
  const Micrometres range = actor_table.compiled(id_)->archetype->alerts->range;
  const Ticks arrives = context.now + actor_table.compiled(id_)->rules.alerts->delay;
  actor_table.visit_near(context.feet(id_), range, [&](ActorId receiver) {
    if (receiver == id_ || alert_reach(id_, receiver, context) != AlertReach::reaches) return;
    for (const Alert& alert : scratch.alerts_sent) {
      if (alert.expires > arrives && receiver != alert.origin &&
          actor_table.forms_pair(receiver, alert.target)) {
        scratch.alerts_posted.push_back({arrives, receiver, alert});
      }
    }
  });
  scratch.alerts_sent.clear();
}

void Observer::finish_events(std::size_t first, const TickContext& context,
                             WorkerScratch& scratch) {
  const NameRanks ranks = context.actor_table.name_ranks();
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
