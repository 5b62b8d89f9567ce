#include "runtime/world/observer.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace sightline::inline world {
namespace {

// Among the events of one kind and one pair.
bool precedes(const Event& a, const Event& b) {
  if (const auto* flip = std::get_if<SightFlipped>(&a.what)) {
    return flip->sight < std::get<SightFlipped>(b.what).sight;
  }
  if (const auto* noise = std::get_if<NoiseHeard>(&a.what)) {
    const auto& other = std::get<NoiseHeard>(b.what);
    return std::tie(noise->distance, noise->at) < std::tie(other.distance, other.at);
  }
  return false;
}

}  // namespace

Observer::Observer(ActorId id, std::size_t sight_count, SampleClock clock)
    : id_(id), clock_(clock) {
  for (std::uint32_t sight = 0; sight < sight_count; ++sight) trackers_.emplace_back(sight);
}

void Observer::run(ObserverState& state, const TickContext& context, WorkerScratch& scratch) {
  const CompiledArchetype& compiled = *context.actor_table.compiled(id_);
  const SightTurn turn{id_,     compiled, state, view_, alertness_.value_or(State::unknown),
                       context, scratch};
  const ObserverTick tick{compiled.rules, id_, context.now, scratch.events, scratch.alerts_sent};
  const std::size_t first_event = scratch.events.size();
  scratch.sight_changes.clear();
  scratch.stimuli.clear();

  view_.follow(*context.body(id_).pose);
  for (SightTracker& tracker : trackers_) {
    if (tracker.samples()) tracker.sample(turn);
  }
  if (!scratch.sight_changes.empty()) prefetch_targets(state.memory.pairs);
  for (const ActorId target : scratch.sight_changes) stimulus_of(target, turn);
  if (has_mail_ && !inbox_.sounds.empty()) sense_noises(turn);
  if (!within_reach_.empty() || !state.touching.empty()) sense_touch(turn);
  if (has_mail_ && !inbox_.damage.empty()) sense_damage(turn);

  const auto arrivals =
      has_mail_ ? best_for_each_target(inbox_.alerts, context) : std::span<const Alert>();
  for (const Alert& alert : arrivals) stimulus_of(alert.target, turn);
  if (deadline_ <= context.now) add_due_pairs(turn);
  if (!scratch.stimuli.empty()) step_stimulated(arrivals, turn, tick);
  if (std::exchange(has_mail_, false)) inbox_.clear();
  if (scratch.events.size() > first_event) finish_events(first_event, turn);

  if (primary_.is_awake(context)) choose_primary(turn, tick);
}

void Observer::choose_primary(const SightTurn& turn, const ObserverTick& tick) {
  PerceptionMemory& memory = turn.state.memory;
  // Of what ranks a pair, only a sight's evidence waits.
  for (Pair& pair : memory.pairs) {
    if (pair.seen) catch_up(pair, turn.state, turn.compiled, clock_, tick.now + Ticks{1});
  }
  const ActorId primary = primary_.choose(memory, tick, turn.context);
  if (primary != memory.primary) tick.report(primary, PrimaryChanged{});
  memory.primary = primary;
}

void Observer::wake_pairs(ObserverState& state) {
  for (Pair& pair : state.memory.pairs) pair.deadline = {};
  for (std::vector<Sighting>& sightings : state.sightings) {
    for (Sighting& sighting : sightings) sighting.is_full = false;
  }
  deadline_ = {};
  alertness_.reset();
  primary_.wake();
}

void Observer::wake(ActorId target) {
  for (SightTracker& tracker : trackers_) tracker.neighbours().wake(target);
}

void Observer::add_due_pairs(const SightTurn& turn) {
  deadline_ = never_ticks;
  const auto check = [&](ActorId target, Ticks deadline) {
    if (deadline <= turn.context.now) {
      stimulus_of(target, turn);
    } else {
      deadline_ = std::min(deadline_, deadline);
    }
  };
  for (const Pair& pair : turn.state.memory.pairs) check(pair.target, pair.deadline);
  for (const WindUp& wind_up : turn.state.memory.wind_ups) check(wind_up.target, wind_up.ends);
}

void Observer::step_stimulated(std::span<const Alert> arrivals, const SightTurn& turn,
                               const ObserverTick& tick) {
  PerceptionMemory& memory = turn.state.memory;
  step_pairs(memory, turn.scratch.stimuli, arrivals, tick);
  if (!turn.scratch.alerts_sent.empty()) post_alerts(id_, turn.context, turn.scratch);

  for (const WindUp& wind_up : memory.wind_ups) deadline_ = std::min(deadline_, wind_up.ends);
  for (const PairStimulus& stimulus : turn.scratch.stimuli) {
    const Pair* pair = find_target(memory.pairs, stimulus.target);
    primary_.note_step(stimulus.target, pair, memory.primary, tick);
    if (pair == nullptr) continue;
    deadline_ = std::min(deadline_, pair->deadline);
    if (!pair->seen || pair->meter < tick.rules.full) continue;
    for (std::vector<Sighting>& sightings : turn.state.sightings) {
      if (Sighting* sighting = find_target(sightings, pair->target)) sighting->is_full = true;
    }
  }
}

void Observer::finish_events(std::size_t first, const SightTurn& turn) {
  const NameRanks ranks = turn.context.actor_table.name_ranks();
  const std::span events = std::span(turn.scratch.events).subspan(first);
  std::sort(events.begin(), events.end(), [&](const Event& a, const Event& b) {
    if (a.target != b.target) return ranks[a.target] < ranks[b.target];
    return a.what.index() != b.what.index() ? a.what.index() < b.what.index() : precedes(a, b);
  });
  for (const Event& event : events) {
    const auto* change = std::get_if<StateChanged>(&event.what);
    if (change == nullptr) continue;
    alertness_.reset();
    // Leaving detected narrows cones that see nothing, which changes no verdict.
    if (change->to != State::detected) continue;
    for (std::size_t sight = 0; sight < trackers_.size(); ++sight) {
      if (turn.compiled.sights[sight].widens) trackers_[sight].neighbours().wake(event.target);
    }
  }
}

}  // namespace sightline::inline world
