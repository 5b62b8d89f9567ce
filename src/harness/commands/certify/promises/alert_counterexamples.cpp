// Encounters that could break `calm_within` and `alerts_stay_within`.
#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/certify/promises/counterexamples.hpp"

namespace sightline::inline cmd_certify {
namespace {

// Has the observer send an alert whose observation is fresh. Gives the tick on which it leaves.
Ticks provoke_alert(Encounter& encounter, ActorId origin, const AlertPolicy& alerts) {
  const Ticks windup = encounter.rate().ticks_up(alerts.windup);
  for (const Ticks tick : windup.count > 0 ? std::vector{Ticks{}, windup} : std::vector{windup}) {
    encounter.show(tick, tick + Ticks{1});
    encounter.scene().add_hit(Encounter::target, tick, origin);
  }
  return windup;
}

ActorId add_friend(const CounterexampleSearch& search, Encounter& encounter, std::string name,
                   const Archetype& archetype, Micrometres distance) {
  const ActorId added = encounter.scene().add_observer(std::move(name), archetype, {distance});
  if (search.requirement().bounds.any_team) {
    encounter.scene().spec(added).team = encounter.archetype().team;
  }
  return added;
}

}  // namespace

bool try_long_unrest(CounterexampleSearch& search, const Encounter& empty) {
  const TickRate rate = empty.rate();
  const auto stays_uneasy = [&](const Encounter& encounter, Ticks last_observed) {
    return search.breaks(encounter, last_observed + rate.ticks_down(search.requirement().time));
  };
  for (const bool hidden : {false, true}) {
    Encounter encounter = empty;
    encounter.show({}, {1});
    encounter.scene().add_hit(Encounter::target, {}).hidden = hidden;
    if (stays_uneasy(encounter, {})) return true;
  }
  // Damage fills the meter, and a sample holds it there until the next.
  for (const SightPolicy& sight : empty.archetype().sights) {
    if (!peak_of(sight).sees) continue;
    Encounter encounter = empty;
    const Ticks ready = encounter.raise_alertness(sight.when.front());
    const Ticks sample = next_sample(ready, &sight, rate);
    encounter.place(best_pose(sight, {}), sample - Ticks{1});
    encounter.show(sample, sample + Ticks{1});
    encounter.scene().add_hit(Encounter::target, sample);
    if (stays_uneasy(encounter, sample)) return true;
  }
  for (const Archetype* origin : search.worst().routes().origins_for({&empty.archetype()})) {
    Encounter encounter = empty;
    const Micrometres apart = std::min(whole_millimetres(origin->alerts->range), metres(2));
    const ActorId sender = add_friend(search, encounter, "friend", *origin, apart);
    if (stays_uneasy(encounter, provoke_alert(encounter, sender, *origin->alerts))) return true;
  }
  return false;
}

bool try_far_alerts(CounterexampleSearch& search, const Encounter& empty) {
  constexpr std::size_t longest_chain = 200;
  const Archetype& origin = empty.archetype();
  if (!origin.alerts) return false;
  const Requirement& requirement = search.requirement();
  const TickRate rate = empty.rate();
  Archetypes stops = search.worst().routes().longest_from(origin).stops;
  if (stops.empty()) stops.assign(longest_chain, &origin);
  Encounter encounter = empty;
  Ticks sent = provoke_alert(encounter, Encounter::npc, *origin.alerts);
  Micrometres length;
  for (std::size_t hop = 1; hop < std::min(stops.size(), longest_chain); ++hop) {
    const AlertPolicy& alerts = *stops[hop - 1]->alerts;
    const Ticks flight = hop_time(alerts, rate);
    length += whole_millimetres(alerts.range);
    const ActorId relay =
        add_friend(search, encounter, fmt::format("hop_{}", hop), *stops[hop], length);
    if (length > requirement.reach) return search.breaks(encounter, sent + flight);
    const Micrometres walked = distance_walked(requirement.bounds.relay_speed, flight, rate);
    if (walked.count > 0) {
      auto& path = encounter.scene().motion(relay).position;
      if (sent.count > 0) path.push_back({rate.time_up(sent), {length.count}});
      path.push_back({rate.time(sent + flight), {(length + walked).count}});
    }
    length += walked;
    sent += flight;
  }
  return false;
}

}  // namespace sightline::inline cmd_certify
