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
void set_target(SightQuery& query, const std::optional<std::size_t>& gate, ActorId target,
                bool sees, const PerceptionMemory& memory, const TickContext& context) {
  query.target = context.body(target);
  if (query.sight.widens && query.sight.policy->lose_while == LoseWhile::seen) {
    query.widened = sees;
  } else if (query.sight.widens) {
    const Pair* pair = find_target(memory.pairs, target);
    query.widened = pair != nullptr && pair->state == State::detected;
  }
  if (query.sight.policy->min_speed.count > 0) {
    query.gate_open = context.actor_table.pose_buffer().gate_is_open(target, context.step, *gate);
  }
}

void note_conditions(SightQuery& query, ActorId target, const TickContext& context) {
  const ActorState& actor = context.actors[target];
  query.light = context.scene_query.light_at(query.target.feet(), actor.light);
  query.speed = context.actor_table.pose_buffer().speed(target, context.step);
  query.stance = actor.spec.body.stance_name(actor.stance);
}

// Flattened, because a call to find each stimulus would cost a crowd 3% of its instructions.
SIGHTLINE_FLATTEN void offer(std::vector<Sighting>& sightings, const Sight& sight, Ticks age,
                             const TickContext& context, WorkerScratch& scratch) {
  for (Sighting& sighting : sightings) {
    const Point at = age.count == 0 ? context.feet(sighting.target) : sighting.at;
    sighting.at = at;
    sighting.samples += age.count == 0 ? 1 : 0;
    PairStimulus& stimulus = scratch.stimulus_of(sighting.target);
    stimulus.offer(at, context.now - age, Sense::sight);
    stimulus.gain = std::max(stimulus.gain, sight.is_graded ? sighting.gain : sight.policy->gain);
    stimulus.samples = std::max(stimulus.samples, sighting.samples);
  }
}

}  // namespace

SightQuery make_sight_query(ActorId observer, std::size_t sight, ActorId target,
                            const ObserverState& state, const View& view,
                            const TickContext& context) {
  const CompiledArchetype& compiled = *context.actor_table.compiled(observer);
  SightQuery query{compiled.sights[sight], view, context.body(observer)};
  const bool sees = find_target(state.sightings[sight], target) != nullptr;
  set_target(query, compiled.gates[sight], target, sees, state.memory, context);
  query.absent = !context.actor_table.can_see(observer, target);
  query.alertness = state.memory.alertness();
  note_conditions(query, target, context);
  return query;
}

SightFlipped flip_event(const SightQuery& query, const CompiledArchetype& compiled,
                        const SightVerdict& verdict) {
  const Point at = query.target.body_point(verdict.point);
  return {static_cast<std::uint32_t>(&query.sight - compiled.sights.data()),
          verdict.sees,
          verdict.why,
          distance(query.observer.eye(), at),
          measure_angle(query, at),
          compiled.index};
}

void SightTracker::begin_span(const BroadPhaseSpan& span, const ObserverState& state,
                              const ActorTable& actor_table, WorkerScratch& scratch) {
  if (span.regridded) find_neighbours(state.sightings[sight_], actor_table, scratch);
  if (span.wakes_all) wake_all();
  awake_count_ = neighbours_.size();
  if (span.end - span.begin == 1) return;

  const PoseBuffer& pose_buffer = actor_table.pose_buffer();
  const Odometer own = pose_buffer.odometer(observer_, span.end - 1);
  awake_count_ = 0;
  for (Neighbour& neighbour : neighbours_) {
    const bool wakes = neighbour.is_awake(pose_buffer.travel(neighbour.target, span.end - 1), own);
    if (wakes || neighbour.sees) pose_buffer.prefetch_steps(neighbour.target, span.begin, span.end);
    if (wakes) std::swap(neighbour, neighbours_[awake_count_++]);
  }
}

void SightTracker::run(ObserverState& state, const View& view, const TickContext& context,
                       WorkerScratch& scratch) {
  const Sight& sight = context.actor_table.compiled(observer_)->sights[sight_];
  const Ticks age{sight.interval.count == 1 ? 0 : context.now.count % sight.interval.count};
  if (age.count == 0) {
    const bool may_sleep = sight.is_simple && !context.scene_query.conceals();
    may_sleep ? sample(state, view, context, scratch) : sample_fully(state, view, context, scratch);
  }
  if (!state.sightings[sight_].empty())
    offer(state.sightings[sight_], sight, age, context, scratch);
}

void SightTracker::wake(ActorId target) {
  for (std::size_t index = 0; index < neighbours_.size(); ++index) {
    if (neighbours_[index].target != target) continue;
    neighbours_[index].wake();
    if (index >= awake_count_) std::swap(neighbours_[index], neighbours_[awake_count_++]);
    return;
  }
}

void SightTracker::wake_all() {
  for (Neighbour& neighbour : neighbours_) neighbour.wake();
}

