#include "harness/reference/plain_senses.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <tuple>

#include "harness/reference/plain_hearing.hpp"
#include "runtime/core/trigonometry.hpp"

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

std::int64_t rounded_ratio(Int128 above, Int128 below) {
  return static_cast<std::int64_t>(divide_down<Int128>(above * 2 + below, below * 2));
}

template <class Place>
Billionths read_curve(const Curve<Place>& knots, Place x) {
  if (knots.empty()) return {billion};
  if (x <= knots.front().place) return knots.front().factor;
  for (std::size_t next = 1; next < knots.size(); ++next) {
    const auto& [x0, f0] = knots[next - 1];
    const auto& [x1, f1] = knots[next];
    if (x > x1) continue;
    return {rounded_ratio(Int128{f0.count} * (x1 - x).count + Int128{f1.count} * (x - x0).count,
                          (x1 - x0).count)};
  }
  return knots.back().factor;
}

StanceRule rule_for(const SightPolicy& policy, std::string_view stance) {
  for (const StanceRule& rule : policy.by_stance) {
    if (rule.name == stance) return rule;
  }
  return {};
}

}  // namespace

Senses::Senses(const TickContext& stage, ActorId observer, ActorId target)
    : stage_(&stage),
      archetype_(&stage.scenario().archetype_of(observer)),
      observer_(observer),
      target_(target),
      sights_(archetype_->sights.size()) {}

Sensed Senses::sense(bool began_detected, State alertness, std::vector<Report>& reports) {
  began_detected_ = began_detected;
  alertness_ = alertness;
  Sensed sensed;
  look(sensed, reports);
  listen(sensed, reports);
  feel(sensed, reports);
  return sensed;
}

bool Senses::some_sight_saw_on_last(std::int64_t samples) const {
  return std::ranges::any_of(sights_, [&](const Sight& sight) {
    return std::ssize(sight.samples) >= samples &&
           std::count(sight.samples.end() - samples, sight.samples.end(), true) == samples;
  });
}

bool Senses::may_sense() const {
  return stage_->is_awake(observer_) && stage_->is_there(target_) &&
         stage_->watches_for(observer_, target_);
}

std::vector<Point> Senses::tested_points(const SightPolicy& policy) const {
  const std::vector<Point>& all = stage_->body_points(target_);
  if (policy.point == unstated) return all;
  return {policy.point > std::ssize(all) ? all.back() : all.begin()[policy.point - 1]};
}

