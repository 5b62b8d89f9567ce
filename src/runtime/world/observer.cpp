#include "runtime/world/observer.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "runtime/awareness/deadline.hpp"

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

void mark_full(ActorId target, ObserverState& state) {
  for (std::vector<Sighting>& sightings : state.sightings) {
    if (Sighting* sighting = find_target(sightings, target)) sighting->is_full = true;
  }
}

Millipoints highest_gain(ActorId target, const SightTurn& turn) {
  Millipoints highest;
  for (std::size_t sight = 0; sight < turn.state.sightings.size(); ++sight) {
    if (const Sighting* sighting = find_target(turn.state.sightings[sight], target))
      highest = std::max(highest, gain_of(*sighting, turn.compiled.sights[sight]));
  }
  return highest;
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
  scratch.gain_changes.clear();
  scratch.stimuli.clear();

  view_.follow(*context.body(id_).pose);
  for (SightTracker& tracker : trackers_) {
    if (tracker.samples()) tracker.sample(turn);
  }
  if (!scratch.gain_changes.empty()) change_gains(turn);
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
  const auto caught_up = [&](Pair& pair) {
    if (pair.seen) catch_up(pair, turn.state, turn.compiled, clock_, tick.now + Ticks{1});
    return &pair;
  };
  Pair* const held = memory.find(memory.primary);
  const Pair* holder = held != nullptr && held->is_tracked() ? caught_up(*held) : nullptr;
  const int rank = holder != nullptr ? priority_rank(*holder, tick) : PrimaryTracker::any_rank;
  std::vector<const Pair*>& rivals = turn.scratch.rivals;
  rivals.clear();
  for (const PairSummary& summary : memory.summaries) {
    if (summary.least_rank <= rank) rivals.push_back(caught_up(memory.pair_of(summary)));
  }
  const ActorId primary = primary_.choose(holder, rivals, tick, turn.context);
  if (primary != memory.primary) tick.report(primary, PrimaryChanged{});
  memory.primary = primary;
}

void Observer::wake_pairs(ObserverState& state) {
  state.memory.summaries.clear();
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
  for (const PairSummary& pair : turn.state.memory.summaries) check(pair.target, pair.deadline);
  for (const WindUp& wind_up : turn.state.memory.wind_ups) check(wind_up.target, wind_up.ends);
}

void Observer::step_stimulated(std::span<const Alert> arrivals, const SightTurn& turn,
                               const ObserverTick& tick) {
  PerceptionMemory& memory = turn.state.memory;
  step_pairs(memory, turn.scratch.stimuli, arrivals, tick);
  if (!turn.scratch.alerts_sent.empty()) post_alerts(id_, turn.context, turn.scratch);

  for (const WindUp& wind_up : memory.wind_ups) deadline_ = std::min(deadline_, wind_up.ends);
  for (const PairStimulus& stimulus : turn.scratch.stimuli) {
    const PairSummary* summary = find_target(memory.summaries, stimulus.target);
    primary_.note_step(stimulus.target, summary, memory.primary);
    if (summary == nullptr) continue;
    deadline_ = std::min(deadline_, summary->deadline);
    if (stimulus.seen() && !summary->fills) mark_full(stimulus.target, turn.state);
  }
}

// A new gain changes only when a pair is due, so the pair is not stepped for it.
void Observer::change_gains(const SightTurn& turn) {
  const Ticks now = turn.context.now;
  const AwarenessRules& rules = turn.compiled.rules;
  for (const ActorId target : turn.scratch.gain_changes) {
    PairSummary* summary = find_target(turn.state.memory.summaries, target);
    if (summary == nullptr || !summary->fills || summary->deadline <= now) continue;
    Pair& pair = turn.state.memory.pair_of(*summary);
    summary->deadline = change_gain(pair, highest_gain(target, turn),
                                    turn.context.actor_table.is_clue_to(id_, target), rules, now);
    deadline_ = std::min(deadline_, summary->deadline);
    summary->fills = pair.meter < rules.full;
    if (!summary->fills) mark_full(target, turn.state);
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
