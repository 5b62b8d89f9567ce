#include "harness/commands/certify/generator/alertness.hpp"

#include <algorithm>
#include <tuple>

#include "harness/commands/certify/generator/generator.hpp"

namespace sightline::inline cmd_certify {

Ticks onset_of(State alertness, const Archetype& archetype, TickRate rate) {
  if (alertness == State::unknown) return {};
  const Timing timing(archetype, rate);
  const Ticks wait = alertness == State::lost        ? timing.to_lost(timing.level(full_meter))
                     : alertness == State::forgotten ? rate.ticks_up(archetype.memory.suspicious)
                                                     : Ticks{};
  return std::min(wait, ScenarioGenerator::longest_scene) + one_tick;
}

State quietest_alertness(const std::vector<State>& when,
                         const std::vector<const std::vector<State>*>& rivals,
                         const Archetype& archetype, TickRate rate) {
  if (when.empty()) return State::unknown;
  const auto order = [&](State alertness) {
    const Ticks onset = onset_of(alertness, archetype, rate);
    const auto works = [&](const std::vector<State>* rival) { return lists(*rival, alertness); };
    // No subject can make the observer more alert than `detected`, so that alertness lasts.
    return std::tuple(onset > ScenarioGenerator::longest_wait,
                      std::count_if(rivals.begin(), rivals.end(), works), onset,
                      alertness != State::detected, alertness);
  };
  return *std::min_element(when.begin(), when.end(),
                           [&](State a, State b) { return order(a) < order(b); });
}

void add_decoy(SceneBuilder& scene) {
  constexpr std::int64_t most_hits = 1000;
  const State state = scene.alertness;
  if (state == State::unknown) return;
  const Archetype& archetype = scene.scenario.archetype_of(SceneBuilder::npc);
  const TickRate rate = scene.scenario.tick_rate();
  const ActorId decoy = scene.add_actor("decoy", scene.decoy_team, scene.decoy_spot);
  scene.add_hit(decoy, {}).hidden = state < State::lost;
  if (state == State::forgotten) return;
  // Each further hit comes just as the last would wear off.
  const Ticks lost = onset_of(State::lost, archetype, rate) - one_tick;
  const Ticks gap = state == State::detected ? lost
                    : state == State::lost   ? rate.ticks_up(archetype.memory.lost)
                                             : rate.ticks_up(archetype.memory.suspicious);
  Ticks tick = state == State::lost ? lost + gap : gap;
  for (std::int64_t hit = 1; hit < most_hits && tick < scene.last_tick; ++hit, tick += gap) {
    scene.add_hit(decoy, tick).hidden = state != State::detected;
  }
}

}  // namespace sightline::inline cmd_certify