Senses::Measures Senses::measure(const SightPolicy& policy, Point point) const {
  const Pose& pose = stage_->pose(observer_);
  const Point eye = stage_->eye(observer_);
  const Rotation heading = rotation(to_nanodegrees(pose.facing + pose.head));
  const Direction view = view_direction(heading, rotation(to_nanodegrees(pose.pitch)));
  const auto back = [&](std::int64_t part) {
    return rounded_ratio(Int128{-policy.apex_behind.count} * part, unit_one);
  };
  const Point offset = point - (eye + Point{back(view.x), back(view.y), back(view.z)});
  const Millimetres length = distance(eye, point);
  if (policy.vertical_fov == round_cone || offset == Point{}) {
    return {length, angle_between(view, offset), {}};
  }
  const std::int64_t elevation = 90'000 - angle_between({0, unit_one, 0}, offset).count;
  const std::int64_t apart = std::abs(elevation - pose.pitch.count) % 360'000;
  return {length,
          angle_between(view_direction(heading, {}), {offset.x, 0, offset.z}),
          {std::min(apart, 360'000 - apart)}};
}

std::array<Billionths, 5> Senses::gain_factors(const SightPolicy& policy, Millimetres length,
                                               Millidegrees angle) const {
  return {read_curve(policy.gain_by_distance, to_micrometres(length)),
          read_curve(policy.gain_by_angle, to_nanodegrees(angle)),
          read_curve(policy.gain_by_light, stage_->light(target_)),
          read_curve(policy.gain_by_speed, {stage_->speed(target_).count * thousand}),
          rule_for(policy, stage_->stance(target_)).factor};
}

std::optional<Why> Senses::first_failure(std::uint32_t sight, Point point,
                                         const Measures& measures) const {
  const SightPolicy& policy = archetype_->sights[sight];
  const bool widened =
      policy.lose_while == LoseWhile::detected ? began_detected_ : sights_[sight].sees();
  const Micrometres length = to_micrometres(measures.length);
  if (!stage_->is_awake(observer_)) return Why::disabled;
  if (!may_sense() || stage_->spec(target_).kind == ActorKind::sound) return Why::absent;
  if (std::ranges::count(policy.when, alertness_) == 0) return Why::inactive;
  if (!sights_[sight].gate_open) return Why::still;
  if (length > (widened ? policy.lose_range : policy.range)) return Why::range;
  if (length < policy.min_range) return Why::too_near;
  const Int128 fov = Int128{(widened ? policy.lose_fov : policy.fov).count} *
                     read_curve(policy.fov_by_distance, length).count;
  if (Int128{to_nanodegrees(measures.angle).count} * 2 * billion > fov ||
      to_nanodegrees(measures.vertical) * 2 > policy.vertical_fov) {
    return Why::angle;
  }
  if (const auto failure = obstacle(policy, point, measures.length)) return failure;
  if (std::ranges::count(gain_factors(policy, measures.length, measures.angle), Billionths{}) > 0) {
    return Why::faint;
  }
  return std::nullopt;
}

std::optional<Why> Senses::obstacle(const SightPolicy& policy, Point point,
                                    Millimetres length) const {
  const Point eye = stage_->eye(observer_);
  if (policy.los == LineOfSight::navmesh) {
    const auto failure = navmesh_failure(*stage_->scenario().level.navmesh, stage_->feet(observer_),
                                         stage_->feet(target_));
    if (failure) return failure;
  }
  if (policy.los == LineOfSight::collision && stage_->blocked(eye, point, policy.ignores)) {
    return Why::occluded;
  }
  const auto conceals = [&](VolumeKind kind, Point from) {
    return std::ranges::any_of(stage_->volumes(kind, policy.ignores), [&](const Volume* volume) {
      return to_micrometres(length) > volume->reveal && meets(*volume, from, point);
    });
  };
  if (conceals(VolumeKind::hiding, point)) return Why::hidden;
  if (conceals(VolumeKind::smoke, eye)) return Why::smoke;
  return std::nullopt;
}

SightFlipped Senses::test_point(std::uint32_t sight, Point point) const {
  const Measures measures = measure(archetype_->sights[sight], point);
  const std::optional<Why> failure = first_failure(sight, point, measures);
  return {sight,           !failure,       failure.value_or(Why::still),
          measures.length, measures.angle, stage_->spec(observer_).archetype.value_or(0)};
}

SightFlipped Senses::sample(std::uint32_t sight) const {
  const SightPolicy& policy = archetype_->sights[sight];
  std::vector<SightFlipped> verdicts;
  for (const Point point : tested_points(policy)) verdicts.push_back(test_point(sight, point));
  const std::int64_t by_stance = rule_for(policy, stage_->stance(target_)).min_points;
  const std::int64_t needed = by_stance == unstated ? policy.min_points : by_stance;
  const bool sees = std::ranges::count(verdicts, true, &SightFlipped::visible) >=
                    std::min<std::int64_t>(needed, std::ssize(verdicts));
  return *std::ranges::find(verdicts, sees, &SightFlipped::visible);
}

void Senses::look(Sensed& sensed, std::vector<Report>& reports) {
  const MicrometresPerSecond speed{stage_->speed(target_).count * thousand};
  for (std::uint32_t index = 0; index < sights_.size(); ++index) {
    const SightPolicy& policy = archetype_->sights[index];
    Sight& sight = sights_[index];
    if (speed >= policy.min_speed) sight.gate_open = true;
    if (speed < policy.lose_speed) sight.gate_open = false;

    const Ticks interval = std::max(Ticks{1}, stage_->ticks(policy.interval));
    // A disabled sight fails at once, which also ends its run of samples.
    if (stage_->tick().count % interval.count == 0 || !stage_->is_awake(observer_)) {
      const SightFlipped verdict = sample(index);
      if (verdict.visible != sight.sees()) reports.emplace_back(verdict);
      sight.samples.push_back(verdict.visible);
      sight.newest_sample = {stage_->feet(target_), stage_->tick(), Sense::sight};
      sight.gain = policy.gain;
      if (verdict.visible && policy.gain != instant) {
        for (const Billionths factor : gain_factors(policy, verdict.distance, verdict.angle)) {
          sight.gain = std::min(
              points(million),
              Millipoints{rounded_ratio(Int128{sight.gain.count} * factor.count, billion)});
        }
      }
    }
    if (sight.sees()) {
      sensed.seen = true;
      sensed.highest_gain = std::max(sensed.highest_gain, sight.gain);
      sensed.offers.push_back(sight.newest_sample);
    }
  }
}

void Senses::listen(Sensed& sensed, std::vector<Report>& reports) const {
  std::vector<NoiseHeard> heard;
  for (const RepeatedNoise* noise : stage_->noises()) {
    if (noise->first.source != target_ || !may_sense()) continue;
    const std::optional<Hearing> hearing = hear(*stage_, observer_, alertness_, *noise);
    if (!hearing) continue;
    heard.push_back(hearing->noise);
    sensed.noise_amounts.push_back(hearing->ring->amount);
    if (hearing->ring->acquires) sensed.struck = true;
  }
  std::ranges::sort(heard, {},
                    [](const NoiseHeard& noise) { return std::tuple{noise.distance, noise.at}; });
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
      may_sense() && stage_->spec(target_).kind != ActorKind::sound &&
      !stage_->blocked(stage_->eye(observer_), stage_->eye(target_), {});
  if (contact != contact_) reports.emplace_back(TouchFlipped{contact});
  contact_ = contact;
  if (contact) strike(Sense::touch);

  const auto is_hit = [&](bool hidden) {
    return std::ranges::any_of(scenario.damage, [&](const Damage& damage) {
      return damage.victim == observer_ && damage.source == target_ && damage.hidden == hidden &&
             stage_->ticks(damage.time) == stage_->tick() && may_sense();
    });
  };
  if (is_hit(false)) {
    reports.emplace_back(DamageTaken{});
    strike(Sense::damage);
  } else if (is_hit(true)) {
    reports.emplace_back(DamageTaken{true});
    sensed.hurt_unawares = true;
    if (sensed.offers.empty()) {
      sensed.offers.push_back({stage_->feet(observer_), stage_->tick(), Sense::damage});
    }
  }
}

}  // namespace sightline::plain
