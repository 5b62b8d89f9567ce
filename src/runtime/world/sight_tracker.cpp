#include "runtime/world/sight_tracker.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/senses/sight_result.hpp"

namespace sightline::inline world {
namespace {

std::int32_t sleep_for(double allowance) {
  return static_cast<std::int32_t>(std::clamp<double>(allowance, 0, Odometer::longest_sleep));
}

// All that a simple sight reads.
void aim(SightQuery& look, const std::optional<std::size_t>& gate, ActorId target, bool sees,
         const PerceptionMemory& mind, const TickContext& stage) {
  look.target = stage.figure(target);
  if (look.sight.widens && look.sight.policy->lose_while == LoseWhile::seen) {
    look.widened = sees;
  } else if (look.sight.widens) {
    const Pair* pair = find_target(mind.pairs, target);
    look.widened = pair != nullptr && pair->state == State::detected;
  }
  if (look.sight.policy->min_speed.count > 0) {
    look.gate_open = stage.cast.tracks().gate_is_open(target, stage.step, *gate);
  }
}

void note_conditions(SightQuery& look, ActorId target, const TickContext& stage) {
  const ActorState& actor = stage.actors[target];
  look.light = stage.scene_query.light_at(look.target.feet(), actor.light);
  look.speed = stage.cast.tracks().speed(target, stage.step);
  look.stance = actor.spec.body.stance_name(actor.stance);
}

// Flattened, because a call to find each stimulus would cost a crowd 3% of its instructions.
SIGHTLINE_FLATTEN void offer(std::vector<Sighting>& sightings, const Sight& sight, Ticks age,
                             const TickContext& stage, WorkerScratch& scratch) {
  for (Sighting& sighting : sightings) {
    const Point at = age.count == 0 ? stage.feet(sighting.target) : sighting.at;
    sighting.at = at;
    sighting.samples += age.count == 0 ? 1 : 0;
    PairStimulus& stimulus = scratch.stimulus_of(sighting.target);
    stimulus.offer(at, stage.now - age, Sense::sight);
    stimulus.gain = std::max(stimulus.gain, sight.is_graded ? sighting.gain : sight.policy->gain);
    stimulus.samples = std::max(stimulus.samples, sighting.samples);
  }
}

}  // namespace

SightQuery look_at(ActorId observer, std::size_t sight, ActorId target, const ObserverState& state,
                   const View& view, const TickContext& stage) {
  const CompiledArchetype& role = *stage.cast.role(observer);
  SightQuery look{role.sights[sight], view, stage.figure(observer)};
  const bool sees = find_target(state.sightings[sight], target) != nullptr;
  aim(look, role.gates[sight], target, sees, state.mind, stage);
  look.absent = !stage.cast.can_see(observer, target);
  look.alertness = state.mind.alertness();
  note_conditions(look, target, stage);
  return look;
}

SightFlipped describe(const SightQuery& look, const CompiledArchetype& role,
                      const SightVerdict& verdict) {
  const Point at = look.target.body_point(verdict.point);
  return {static_cast<std::uint32_t>(&look.sight - role.sights.data()),
          verdict.sees,
          verdict.why,
          distance(look.observer.eye(), at),
          measure_angle(look, at),
          role.index};
}

void SightTracker::begin_leg(const BroadPhaseSpan& leg, const ObserverState& state,
                             const ActorTable& cast, WorkerScratch& scratch) {
  if (leg.regridded) find_neighbours(state.sightings[sight_], cast, scratch);
  if (leg.wakes_all) wake_all();
  restless_ = neighbours_.size();
  if (leg.end - leg.begin == 1) return;

  const PoseBuffer& tracks = cast.tracks();
  const Odometer own = tracks.odometer(observer_, leg.end - 1);
  restless_ = 0;
  for (Neighbour& neighbour : neighbours_) {
    const bool wakes = neighbour.is_awake(tracks.travel(neighbour.target, leg.end - 1), own);
    if (wakes || neighbour.sees) tracks.prefetch_steps(neighbour.target, leg.begin, leg.end);
    if (wakes) std::swap(neighbour, neighbours_[restless_++]);
  }
}

void SightTracker::run(ObserverState& state, const View& view, const TickContext& stage,
                       WorkerScratch& scratch) {
  const Sight& sight = stage.cast.role(observer_)->sights[sight_];
  const Ticks age{sight.interval.count == 1 ? 0 : stage.now.count % sight.interval.count};
  if (age.count == 0) {
    const bool may_sleep = sight.is_simple && !stage.scene_query.conceals();
    may_sleep ? sample(state, view, stage, scratch) : examine(state, view, stage, scratch);
  }
  if (!state.sightings[sight_].empty()) offer(state.sightings[sight_], sight, age, stage, scratch);
}

void SightTracker::wake(ActorId target) {
  for (std::size_t index = 0; index < neighbours_.size(); ++index) {
    if (neighbours_[index].target != target) continue;
    neighbours_[index].wake();
    if (index >= restless_) std::swap(neighbours_[index], neighbours_[restless_++]);
    return;
  }
}

void SightTracker::wake_all() {
  for (Neighbour& neighbour : neighbours_) neighbour.wake();
}

// The new list is those near enough, and those still seen, however far: their flip is yet to come.
void SightTracker::find_neighbours(const std::vector<Sighting>& sightings, const ActorTable& cast,
                                   WorkerScratch& scratch) {
  constexpr std::uint8_t listed = 1;
  constexpr std::uint8_t wanted = 2;
  constexpr std::uint8_t seen = 4;
  std::vector<std::uint8_t>& marks = scratch.marks;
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

  for (std::size_t index = neighbours_.size(); index-- > 0;) {
    Neighbour& neighbour = neighbours_[index];
    const std::uint8_t mark = std::exchange(marks[neighbour.target], 0);
    neighbour.sees = (mark & seen) != 0;
    neighbour.absent = neighbour.sees && !cast.can_see(observer_, neighbour.target);
    if (neighbour.absent) neighbour.wake();
    if ((mark & wanted) != 0) continue;
    neighbour = neighbours_.back();
    neighbours_.pop_back();
  }
}

void SightTracker::flip(Neighbour& neighbour, const SightQuery& look, const SightVerdict& verdict,
                        ObserverState& state, const TickContext& stage,
                        WorkerScratch& scratch) const {
  neighbour.sees = verdict.sees;
  std::vector<Sighting>& sightings = state.sightings[sight_];
  const auto position = position_of(sightings, neighbour.target);
  verdict.sees ? sightings.insert(position, {neighbour.target}) : sightings.erase(position);
  scratch.events.push_back({stage.now, observer_, neighbour.target,
                            describe(look, *stage.cast.role(observer_), verdict)});
}

// Light, smoke and alertness change verdicts while nobody moves, so here none sleeps.
void SightTracker::examine(ObserverState& state, const View& view, const TickContext& stage,
                           WorkerScratch& scratch) {
  const CompiledArchetype& role = *stage.cast.role(observer_);
  SightQuery look{role.sights[sight_], view, stage.figure(observer_)};
  if (role.follows_alertness) look.alertness = state.mind.alertness();
  for (Neighbour& neighbour : neighbours_) {
    aim(look, role.gates[sight_], neighbour.target, neighbour.sees, state.mind, stage);
    look.absent = neighbour.absent;
    if (!neighbour.sees && !might_see(look)) continue;
    note_conditions(look, neighbour.target, stage);
    const auto [verdict, gain] = evaluate_sight(look, stage.scene_query, scratch.navigation);
    if (verdict.sees != neighbour.sees) flip(neighbour, look, verdict, state, stage, scratch);
    if (verdict.sees && look.sight.is_graded) {
      find_target(state.sightings[sight_], neighbour.target)->gain = gain;
    }
  }
}

// Flattened, so that a verdict stays in registers from the cone to the neighbour.
SIGHTLINE_FLATTEN void SightTracker::sample(ObserverState& state, const View& view,
                                            const TickContext& stage, WorkerScratch& scratch) {
  const PoseBuffer& tracks = stage.cast.tracks();
  const Odometer own = tracks.odometer(observer_, stage.step);
  const CompiledArchetype& role = *stage.cast.role(observer_);
  SightQuery look{role.sights[sight_], view, stage.figure(observer_)};
  for (std::size_t first = 0; first < restless_; first += 64) {
    // Gathered without a branch, because which ones wake cannot be predicted.
    std::uint64_t awake = 0;
    for (std::size_t index = std::min(restless_, first + 64); index-- > first;) {
      const Neighbour& neighbour = neighbours_[index];
      awake = 2 * awake +
              (neighbour.is_awake(tracks.travel(neighbour.target, stage.step), own) ? 1 : 0);
    }
    for (; awake != 0; awake &= awake - 1) {
      Neighbour& neighbour = neighbours_[first + std::countr_zero(awake)];
      aim(look, role.gates[sight_], neighbour.target, neighbour.sees, state.mind, stage);
      const SightVerdict verdict = resample(neighbour, look, own, stage, scratch);
      if (verdict.sees != neighbour.sees) flip(neighbour, look, verdict, state, stage, scratch);
    }
  }
}

// Takes the sample, and puts the neighbour back to sleep for as long as its verdict must stand.
SightVerdict SightTracker::resample(Neighbour& neighbour, const SightQuery& look, Odometer own,
                                    const TickContext& stage, WorkerScratch& scratch) {
  if (neighbour.absent) return {false, Why::absent};
  const std::int32_t target_travel = stage.cast.tracks().travel(neighbour.target, stage.step);
  const std::int32_t clear_for = std::min(neighbour.target_travel_clear - target_travel,
                                          neighbour.observer_travel_clear - own.travel);
  LineMemo memo{neighbour.hint, clear_for * 1e3};
  const SightVerdict verdict = sample_sight(look, stage.scene_query, memo, scratch.navigation);
  neighbour.hint = memo.hint;
  // A game's own level may change while nobody moves.
  if (stage.scene_query.level().ray_is_blocked) return verdict;

  if (clear_for <= 0 && memo.clear_travel > 0) {
    const std::int32_t clear_travel = sleep_for(memo.clear_travel * 1e-3);
    neighbour.target_travel_clear = target_travel + clear_travel;
    neighbour.observer_travel_clear = own.travel + clear_travel;
  }
  constexpr double millidegrees_per_radian = 57'295;  // Rounded down.
  const std::int32_t travel = sleep_for(verdict.slack.travel * 1e-3);
  neighbour.target_travel = target_travel + travel;
  neighbour.observer_travel = own.travel + travel;
  neighbour.observer_turn = own.turn + sleep_for(verdict.slack.turn * millidegrees_per_radian);
  return verdict;
}

}  // namespace sightline::inline world
