#include "runtime/world/sight_tracker.hpp"

#include <algorithm>
#include <bit>

#include "runtime/world/bystanders.hpp"

namespace sightline::inline world {
namespace {

// All that a gain reads.
void set_target(SightQuery& query, ActorId target, const PoseBuffer& poses) {
  query.target = poses.body(target);
  query.target_id = target;
  if (!query.sight.is_graded) return;
  query.light = poses.light(target);
  query.speed = poses.speed(target);
  query.stance = query.target.shape->stance_name;
}

void set_limits(SightQuery& query, const std::optional<std::size_t>& gate, ActorId target,
                bool sees, const PerceptionMemory& memory, const PoseBuffer& poses) {
  if (query.sight.widens && query.sight.policy->lose_while == LoseWhile::seen) {
    query.widened = sees;
  } else if (query.sight.widens) {
    const Pair* pair = find_target(memory.pairs, target);
    query.widened = pair != nullptr && pair->state == State::detected;
  }
  if (gate) query.gate_open = poses.gate_is_open(target, *gate);
}

void take_gain(Sighting& sighting, Millipoints gain, WorkerScratch& scratch) {
  if (gain != sighting.gain && !sighting.is_full) scratch.gain_changes.push_back(sighting.target);
  sighting.gain = gain;
}

}  // namespace

SightQuery make_sight_query(ActorId observer, std::size_t sight, ActorId target,
                            const ObserverState& state, const View& view,
                            const TickContext& context) {
  const CompiledArchetype& compiled = *context.actor_table.compiled(observer);
  SightQuery query{compiled.sights[sight], view, context.body(observer)};
  const bool sees = find_target(state.sightings[sight], target) != nullptr;
  set_target(query, target, context.poses());
  set_limits(query, compiled.gates[sight], target, sees, state.memory, context.poses());
  query.absent = !context.actor_table.can_see(observer, target);
  query.alertness = state.memory.alertness();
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

void SightTracker::find_awake(ActorId observer, const PoseBuffer& poses, WorkerScratch& scratch) {
  const Odometer own = poses.odometer(observer);
  const std::int32_t* travels = poses.travels().data();
  const std::span all = neighbours_.all();
  first_awake_ = static_cast<std::uint32_t>(scratch.awake.size());
  for (std::size_t first = 0; first < all.size(); first += 64) {
    // Gathered without a branch, because which ones wake cannot be predicted.
    std::uint64_t awake = 0;
    const std::span some = all.subspan(first, std::min<std::size_t>(64, all.size() - first));
#pragma GCC unroll 4
    for (auto one = some.rbegin(); one != some.rend(); ++one) {
      awake = 2 * awake + one->is_awake(travels[one->target], own);
    }
    for (; awake != 0; awake &= awake - 1) {
      const std::size_t index = first + std::countr_zero(awake);
      scratch.awake.push_back(static_cast<std::uint32_t>(index));
      poses.prefetch_body(all[index].target);
      neighbours_.cache(index).prefetch_self();
    }
  }
  end_awake_ = static_cast<std::uint32_t>(scratch.awake.size());
}

void SightTracker::prefetch_lines(const Collision& collision, const WorkerScratch& scratch) const {
  for (std::uint32_t place = first_awake_; place < end_awake_; ++place) {
    neighbours_.cache(scratch.awake[place]).prefetch_hint(collision);
  }
}

void SightTracker::sample(const SightTurn& turn) {
  const PoseBuffer& poses = turn.context.poses();
  const Odometer own = poses.odometer(turn.observer);
  SightQuery query{turn.compiled.sights[sight_], turn.view, poses.body(turn.observer)};
  query.alertness = turn.alertness;
  if (query.sight.minds_bodies && first_awake_ < end_awake_) {
    query.bystanders =
        find_bystanders(turn.observer, query.sight, turn.context, turn.scratch.bystanders);
  }
  for (std::uint32_t place = first_awake_; place < end_awake_; ++place) {
    resample(turn.scratch.awake[place], query, own, turn);
  }
  renew_sightings(query, turn);
}

// Takes the sample, and puts the neighbour back to sleep for as long as its verdict must stand.
inline void SightTracker::resample(std::size_t index, SightQuery& query, Odometer own,
                                   const SightTurn& turn) {
  const PoseBuffer& poses = turn.context.poses();
  Neighbour& neighbour = neighbours_.all()[index];
  const ActorId target = neighbour.target;
  set_target(query, target, poses);
  set_limits(query, turn.compiled.gates[sight_], target, neighbour.sees, turn.state.memory, poses);
  query.absent = neighbour.absent;
  const SightResult result = evaluate_sight(query, turn.context.scene_query,
                                            turn.scratch.navigation, neighbours_.cache(index));
  neighbour.sleep(result.verdict.slack, poses.travel(target), own);
  if (result.verdict.sees != neighbour.sees) {
    neighbour.sees = result.verdict.sees;
    flip(query, target, result.verdict, turn);
    if (query.sight.widens) neighbour.wake();
  }
  if (!result.verdict.sees || (!query.sight.is_graded && result.clarity == factor_one)) return;
  Sighting& sighting = *find_target(turn.state.sightings[sight_], target);
  sighting.point = result.verdict.point & Neighbour::id_mask;
  sighting.has_gain = true;
  take_gain(sighting, result.gain, turn.scratch);
}

void SightTracker::flip(const SightQuery& query, ActorId target, const SightVerdict& verdict,
                        const SightTurn& turn) const {
  const Ticks now = turn.context.now;
  std::vector<Sighting>& sightings = turn.state.sightings[sight_];
  const auto position = position_of(sightings, target);
  if (verdict.sees) {
    sightings.insert(position, {target});
  } else {
    // A pair that has waited gets the last sample's evidence now or never.
    Pair* pair = turn.state.memory.find(target);
    if (pair != nullptr && pair->is_tracked() && pair->next_tick < now) {
      pair->keep_if_newer({position->at, now - query.sight.interval, Sense::sight});
    }
    sightings.erase(position);
  }
  turn.scratch.sight_changes.push_back(target);
  turn.scratch.events.push_back(
      {now, turn.observer, target, flip_event(query, turn.compiled, verdict)});
}

// A verdict that sleeps is a sample all the same.
void SightTracker::renew_sightings(SightQuery& query, const SightTurn& turn) const {
  const PoseBuffer& poses = turn.context.poses();
  std::vector<Sighting>& sightings = turn.state.sightings[sight_];
  for (Sighting& sighting : sightings) {
    sighting.at = poses.feet(sighting.target);
    ++sighting.samples;
    if (query.sight.is_graded || sighting.gain.count == 0) continue;
    // Thin smoke dimmed it, on this sample or on the last.
    if (!sighting.has_gain) take_gain(sighting, {}, turn.scratch);
    sighting.has_gain = false;
  }
  if (!query.sight.is_graded) return;
  for (Sighting& sighting : sightings) {
    if (!sighting.has_gain) {
      set_target(query, sighting.target, poses);
      const GainFactors factors = gain_factors(query, query.target.body_point(sighting.point));
      take_gain(sighting, scaled_gain(query.sight.policy->gain, factors), turn.scratch);
    }
    sighting.has_gain = false;
  }
}

}  // namespace sightline::inline world
