// The part of Observer that turns sightings, noises, contacts and damage into stimuli.
#include <algorithm>
#include <tuple>

#include "runtime/senses/touch.hpp"
#include "runtime/world/observer.hpp"

namespace sightline::inline world {
namespace {

void strike(PairStimulus& stimulus, Sense sense, const TickContext& context) {
  stimulus.offer(context.feet(stimulus.target), context.now, sense);
  stimulus.struck = true;
}

}  // namespace

Listener listener_of(ActorId observer, const PerceptionMemory& memory, const TickContext& context) {
  const CompiledArchetype& compiled = *context.actor_table.compiled(observer);
  return {*compiled.archetype->hearing, compiled.hearing_filter, context.body(observer),
          compiled.follows_alertness ? memory.alertness() : State::unknown};
}

// A new one holds what the sights offer, so all must have had their turn.
PairStimulus& Observer::stimulus_of(ActorId target, const SightTurn& turn) const {
  std::vector<PairStimulus>& stimuli = turn.scratch.stimuli;
  const auto position = position_of(stimuli, target);
  if (position != stimuli.end() && position->target == target) return *position;
  PairStimulus& stimulus = *stimuli.insert(
      position, {.target = target, .is_clue = turn.context.actor_table.is_clue_to(id_, target)});
  for (std::size_t index = 0; index < turn.state.sightings.size(); ++index) {
    const Sighting* sighting = find_target(turn.state.sightings[index], target);
    if (sighting == nullptr) continue;
    const Sight& sight = turn.compiled.sights[index];
    stimulus.offer(sighting->at, clock_.evidence_of(*sighting, sight, turn.context.now).tick,
                   Sense::sight);
    stimulus.gain = std::max(stimulus.gain, gain_of(*sighting, sight));
    stimulus.samples = std::max(stimulus.samples, sighting->samples);
  }
  return stimulus;
}

void Observer::sense_noises(const SightTurn& turn) const {
  const TickContext& context = turn.context;
  WorkerScratch& scratch = turn.scratch;
  const Listener listener = listener_of(id_, turn.state.memory, context);
  scratch.heard.clear();
  for (const std::uint32_t index : inbox_.sounds) {
    const auto& [source, sound] = context.sounds[index];
    const auto heard = hear(listener, sound, context.scene_query, scratch.route);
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
    PairStimulus& stimulus = stimulus_of(source, turn);
    stimulus.offer(at, context.now, Sense::hearing);
    stimulus.noise += heard.ring->amount;
    stimulus.struck = stimulus.struck || heard.ring->acquires;
    scratch.events.push_back({context.now, id_, source, NoiseHeard{at, heard.distance}});
  }
}

void Observer::sense_touch(const SightTurn& turn) const {
  const TickContext& context = turn.context;
  WorkerScratch& scratch = turn.scratch;
  ObserverState& state = turn.state;
  const PosedBody own = context.body(id_);
  scratch.touching.clear();
  for (const ActorId other : within_reach_) {
    const PosedBody body = context.body(other);
    if (within(own.feet(), body.feet(), context.actor_table.widest_radius() * 2) &&
        context.actor_table.is_active(id_) && context.actor_table.can_see(id_, other) &&
        touches(own, body, context.scene_query)) {
      scratch.touching.push_back(other);
    }
  }
  if (scratch.touching.empty() && state.touching.empty()) return;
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
  for (const ActorId target : state.touching)
    strike(stimulus_of(target, turn), Sense::touch, context);
}

void Observer::sense_damage(const SightTurn& turn) {
  const TickContext& context = turn.context;
  std::vector<PendingDamage>& damage = inbox_.damage;
  // Of one source's hits only the first counts, and plain ones come first.
  std::partition(damage.begin(), damage.end(),
                 [](const PendingDamage& hit) { return !hit.hidden; });
  for (const auto [source, hidden] : damage) {
    PairStimulus& stimulus = stimulus_of(source, turn);
    if (stimulus.senses.has(Sense::damage) || stimulus.hidden_damage) continue;
    stimulus.hidden_damage = hidden;
    if (!hidden) strike(stimulus, Sense::damage, context);
    if (!stimulus.sensed()) stimulus.offer(context.feet(id_), context.now, Sense::damage);
    turn.scratch.events.push_back({context.now, id_, source, DamageTaken{hidden}});
  }
}

}  // namespace sightline::inline world
