#include "runtime/sight_tracker.hpp"

#include <algorithm>
#include <utility>

namespace sightline {
namespace {

std::int32_t sleep_for(double allowance) {
  return static_cast<std::int32_t>(std::clamp<double>(allowance, 0, Odometer::longest_sleep));
}

SightFlipped describe(const Look& look, std::uint32_t sight, const SightVerdict& verdict) {
  const Point eye = look.observer.eye();
  const Point point = look.target.body_point(verdict.point);
  return {sight, verdict.sees, verdict.why, distance(eye, point),
          angle_between(look.view.exact(), point - eye)};
}

}  // namespace

void SightTracker::begin_leg(const Leg& leg, const ObserverState& state, const Cast& cast,
                             Desk& desk) {
  if (leg.regridded) find_neighbours(state.sightings[sight_], cast, desk);
  if (!leg.wakes_all) return;
  for (Neighbour& neighbour : neighbours_) neighbour = {neighbour.target};
}

void SightTracker::run(ObserverState& state, const View& view, const Stage& stage, Desk& desk) {
  const Sight& sight = stage.cast.role(observer_)->sights[sight_];
  const Ticks age{sight.interval.count == 1 ? 0 : stage.now.count % sight.interval.count};
  if (age.count == 0) {
    for (const std::uint32_t neighbour : find_awake(stage, desk))
      resample(neighbour, state, view, stage, desk);
  }
  for (Sighting& sighting : state.sightings[sight_]) {
    if (age.count == 0) {
      ++sighting.samples;
      sighting.at = stage.feet(sighting.target);
    }
    Sensation& sensation = desk.sensation_of(sighting.target);
    sensation.offer({sighting.at, stage.now - age, Sense::sight});
    sensation.gain = std::max(sensation.gain, sight.policy->gain);
    sensation.samples = std::max(sensation.samples, sighting.samples);
  }
}

void SightTracker::wake(ActorId target) {
  for (Neighbour& neighbour : neighbours_) {
    if (neighbour.target == target) neighbour = {target};
  }
}

Look SightTracker::look_at(ActorId target, bool sees, const Mind& mind, const View& view,
                           const Stage& stage) const {
  const Role& role = *stage.cast.role(observer_);
  Look look{role.sights[sight_], view, stage.figure(observer_), stage.figure(target)};
  if (look.sight.widens && look.sight.policy->lose_while == LoseWhile::seen) {
    look.widened = sees;
  } else if (look.sight.widens) {
    const Pair* pair = find_target(mind.pairs, target);
    look.widened = pair != nullptr && pair->state == State::detected;
  }
  if (const auto gate = role.gates[sight_]) {
    look.gate_open = stage.cast.tracks().gate_is_open(target, stage.step, *gate);
  }
  return look;
}

// The new list is those near enough, and those still seen, however far: their flip is yet to come.
void SightTracker::find_neighbours(const std::vector<Sighting>& sightings, const Cast& cast,
                                   Desk& desk) {
  constexpr std::uint8_t listed = 1;
  constexpr std::uint8_t wanted = 2;
  constexpr std::uint8_t seen = 4;
  std::vector<std::uint8_t>& marks = desk.marks;
  for (const Neighbour& neighbour : neighbours_) marks[neighbour.target] = listed;
  const auto want = [&](ActorId target) {
    if (marks[target] == 0) neighbours_.push_back({target});
    marks[target] |= wanted;
  };
  const Micrometres range = cast.role(observer_)->sights[sight_].policy->lose_range;
  cast.visit_future_targets(observer_, range + cast.widest_girth(), want);
  for (const Sighting& sighting : sightings) {
    want(sighting.target);
    marks[sighting.target] |= seen;
  }

  last_samples_.resize(neighbours_.size());
  std::size_t kept = 0;
  for (std::size_t index = 0; index < neighbours_.size(); ++index) {
    const std::uint8_t mark = std::exchange(marks[neighbours_[index].target], 0);
    neighbours_[kept] = neighbours_[index];
    last_samples_[kept] = {last_samples_[index].hint, (mark & seen) != 0};
    kept += (mark & wanted) != 0 ? 1 : 0;
  }
  neighbours_.resize(kept);
  last_samples_.resize(kept);
}

std::span<const std::uint32_t> SightTracker::find_awake(const Stage& stage, Desk& desk) const {
  const Tracks& tracks = stage.cast.tracks();
  const std::size_t step = stage.step;
  const Odometer own{tracks.travel(observer_, step), tracks.turn(observer_, step)};
  // Gathered without a branch, because which ones wake cannot be predicted.
  std::uint32_t* awake = desk.awake.data();
  std::size_t count = 0;
  const auto size = static_cast<std::uint32_t>(neighbours_.size());
  for (std::uint32_t index = 0; index < size; ++index) {
    const Neighbour neighbour = neighbours_[index];
    const std::int32_t left = (neighbour.target_travel - tracks.travel(neighbour.target, step)) |
                              (neighbour.observer_travel - own.travel) |
                              (neighbour.observer_turn - own.turn);
    awake[count] = index;
    count += left < 0 ? 1 : 0;
  }
  return {awake, count};
}

void SightTracker::resample(std::size_t neighbour, ObserverState& state, const View& view,
                            const Stage& stage, Desk& desk) {
  const ActorId target = neighbours_[neighbour].target;
  LastSample& last = last_samples_[neighbour];
  const Look look = look_at(target, last.sees, state.mind, view, stage);
  const SightVerdict verdict = sample_sight(look, stage.surroundings, last.hint, desk.navigation);

  // A game's own level may change while nobody moves.
  if (!stage.surroundings.level().ray_is_blocked) {
    constexpr double millidegrees_per_radian = 57'295;  // Rounded down.
    const Tracks& tracks = stage.cast.tracks();
    const std::int32_t travel = sleep_for(verdict.slack.travel * 1e-3);
    neighbours_[neighbour] = {target, tracks.travel(target, stage.step) + travel,
                              tracks.travel(observer_, stage.step) + travel,
                              tracks.turn(observer_, stage.step) +
                                  sleep_for(verdict.slack.turn * millidegrees_per_radian)};
  }
  if (verdict.sees == last.sees) return;

  last.sees = verdict.sees;
  std::vector<Sighting>& sightings = state.sightings[sight_];
  const auto position = position_of(sightings, target);
  verdict.sees ? sightings.insert(position, {target}) : sightings.erase(position);
  desk.events.push_back({stage.now, observer_, target, describe(look, sight_, verdict)});
}

}  // namespace sightline
