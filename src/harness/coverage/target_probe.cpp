#include "harness/coverage/target_probe.hpp"

#include <algorithm>
#include <utility>

#include "runtime/senses/touch.hpp"

namespace sightline::inline coverage {

TargetProbe::TargetProbe(const CastRecording& recording)
    : recording_(recording),
      shape_(recording.target().spec.body),
      caches_(recording.observers().size()) {}

void TargetProbe::place(const ProbePose& pose) {
  if (pose.feet != placed_.feet) {
    is_located_ = false;
    lit_scene_ = nullptr;
  }
  if (pose.stance != shape_.stance) shape_.take_stance(recording_.target().spec.body, pose.stance);
  placed_ = pose;
  pose_ = {pose.feet, pose.facing};
}

Glimpse TargetProbe::glimpse(std::size_t observer, Ticks tick) {
  const ObserverFrame& frame = recording_.frame(observer, tick);
  Glimpse found{.touches = touches(observer, tick)};
  if (!frame.watches) return found;
  const std::vector<Sight>& sights = frame.compiled->sights;
  for (std::size_t sight = 0; sight < sights.size(); ++sight) {
    const Ticks due = tick - recording_.observers()[observer].clock.age(sights[sight], tick);
    if (due < frame.watching_since) continue;
    const SightResult result = sample(observer, sight, due);
    if (!result.verdict.sees) continue;
    found.sees = true;
    found.gain = std::max(found.gain, result.gain);
  }
  return found;
}

SightResult TargetProbe::sample(std::size_t observer, std::size_t sight, Ticks tick,
                                State awareness, bool was_seen) {
  const ObserverFrame& frame = recording_.frame(observer, tick);
  const Sight& compiled = frame.compiled->sights[sight];
  const SightPolicy& policy = *compiled.policy;
  if (policy.los == LineOfSight::navmesh && !std::exchange(is_located_, true))
    on_navmesh_ = frame.scene->level().navmesh->locate(pose_.feet);

  SightQuery query{compiled, frame.view, frame.body(), body()};
  query.widened = policy.lose_while == LoseWhile::seen ? was_seen : awareness == State::detected;
  const std::size_t gate = frame.compiled->gates[sight].value_or(SIZE_MAX);
  const bool was_open = gate < 64 && (placed_.open_gates >> gate & 1) != 0;
  query.gate_open = SpeedGate{policy.min_speed, policy.lose_speed}.is_open(was_open, placed_.speed);
  query.absent = !frame.watches;
  query.alertness = std::max(frame.alertness, awareness);
  query.light = light_in(frame);
  query.speed = placed_.speed;
  query.stance = shape_.stance_name;
  if (compiled.minds_bodies) query.bystanders = frame.bystanders[sight];

  std::vector<Cache>& caches = caches_[observer];
  if (caches.size() <= sight) caches.resize(sight + 1);
  Cache& cache = caches[sight];
  if (cache.scene != frame.scene || cache.filter != compiled.filter)
    cache = {frame.scene, compiled.filter};
  return evaluate_sight(query, *frame.scene, scratch_, cache.line);
}

bool TargetProbe::touches(std::size_t observer, Ticks tick) const {
  const ObserverFrame& frame = recording_.frame(observer, tick);
  return frame.watches && frame.compiled->archetype->touch &&
         senses::touches(frame.body(), body(), *frame.scene);
}

Millipoints TargetProbe::gain(std::size_t observer, std::size_t sight, Ticks tick,
                              std::uint32_t point) {
  const ObserverFrame& frame = recording_.frame(observer, tick);
  SightQuery query{frame.compiled->sights[sight], frame.view, frame.body(), body()};
  if (!query.sight.is_graded) return query.sight.policy->gain;
  query.light = light_in(frame);
  query.speed = placed_.speed;
  query.stance = shape_.stance_name;
  return scaled_gain(query.sight.policy->gain, gain_factors(query, body().body_point(point)));
}

Billionths TargetProbe::light_in(const ObserverFrame& frame) {
  if (lit_scene_ != frame.scene || own_light_ != frame.target_light) {
    lit_scene_ = frame.scene;
    own_light_ = frame.target_light;
    light_ = frame.scene->volume_set().light_at(pose_.feet, own_light_);
  }
  return light_;
}

}  // namespace sightline::inline coverage
