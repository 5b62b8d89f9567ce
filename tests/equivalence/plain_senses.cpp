#include "equivalence/plain_senses.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "core/trigonometry.hpp"

namespace sightline::plain {
namespace {

std::optional<Why> navmesh_failure(const Navmesh& navmesh, Point from, Point to) {
  const auto start = navmesh.locate(from);
  const auto end = navmesh.locate(to);
  if (!start || !end) return Why::off_navmesh;
  NavScratch scratch;
  if (!navmesh.line_is_clear(*start, *end, scratch)) return Why::occluded;
  return std::nullopt;
}

std::optional<Millimetres> walk(const Navmesh& navmesh, Point from, Point to) {
  const auto start = navmesh.locate(from);
  const auto end = navmesh.locate(to);
  if (!start || !end) return std::nullopt;
  NavScratch scratch;
  return navmesh.walk_length(*start, *end, max_coordinate, scratch);
}

}  // namespace

Senses::Senses(const Stage& stage, ActorId observer, ActorId target)
    : stage_(&stage),
      archetype_(&stage.scenario().archetype_of(observer)),
      observer_(observer),
      target_(target),
      sights_(archetype_->sights.size()) {}

Sensed Senses::sense(bool began_detected, std::vector<Report>& reports) {
  Sensed sensed;
  look(began_detected, sensed, reports);
  if (archetype_->hearing) listen(*archetype_->hearing, sensed, reports);
  feel(sensed, reports);
  return sensed;
}

bool Senses::some_sight_saw_on_last(std::int64_t samples) const {
  return std::ranges::any_of(sights_, [&](const Sight& sight) {
    return std::ssize(sight.samples) >= samples &&
           std::count(sight.samples.end() - samples, sight.samples.end(), true) == samples;
  });
}

SightFlipped Senses::test_point(std::uint32_t sight, Point point, bool widened) const {
  const SightPolicy& policy = archetype_->sights[sight];
  const Pose& pose = stage_->pose(observer_);
  const Point eye = stage_->eye(observer_);
  const Direction view =
      view_direction(rotation(to_nanodegrees(pose.facing)), rotation(to_nanodegrees(pose.pitch)));
  const Millimetres length = distance(eye, point);
  const Millidegrees angle = angle_between(view, point - eye);

  std::optional<Why> failure;
  if (!sights_[sight].gate_open) {
    failure = Why::still;
  } else if (to_micrometres(length) > (widened ? policy.lose_range : policy.range)) {
    failure = Why::range;
  } else if (to_nanodegrees(angle) * 2 > (widened ? policy.lose_fov : policy.fov)) {
    failure = Why::angle;
  } else if (policy.los == LineOfSight::navmesh) {
    failure = navmesh_failure(*stage_->scenario().level.navmesh, pose.feet, stage_->feet(target_));
  } else if (policy.los == LineOfSight::collision && stage_->blocked(eye, point, policy.ignores)) {
    failure = Why::occluded;
  }
  const std::uint32_t archetype = *stage_->scenario().actors[observer_].spec.archetype;
  return {sight, !failure, failure.value_or(Why::still), length, angle, archetype};
}

SightFlipped Senses::sample(std::uint32_t sight, bool began_detected) const {
  const SightPolicy& policy = archetype_->sights[sight];
  const bool widened =
      policy.lose_while == LoseWhile::detected ? began_detected : sights_[sight].sees();
  std::vector<SightFlipped> verdicts;
  for (const Point point : stage_->body_points(target_)) {
    verdicts.push_back(test_point(sight, point, widened));
  }
  const bool sees = std::ranges::count(verdicts, true, &SightFlipped::visible) >=
                    std::min<std::int64_t>(policy.min_points, std::ssize(verdicts));
  return *std::ranges::find(verdicts, sees, &SightFlipped::visible);
}

void Senses::look(bool began_detected, Sensed& sensed, std::vector<Report>& reports) {
  const MicrometresPerSecond speed{stage_->speed(target_).count * thousand};
  for (std::uint32_t index = 0; index < sights_.size(); ++index) {
    const SightPolicy& policy = archetype_->sights[index];
    Sight& sight = sights_[index];
    if (speed >= policy.min_speed) sight.gate_open = true;
    if (speed < policy.lose_speed) sight.gate_open = false;

    if (stage_->tick().count % std::max(Ticks{1}, stage_->ticks(policy.interval)).count == 0) {
      const SightFlipped verdict = sample(index, began_detected);
      if (verdict.visible != sight.sees()) reports.emplace_back(verdict);
      sight.samples.push_back(verdict.visible);
      sight.newest_sample = {stage_->feet(target_), stage_->tick(), Sense::sight};
    }
    if (sight.sees()) {
      sensed.seen = true;
      sensed.highest_gain = std::max(sensed.highest_gain, policy.gain);
      sensed.offers.push_back(sight.newest_sample);
    }
  }
}

void Senses::listen(const HearingPolicy& hearing, Sensed& sensed,
                    std::vector<Report>& reports) const {
  std::vector<NoiseHeard> heard;
  for (const Noise& noise : stage_->noises()) {
    if (noise.source != target_) continue;
    const Point at = noise.at.value_or(stage_->feet(target_));
    const std::optional<Millimetres> length =
        hearing.propagation == Propagation::direct
            ? distance(stage_->feet(observer_), at)
            : walk(*stage_->scenario().level.navmesh, stage_->feet(observer_), at);
    if (!length) continue;
    const bool muffled = stage_->blocked(stage_->eye(observer_),
                                         noise.at.value_or(stage_->eye(target_)), hearing.ignores);
    const Int128 factor = Int128{noise.loudness.count} * (muffled ? hearing.muffle.count : billion);

    const Ring* smallest = nullptr;
    for (const Ring& ring : hearing.rings) {
      const bool reaches =
          Int128{to_micrometres(*length).count} * billion * billion <= factor * ring.range.count;
      if (reaches && (smallest == nullptr || ring.range < smallest->range)) smallest = &ring;
    }
    if (smallest == nullptr) continue;
    heard.push_back({at, *length});
    sensed.noise_amounts.push_back(smallest->amount);
    if (smallest->acquires) sensed.struck = true;
  }
  std::ranges::sort(heard, {}, [](const NoiseHeard& noise) {
    return std::tuple{noise.distance, noise.at};
  });
  reports.insert(reports.end(), heard.begin(), heard.end());
  if (!heard.empty()) sensed.offers.push_back({heard.front().at, stage_->tick(), Sense::hearing});
}

void Senses::feel(Sensed& sensed, std::vector<Report>& reports) {
  const Scenario& scenario = stage_->scenario();
  const auto strike = [&](Sense sense) {
    sensed.struck = true;
    sensed.offers.push_back({stage_->feet(target_), stage_->tick(), sense});
  };

  const Micrometres reach =
      scenario.actors[observer_].spec.body.radius + scenario.actors[target_].spec.body.radius;
  const bool contact =
      archetype_->touch &&
      to_micrometres(distance(stage_->feet(observer_), stage_->feet(target_))) <= reach &&
      !stage_->blocked(stage_->eye(observer_), stage_->eye(target_), {});
  if (contact != contact_) reports.emplace_back(TouchFlipped{contact});
  contact_ = contact;
  if (contact) strike(Sense::touch);

  if (std::ranges::any_of(scenario.damage, [&](const Damage& damage) {
        return damage.victim == observer_ && damage.source == target_ &&
               stage_->ticks(damage.time) == stage_->tick();
      })) {
    reports.emplace_back(DamageTaken{});
    strike(Sense::damage);
  }
}

}  // namespace sightline::plain
