#include "harness/route/path_replay.hpp"

#include <algorithm>
#include <variant>

#include "harness/route/shut_doors.hpp"
#include "harness/scenario/play/replay.hpp"

namespace sightline::inline route {

PathReplay replay_path(const Scenario& scenario, ActorId actor, const TimedPath& path,
                       Forbidden forbidden) {
  return replay_until(with_path(scenario, actor, path), actor,
                      scenario.tick_rate().ticks_up(path.arrival()), forbidden);
}

PathReplay replay_until(const Scenario& scenario, ActorId actor, Ticks last, Forbidden forbidden) {
  PathReplay played;
  const auto& way = scenario.actors[actor].motion.position;
  const ShutDoors doors(scenario, actor, way.back().value);
  Replay replay(scenario);
  const Simulation& simulation = replay.simulation();
  Point last_feet = way.front().value;
  std::vector<ActorId> aware;
  while (!played.stop && replay.tick() < last && replay.next_tick()) {
    const Ticks now = replay.tick();
    const Point feet = channel_at(way, TickRate::instant(now), scenario.tick_rate());
    if (simulation.state().actors[actor].presence != Presence::absent) {
      played.stop = doors.stop(simulation.scene_query(), last_feet, feet, now);
    } else if (feet != last_feet) {
      played.stop = Stop{Stop::Cause::absent, 0, now, last_feet};
    }
    last_feet = feet;
    for (const Event& event : simulation.events()) {
      const auto* change = std::get_if<StateChanged>(&event.what);
      if (event.target != actor || change == nullptr || change->to < State::suspicious) continue;
      const bool detects = change->to == State::detected;
      const Stop stop{detects ? Stop::Cause::detected : Stop::Cause::noticed, event.observer, now,
                      feet};
      if (!played.first_noticed) played.first_noticed = stop;
      if (!played.stop && (detects || forbidden == Forbidden::noticing)) played.stop = stop;
      if (std::ranges::count(aware, event.observer) == 0) aware.push_back(event.observer);
    }
    const auto senses_now = [&](ActorId observer) {
      const Pair pair = simulation.pair(observer, actor);
      return pair.is_tracked() && (pair.seen || (pair.evidence && pair.evidence->tick == now));
    };
    if (std::ranges::any_of(aware, senses_now)) played.fresh_evidence.push_back(now);
  }
  return played;
}

}  // namespace sightline::inline route
