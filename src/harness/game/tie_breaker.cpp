#include "harness/game/tie_breaker.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <numeric>

#include "harness/game/float_error.hpp"

namespace sightline::inline game {
namespace {

// Whether `test` of a line changes when the line moves this far along an axis.
template <class Test>
bool grazes(Point from, Point to, Micrometres error, bool verdict, const Test& test) {
  const std::int64_t step = error.count + 10;
  return std::ranges::any_of(std::array{Point{step, 0, 0}, Point{0, step, 0}, Point{0, 0, step}},
                             [&](Point shift) {
                               return test(from + shift, to + shift) != verdict ||
                                      test(from - shift, to - shift) != verdict;
                             });
}

// Floats add up binary fractions without error, so such a meter has no excuse.
bool has_exact_steps(const Archetype& archetype, TickRate rate) {
  const auto is_exact = [&](Millipoints per_second) {
    const std::int64_t below = thousand * rate.per_second;
    return per_second == instant || std::has_single_bit(static_cast<std::uint64_t>(
                                        below / std::gcd(below, per_second.count)));
  };
  return is_exact(archetype.meter.decay) &&
         std::ranges::all_of(archetype.sights, [&](const SightPolicy& sight) {
           return is_exact(sight.gain) && sight.by_stance.empty() &&
                  sight.gain_by_distance.empty() && sight.gain_by_angle.empty() &&
                  sight.gain_by_light.empty() && sight.gain_by_speed.empty();
         });
}

}  // namespace

void TieBreaker::ask(const Pair& pair, TieKind kind, Point from, Point to, std::int64_t other) {
  question_ = {pair.observer, pair.target, kind, from, to, {}, {}, other};
}

Micrometres TieBreaker::error() const {
  return length_error(question_.from, question_.to);
}

bool TieBreaker::decide(bool model_passes) {
  question_.passes = !model_passes;
  ties_.try_emplace(question_, now);
  return broken_.contains(question_) != model_passes;
}

Reference::PointTest TieBreaker::test_point(const Pair& pair, const Sight& sight, Point point) {
  ask(pair, TieKind::sight, eye(pair.observer), feet(pair.target));
  const Pose& pose = actors[pair.observer].pose;
  question_.facing = pose.facing + pose.head;
  question_.pitch = pose.pitch;
  sight_ = sight.policy;
  point_ = point;
  angles_tested_ = 0;
  PointTest test = Reference::test_point(pair, sight, point);
  if (test.failure == Why::faint && is_on_a_zero_knot(pair, sight, test) && decide(false)) {
    test.failure.reset();
  }
  return test;
}

bool TieBreaker::is_on_a_zero_knot(const Pair& pair, const Sight& sight, PointTest test) {
  const PointTest measured = test;
  return std::ranges::any_of(std::array{-1, 1}, [&](int step) {
    test.distance = measured.distance + Millimetres{step};
    test.angles.angle = measured.angles.angle + Millidegrees{step};
    return std::ranges::count(gain_factors(pair, sight, test), Billionths{}) == 0;
  });
}

std::optional<Reference::Heard> TieBreaker::hear(const Pair& pair, const RepeatedNoise& noise) {
  ask(pair, TieKind::hearing, feet(pair.observer), noise.first.at.value_or(feet(pair.target)));
  return Reference::hear(pair, noise);
}

bool TieBreaker::in_contact(const Pair& pair) {
  ask(pair, TieKind::touch, feet(pair.observer), feet(pair.target));
  return Reference::in_contact(pair);
}

bool TieBreaker::reaches(const Pair& sender, const Pair& receiver, const Alert& alert) {
  ask(receiver, TieKind::alert, feet(sender.observer), feet(receiver.observer));
  return Reference::reaches(sender, receiver, alert);
}

// The margin is one tie, and a rival that is just as near is another.
ActorId TieBreaker::choose_primary(Observer& observer) {
  const Point here = feet(observer.id);
  question_ = {observer.id, nobody, TieKind::primary, here, here};
  const ActorId chosen = Reference::choose_primary(observer);
  if (chosen == observer.primary || chosen == nobody) return chosen;
  const auto known = [&](const Pair& pair) { return last_known(pair).value_or(Evidence{}).at; };
  const Pair& best = *find_pair(observer.id, chosen);
  for (const Pair& rival : observer.pairs) {
    if (&rival == &best || rival.state < State::suspicious || known(rival) == known(best) ||
        rank_of(rival) != rank_of(best))
      continue;
    question_ = {observer.id, nobody, TieKind::primary, here, known(rival)};
    question_.other = now.count;
    const Millimetres behind = distance(here, known(rival)) - distance(here, known(best));
    if (to_micrometres(behind) <= error() * 2 && decide(false)) return rival.target;
  }
  return chosen;
}

bool TieBreaker::is_within(Use use, Millimetres length, Micrometres limit) {
  const bool verdict = Reference::is_within(use, length, limit);
  std::int64_t band = thousand / 2 + error().count;
  if (use == Use::primary) {
    question_.other = length.count;
    band += error().count;
  }
  return std::abs((to_micrometres(length) - limit).count) <= band ? decide(verdict) : verdict;
}

bool TieBreaker::in_cone(Millidegrees angle, Nanodegrees fov) {
  const bool verdict = Reference::in_cone(angle, fov);
  // The vertical angle comes second.
  const bool is_level = sight_->vertical_fov != round_cone && ++angles_tested_ == 1;
  const Millimetres away = is_level
                               ? level_distance(*sight_, actors[question_.observer].pose, point_)
                               : distance(question_.from, point_);
  const std::int64_t band = million / 2 + angle_error(angle, away, error()).count;
  return std::abs(to_nanodegrees(angle).count - fov.count / 2) <= band ? decide(verdict) : verdict;
}

bool TieBreaker::blocked(Use use, Point from, Point to, const Layers& ignores) {
  const auto test = [&](Point a, Point b) { return Reference::blocked(use, a, b, ignores); };
  const bool verdict = test(from, to);
  return grazes(from, to, error(), verdict, test) ? !decide(!verdict) : verdict;
}

bool TieBreaker::body_blocks(ActorId actor, Point from, Point to) {
  const bool verdict = Reference::body_blocks(actor, from, to);
  // Its sides are distances, which are ties already. This is for its top and its feet.
  const Point lift{0, error().count + 10, 0};
  const bool is_tie = Reference::body_blocks(actor, from + lift, to + lift) !=
                      Reference::body_blocks(actor, from - lift, to - lift);
  return is_tie ? !decide(!verdict) : verdict;
}

bool TieBreaker::touches(const Volume& volume, Point from, Point to) {
  const auto test = [&](Point a, Point b) { return Reference::touches(volume, a, b); };
  const bool verdict = test(from, to);
  return grazes(from, to, error(), verdict, test) ? !decide(!verdict) : verdict;
}

void TieBreaker::update_gate(const Pair& pair, Sight& sight) {
  const MicrometresPerSecond limit =
      sight.gate_open ? sight.policy->lose_speed : sight.policy->min_speed;
  Reference::update_gate(pair, sight);
  const std::int64_t speed = actors[pair.target].speed.count * thousand;
  if (limit.count == 0 || speed == 0) return;
  ask(pair, TieKind::speed, feet(pair.target), feet(pair.target), now.count);
  if (std::abs(speed - limit.count) <= thousand / 2 + error().count * rate().per_second) {
    sight.gate_open = decide(sight.gate_open);
  }
}

void TieBreaker::fill_meter(Pair& pair) {
  const std::int64_t before = pair.meter;
  Reference::fill_meter(pair);
  const Archetype& rules = *pair.archetype;
  const std::array levels{scaled(rules.meter.suspicious), scaled(rules.acquire.threshold),
                          scaled(rules.reacquire.threshold)};
  const auto is_dimmed = [](const Sight& sight) { return sight.test.clarity < factor_one; };
  if (pair.sensed.struck || pair.meter == before || pair.meter - before != pair.sensed.gain.count ||
      std::ranges::count(levels, pair.meter) == 0 ||
      (has_exact_steps(rules, rate()) && std::ranges::none_of(pair.sights, is_dimmed)))
    return;
  ask(pair, TieKind::meter, {}, {}, now.count);
  if (!decide(true)) --pair.meter;
}

void TieBreaker::drain_meter(Pair& pair) {
  const std::int64_t before = pair.meter;
  Reference::drain_meter(pair);
  const Archetype& rules = *pair.archetype;
  if (before - pair.meter != rules.meter.decay.count ||
      pair.meter != scaled(rules.release.threshold) || has_exact_steps(rules, rate()))
    return;
  ask(pair, TieKind::meter, {}, {}, now.count);
  if (!decide(true)) ++pair.meter;
}

}  // namespace sightline::inline game