// The new list is those near enough, and those still seen, however far: their flip is yet to come.
void SightTracker::find_neighbours(const std::vector<Sighting>& sightings,
                                   const ActorTable& actor_table, WorkerScratch& scratch) {
  constexpr std::uint8_t listed = 1;
  constexpr std::uint8_t wanted = 2;
  constexpr std::uint8_t seen = 4;
  std::vector<std::uint8_t>& marks = scratch.marks;
  for (const Neighbour& neighbour : neighbours_) marks[neighbour.target] = listed;
  const auto want = [&](ActorId target) {
    if (marks[target] == 0) neighbours_.push_back({target});
    marks[target] |= wanted;
  };
  const Micrometres range = actor_table.compiled(observer_)->sights[sight_].bounds.range;
  actor_table.visit_future_targets(observer_, range + actor_table.widest_extent(), want);
  for (const Sighting& sighting : sightings) {
    want(sighting.target);
    marks[sighting.target] |= seen;
  }

  for (std::size_t index = neighbours_.size(); index-- > 0;) {
    Neighbour& neighbour = neighbours_[index];
    const std::uint8_t mark = std::exchange(marks[neighbour.target], 0);
    neighbour.sees = (mark & seen) != 0;
    neighbour.absent = neighbour.sees && !actor_table.can_see(observer_, neighbour.target);
    if (neighbour.absent) neighbour.wake();
    if ((mark & wanted) != 0) continue;
    neighbour = neighbours_.back();
    neighbours_.pop_back();
  }
}

void SightTracker::flip(Neighbour& neighbour, const SightQuery& query, const SightVerdict& verdict,
                        ObserverState& state, const TickContext& context,
                        WorkerScratch& scratch) const {
  neighbour.sees = verdict.sees;
  std::vector<Sighting>& sightings = state.sightings[sight_];
  const auto position = position_of(sightings, neighbour.target);
  verdict.sees ? sightings.insert(position, {neighbour.target}) : sightings.erase(position);
  scratch.events.push_back({context.now, observer_, neighbour.target,
                            flip_event(query, *context.actor_table.compiled(observer_), verdict)});
}

// Light, smoke and alertness change verdicts while nobody moves, so here none sleeps.
void SightTracker::sample_fully(ObserverState& state, const View& view, const TickContext& context,
                                WorkerScratch& scratch) {
  const CompiledArchetype& compiled = *context.actor_table.compiled(observer_);
  SightQuery query{compiled.sights[sight_], view, context.body(observer_)};
  if (compiled.follows_alertness) query.alertness = state.memory.alertness();
  for (Neighbour& neighbour : neighbours_) {
    set_target(query, compiled.gates[sight_], neighbour.target, neighbour.sees, state.memory,
               context);
    query.absent = neighbour.absent;
    if (!neighbour.sees && !might_see(query)) continue;
    note_conditions(query, neighbour.target, context);
    const auto [verdict, gain] = evaluate_sight(query, context.scene_query, scratch.navigation);
    if (verdict.sees != neighbour.sees) flip(neighbour, query, verdict, state, context, scratch);
    if (verdict.sees && query.sight.is_graded) {
      find_target(state.sightings[sight_], neighbour.target)->gain = gain;
    }
  }
}

// Flattened, so that a verdict stays in registers from the cone to the neighbour.
SIGHTLINE_FLATTEN void SightTracker::sample(ObserverState& state, const View& view,
                                            const TickContext& context, WorkerScratch& scratch) {
  const PoseBuffer& pose_buffer = context.actor_table.pose_buffer();
  const Odometer own = pose_buffer.odometer(observer_, context.step);
  const CompiledArchetype& compiled = *context.actor_table.compiled(observer_);
  SightQuery query{compiled.sights[sight_], view, context.body(observer_)};
  for (std::size_t first = 0; first < awake_count_; first += 64) {
    // Gathered without a branch, because which ones wake cannot be predicted.
    std::uint64_t awake = 0;
    for (std::size_t index = std::min(awake_count_, first + 64); index-- > first;) {
      const Neighbour& neighbour = neighbours_[index];
      awake = 2 * awake +
              (neighbour.is_awake(pose_buffer.travel(neighbour.target, context.step), own) ? 1 : 0);
    }
    for (; awake != 0; awake &= awake - 1) {
      Neighbour& neighbour = neighbours_[first + std::countr_zero(awake)];
      set_target(query, compiled.gates[sight_], neighbour.target, neighbour.sees, state.memory,
                 context);
      const SightVerdict verdict = resample(neighbour, query, own, context, scratch);
      if (verdict.sees != neighbour.sees) flip(neighbour, query, verdict, state, context, scratch);
    }
  }
}

// Takes the sample, and puts the neighbour back to sleep for as long as its verdict must stand.
SightVerdict SightTracker::resample(Neighbour& neighbour, const SightQuery& query, Odometer own,
                                    const TickContext& context, WorkerScratch& scratch) {
  if (neighbour.absent) return {false, Why::absent};
  const std::int32_t target_travel =
      context.actor_table.pose_buffer().travel(neighbour.target, context.step);
  const std::int32_t clear_for = std::min(neighbour.target_travel_clear - target_travel,
                                          neighbour.observer_travel_clear - own.travel);
  RayCache cache{neighbour.hint, clear_for * 1e3};
  const SightVerdict verdict = sample_sight(query, context.scene_query, cache, scratch.navigation);
  neighbour.hint = cache.hint;
  // A game's own level may change while nobody moves.
  if (context.scene_query.level().ray_is_blocked) return verdict;

  if (clear_for <= 0 && cache.clear_travel > 0) {
    const std::int32_t clear_travel = sleep_for(cache.clear_travel * 1e-3);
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
