#include "harness/commands/certify/random/perturbed.hpp"

#include <algorithm>

#include "runtime/core/random.hpp"

namespace sightline::inline cmd_certify {
namespace {

// Each is many times a float's error at the distances of random play. An actor's shift stays within
// what a comparison of positions forgives.
constexpr Micrometres actor_shift{400};
constexpr Millimetres length_error{2};
constexpr Millidegrees angle_error{20};
constexpr MicrometresPerSecond speed_error{20'000};

enum PerturbedThing : std::uint8_t { lengths, angles, gains, first_gains, samples, first_free_key };

class ScenarioPerturber {
 public:
  ScenarioPerturber(const Perturbation& perturbation, TickRate rate)
      : perturbation_(perturbation), rate_(rate) {}

  Point any_shift() {
    return {draw(actor_shift.count), draw(actor_shift.count), draw(actor_shift.count)};
  }

  // By up to half the tolerance, in whole ticks. What takes no time takes none in any game.
  void move(Nanoseconds& time) {
    if (time == never || time.count == 0) return;
    const Ticks most = rate_.ticks_up({perturbation_.tolerance.count / 2});
    if (most.count == 0) return;
    time = std::max(Nanoseconds{1}, rate_.time(rate_.ticks_up(time) + Ticks{draw(most.count)}));
  }
  void move(TimeSpans& spans) {
    for (TimeSpan& span : spans) {
      move(span.from);
      move(span.to);
    }
  }

  void move(Archetype& archetype) {
    for (Nanoseconds* span :
         {&archetype.meter.decay_delay, &archetype.acquire.delay, &archetype.reacquire.delay,
          &archetype.release.delay, &archetype.memory.suspicious, &archetype.memory.lost,
          &archetype.primary.hold}) {
      move(*span);
    }
    if (archetype.alerts) {
      AlertPolicy& alerts = *archetype.alerts;
      alerts.delay = std::max(alerts.delay, rate_.time({1}));
      for (Nanoseconds* span : {&alerts.delay, &alerts.expiry, &alerts.windup}) move(*span);
    }
    for (SightPolicy& sight : archetype.sights) {
      const MicrometresPerSecond error = speed_error * perturbation_.sign(key_++);
      for (MicrometresPerSecond* speed : {&sight.min_speed, &sight.lose_speed}) {
        if (*speed > speed_error) *speed += error;
      }
    }
  }

  void move(std::vector<RepeatedNoise>& noises, Nanoseconds end) {
    std::vector<RepeatedNoise> single;
    for (const RepeatedNoise& noise : noises) {
      for (Noise one = noise.first; one.time <= std::min(noise.until, end);
           one.time += noise.every) {
        move(single.emplace_back(RepeatedNoise{.first = one, .kind = noise.kind}).first.time);
      }
    }
    noises = std::move(single);
  }

 private:
  std::int64_t draw(std::int64_t most) { return perturbation_.draw(key_++, most); }

  const Perturbation& perturbation_;
  TickRate rate_;
  std::uint64_t key_ = first_free_key;
};

}  // namespace

std::int64_t Perturbation::draw(std::uint64_t key, std::int64_t most) const {
  const std::int64_t value = Random(Random(key).next() + number / 2).between(-most, most);
  return number % 2 == 0 ? value : -value;
}

std::int64_t Perturbation::sign(std::uint64_t key) const {
  return draw(key, billion) < 0 ? -1 : 1;
}

Scenario perturbed(Scenario scenario, const Perturbation& perturbation) {
  ScenarioPerturber perturber(perturbation, scenario.tick_rate());
  const auto policy = std::make_shared<Policy>(*scenario.policy);
  scenario.policy = policy;
  for (Archetype& archetype : policy->archetypes) perturber.move(archetype);
  for (Actor& actor : scenario.actors) {
    const Point shift = perturber.any_shift();
    for (Keyframe<Point>& keyframe : actor.motion.position) keyframe.value = keyframe.value + shift;
    perturber.move(actor.present);
    perturber.move(actor.disabled);
  }
  perturber.move(scenario.noises, scenario.duration);
  for (Damage& hit : scenario.damage) perturber.move(hit.time);
  for (Cue& cue : scenario.cues) perturber.move(cue.time);
  for (Door& door : scenario.doors) perturber.move(door.present);
  for (PlacedVolume& volume : scenario.volumes) perturber.move(volume.present);
  return scenario;
}

// The phases are spread evenly, so that a glimpse between two ticks falls on one of them.
void PerturbedReference::step_out_of_phase() {
  const auto number = static_cast<std::int64_t>(perturbation_.number);
  const auto count = static_cast<std::int64_t>(perturbation_.count);
  const Nanoseconds lead{perturbation_.tolerance.count * (number / 2 * 2 + 1) / count * 3 / 4};
  step(TickRate::instant(now + Ticks{1}) + rate().instant(number % 2 == 0 ? lead : -lead));
}

bool PerturbedReference::is_within(Use use, Millimetres length, Micrometres limit) {
  return Reference::is_within(use, length + length_error * perturbation_.sign(lengths), limit);
}

Millimetres PerturbedReference::depth_in(const Volume& volume, Point from, Point to) {
  return std::max(
      Reference::depth_in(volume, from, to) + length_error * perturbation_.sign(lengths),
      Millimetres{});
}

bool PerturbedReference::in_cone(Millidegrees angle, Nanodegrees fov) {
  return Reference::in_cone(
      std::min(angle + angle_error * perturbation_.sign(angles), Millidegrees{180'000}), fov);
}

// A game's last sample may be a frame older than a noise of the same tick.
void PerturbedReference::take_evidence(Pair& pair) {
  std::vector<Evidence>& offers = pair.sensed.offers;
  if (perturbation_.tolerance.count > 0 && !pair.sensed.heard.empty() &&
      perturbation_.sign(samples) > 0) {
    for (Evidence& offer : offers) {
      if (offer.sense == Sense::sight) offer.tick = std::min(offer.tick, now - Ticks{1});
    }
  }
  Reference::take_evidence(pair);
}

void PerturbedReference::fill_meter(Pair& pair) {
  Millipoints& gain = pair.sensed.gain;
  if (gain != instant && gain.count > 0) {
    // A float holds a tick's share exactly only if that is a binary fraction.
    if (gain.count * 1024 % scaled(points(1)) != 0) {
      gain.count += (gain.count / 2000 + 1) * perturbation_.sign(gains);
    }
    // A game counts a sighting from a moment of its own.
    if (std::ranges::any_of(pair.sights, [&](const Sight& sight) {
          return sight.samples == 1 && sight.evidence.tick == now;
        })) {
      const std::int64_t most = rate().instant(perturbation_.tolerance).count / million / 2;
      gain.count += gain.count * perturbation_.draw(first_gains, most) / thousand;
    }
  }
  Reference::fill_meter(pair);
  pair.meter = std::max<std::int64_t>(0, pair.meter);
}

}  // namespace sightline::inline cmd_certify
