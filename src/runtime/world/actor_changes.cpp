// The part of Simulation by which a game changes its actors between ticks.
#include <algorithm>
#include <tuple>
#include <utility>

#include "runtime/core/actor_id.hpp"
#include "runtime/senses/sight_result.hpp"
#include "runtime/world/simulation.hpp"

namespace sightline::inline world {

// The next tick steps all its pairs.
ObserverState& Simulation::to_change(ActorId observer) {
  this->observer(observer);
  observers_[observer].wake_pairs(observer_states_[observer]);
  return observer_states_[observer];
}

void Simulation::set_stagger(bool staggered) {
  state_.staggered = staggered;
  for (ActorId actor = 0; actor < observers_.size(); ++actor) {
    observers_[actor].set_clock(SampleClock::of(state_.actors[actor].spec.name, staggered));
  }
}

void Simulation::forget(ActorId observer, ActorId target) {
  PerceptionMemory& memory = to_change(observer).memory;
  const CompiledArchetype& compiled =
      compiled_policy_.by_archetype[*state_.actors[observer].spec.archetype];
  for (Pair& pair : memory.pairs) {
    if (target != nobody && pair.target != target) continue;
    if (pair.is_tracked()) state_.forgettings.push_back({observer, pair.target, pair.state});
    // The last tick's events are still being read, so this one goes to a list that nobody reads.
    unreported_.clear();
    std::vector<Alert> none_sent;
    forget_pair(pair, {compiled.rules, observer, state_.next_tick, unreported_, none_sent});
    erase_target(memory.wind_ups, pair.target);
    observers_[observer].wake(pair.target);  // The cones may narrow.
  }
}

void Simulation::define_stance(ActorId actor, Stance stance) {
  ActorState& state = state_.actors[actor];
  std::vector<Stance>& stances = state.spec.body.stances;
  const auto place = std::partition_point(stances.begin(), stances.end(), [&](const Stance& known) {
    return known.name < stance.name;
  });
  if (place != stances.end() && place->name == stance.name) {
    *place = std::move(stance);
  } else {
    if (place - stances.begin() < std::int64_t{state.stance}) ++state.stance;
    stances.insert(place, std::move(stance));
  }
  if (actor < actor_table_.size()) actor_table_.pose_buffer().set_body(actor, state.spec.body);
  actor_table_.note_change(actor);
}

void Simulation::set_stance(ActorId actor, StanceId stance) {
  if (std::exchange(state_.actors[actor].stance, stance) != stance)
    actor_table_.note_stance_change();
}

void Simulation::set_presence(ActorId actor, Presence presence) {
  if (std::exchange(state_.actors[actor].presence, presence) == presence) return;
  actor_table_.note_change(actor);
  if (presence == Presence::active) return;
  ObserverState& observer = to_change(actor);
  for (std::uint32_t sight = 0; sight < observer.sightings.size(); ++sight) {
    end_sightings(actor, sight, Why::disabled);
  }
  observer.memory.wind_ups.clear();
}

// A clue that is in view has no deadline, and with another attitude it may be a clue no more.
void Simulation::note_change_of_sides() {
  state_.sides_changed = true;
  if (!compiled_policy_.notices_disabled) return;
  for (ActorId actor = 0; actor < state_.actors.size(); ++actor) {
    if (state_.actors[actor].spec.archetype) to_change(actor);
  }
}

void Simulation::set_team(ActorId actor, const std::string& team) {
  if (state_.actors[actor].spec.team == team) return;
  state_.actors[actor].spec.team = team;
  actor_table_.note_change(actor);
  note_change_of_sides();
}

void Simulation::set_attitude(AttitudeRule rule) {
  std::sort(rule.teams.begin(), rule.teams.end());
  std::vector<AttitudeRule>& rules = state_.attitudes;
  const auto place =
      std::partition_point(rules.begin(), rules.end(),
                           [&](const AttitudeRule& known) { return known.teams < rule.teams; });
  if (place != rules.end() && place->teams == rule.teams) {
    place->is = rule.is;
  } else {
    rules.insert(place, std::move(rule));
  }
  actor_table_.set_teams(Teams(*policy_, rules), state_);
  note_change_of_sides();
}

void Simulation::set_archetype(ActorId observer, std::uint32_t archetype) {
  std::uint32_t& present = *state_.actors[observer].spec.archetype;
  if (present == archetype) return;
  const std::vector<Sight>& before = compiled_policy_.by_archetype[present].sights;
  const std::vector<Sight>& after = compiled_policy_.by_archetype[archetype].sights;
  ObserverState& state = to_change(observer);
  std::vector<std::vector<Sighting>> kept(after.size());
  for (std::uint32_t sight = 0; sight < before.size(); ++sight) {
    const Sight& old = before[sight];
    const auto match = std::find_if(after.begin(), after.end(), [&](const Sight& other) {
      return other.policy->name == old.policy->name && other.interval == old.interval;
    });
    if (match == after.end()) {
      end_sightings(observer, sight, Why::inactive);
      continue;
    }
    for (Sighting& sighting : state.sightings[sight]) {
      sighting.gain = gain_of(sighting, old);
      if (!match->is_graded) sighting.gain = {};
    }
    kept[match - after.begin()] = std::move(state.sightings[sight]);
  }

  present = archetype;
  state.sightings = std::move(kept);
  state.memory.wind_ups.clear();
  reset_observer(observer);
  for (Watch& watch : watches_) {
    if (watch.observer == observer) watch.samples.assign(after.size(), {false, Why::inactive});
  }
  state_.sides_changed = true;
}

void Simulation::end_sightings(ActorId observer, std::uint32_t sight, Why why) {
  std::vector<Sighting>& sightings = observer_states_[observer].sightings[sight];
  for (const Sighting& sighting : sightings) {
    state_.ended_sights.push_back(
        {observer, sighting.target, *state_.actors[observer].spec.archetype, sight, why});
  }
  sightings.clear();
}

// Call before the clock of ticks moves on.
void Simulation::report_changes() {
  const TickContext context = this->context();
  for (const auto& [observer, target, from] : state_.forgettings) {
    insert_event({context.now, observer, target, StateChanged{from, State::forgotten}});
  }
  for (const EndedSight& ended_sight : state_.ended_sights) {
    const CompiledArchetype& compiled = compiled_policy_.by_archetype[ended_sight.archetype];
    View view;
    view.follow(*context.body(ended_sight.observer).pose);
    const SightQuery query{compiled.sights[ended_sight.sight], view,
                           context.body(ended_sight.observer), context.body(ended_sight.target)};
    insert_event({context.now, ended_sight.observer, ended_sight.target,
                  flip_event(query, compiled, {false, ended_sight.why, quota_of(query).first})});
  }
  state_.forgettings.clear();
  state_.ended_sights.clear();
}

// It goes just before the event, if any, of the same kind, pair and sight that the tick made.
void Simulation::insert_event(const Event& event) {
  const NameRanks ranks = actor_table_.name_ranks();
  const auto place = [&](const Event& any) {
    const bool follows_pairs = std::holds_alternative<PrimaryChanged>(any.what);
    std::string_view sight;
    if (const auto* flip = std::get_if<SightFlipped>(&any.what)) {
      sight = policy_->archetypes[flip->archetype].sights[flip->sight].name;
    }
    return std::tuple(ranks[any.observer], follows_pairs ? nobody : ranks[any.target],
                      any.what.index(), sight);
  };
  const auto precedes = [&](const Event& other) { return place(other) < place(event); };
  events_.insert(std::partition_point(events_.begin(), events_.end(), precedes), event);
}

}  // namespace sightline::inline world
