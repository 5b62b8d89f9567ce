// The part of Stepper that runs one observer's tick.
#include <algorithm>

#include "harness/route/stepper.hpp"

namespace sightline::inline route {

std::optional<Stop> Stepper::sense(std::size_t observer, Forbidden forbidden, Progress& progress,
                                   StepResult& result) {
  const ObserverFrame& frame = cast_.frame(observer, now_);
  const ActorId id = cast_.observers()[observer].actor;
  const ObserverTick tick{frame.compiled->rules, id, now_, events_, alerts_};
  auto held = std::ranges::find(progress.pairs, observer, &HeldPair::observer);
  const bool is_new = held == progress.pairs.end();
  if (!is_new && std::ranges::count(due_, id, &ScriptedEvent::forgetter) > 0)
    forget_pair(held->pair, tick);
  const State awareness = is_new ? State::unknown : held->pair.state;

  const Point feet = probe_.pose().feet;
  PairStimulus stimulus{.target = actor_};
  look(observer, awareness, progress, result);
  for (const HeldSighting& sighting : progress.sightings) {
    if (sighting.observer != observer) continue;
    stimulus.offer(feet, now_ - cast_.observers()[observer].clock.age(*sighting.sight, now_),
                   Sense::sight);
    stimulus.gain = std::max(stimulus.gain, sighting.gain);
    stimulus.samples = std::max(stimulus.samples, sighting.samples);
  }
  if (is_present_ && frame.watches) {
    if (!due_.empty()) take_events(observer, awareness, stimulus);
    if (probe_.touches(observer, now_)) {
      stimulus.offer(feet, now_, Sense::touch);
      stimulus.struck = true;
    }
  }
  if (is_new && !stimulus.sensed()) return std::nullopt;

  result.was_sensed = result.was_sensed || stimulus.sensed();
  if (is_new) held = progress.pairs.insert(held, {observer, {.target = actor_}});
  Pair& pair = held->pair;
  step_pair(pair, stimulus, nullptr, tick);
  events_.clear();
  alerts_.clear();
  if (pair.state == State::detected) return Stop{Stop::Cause::detected, id, now_, feet};
  if (forbidden == Forbidden::noticing && pair.is_tracked() && stimulus.sensed())
    return Stop{Stop::Cause::noticed, id, now_, feet};
  if (pair.is_blank()) progress.pairs.erase(held);
  return std::nullopt;
}

void Stepper::look(std::size_t observer, State awareness, Progress& progress, StepResult& result) {
  const ObserverFrame& frame = cast_.frame(observer, now_);
  const std::vector<Sight>& sights = frame.compiled->sights;
  std::vector<HeldSighting>& sightings = progress.sightings;
  if (frame.watching_since == now_ || !frame.watches)
    std::erase_if(sightings, [&](const HeldSighting& held) { return held.observer == observer; });
  if (!frame.watches) return;
  for (std::size_t index = 0; index < sights.size(); ++index) {
    const Sight& sight = sights[index];
    if (cast_.observers()[observer].clock.age(sight, now_).count != 0) continue;
    auto held = std::ranges::find_if(sightings, [&](const HeldSighting& one) {
      return one.observer == observer && one.sight == &sight;
    });
    const bool was_seen = held != sightings.end();
    const auto gain =
        is_present_ ? sampler_.sample(observer, index, now_, awareness, was_seen) : std::nullopt;
    if (!gain) {
      if (was_seen) sightings.erase(held);
      continue;
    }
    if (!was_seen) held = sightings.insert(held, {observer, &sight});
    held->gain = *gain;
    ++held->samples;
    if (sight.policy->min_speed.count > 0 || !sight.policy->gain_by_speed.empty())
      result.speed_mattered = true;
  }
}

void Stepper::take_events(std::size_t observer, State awareness, PairStimulus& stimulus) {
  const ObserverFrame& frame = cast_.frame(observer, now_);
  const std::optional<HearingPolicy>& hearing = frame.compiled->archetype->hearing;
  const PosedBody body = probe_.body();
  for (const ScriptedEvent& event : due_) {
    if (event.damage != nullptr && event.damage->victim == cast_.observers()[observer].actor) {
      stimulus.offer(body.feet(), now_, Sense::damage);
      (event.damage->hidden ? stimulus.hidden_damage : stimulus.struck) = true;
    }
    if (event.noise == nullptr || !hearing) continue;
    const Noise& noise = event.noise->first;
    Sound sound{noise.at.value_or(body.feet()), noise.at.value_or(body.eye()), noise.loudness};
    sound.kind = event.kind;
    if (hearing->propagation == Propagation::navmesh)
      sound.on_navmesh = frame.scene->level().navmesh->locate(sound.at);
    const Listener listener{*hearing, frame.compiled->hearing_filter, frame.body(),
                            std::max(frame.alertness, awareness)};
    const std::optional<Heard> heard = hear(listener, sound, *frame.scene, sound_route_);
    if (!heard) continue;
    stimulus.offer(sound.at, now_, Sense::hearing);
    stimulus.noise += heard->ring->amount;
    stimulus.struck = stimulus.struck || heard->ring->acquires;
  }
}

}  // namespace sightline::inline route
