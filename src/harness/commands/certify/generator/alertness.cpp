#include "harness/commands/certify/generator/alertness.hpp"

#include <algorithm>
#include <tuple>

#include "harness/commands/certify/generator/generator.hpp"

namespace sightline::inline cmd_certify {

Ticks onset_of(State mood, const Archetype& archetype, TickRate rate) {
  if (mood == State::unknown) return {};
  const Timing timing(archetype, rate);
  const Ticks wait = mood == State::lost        ? timing.to_lost(timing.level(full_meter))
                     : mood == State::forgotten ? rate.ticks_up(archetype.memory.suspicious)
                                                : Ticks{};
  return std::min(wait, ScenarioGenerator::longest_scene) + one_tick;
}

State quietest_mood(const std::vector<State>& when,
                    const std::vector<const std::vector<State>*>& rivals,
                    const Archetype& archetype, TickRate rate) {
  if (when.empty()) return State::unknown;
  const auto order = [&](State mood) {
    const Ticks onset = onset_of(mood, archetype, rate);
    const auto works = [&](const std::vector<State>* rival) { return lists(*rival, mood); };
    // No subject can make the observer more alert than `detected`, so that mood lasts.
    return std::tuple(onset > ScenarioGenerator::patience,
                      std::count_if(rivals.begin(), rivals.end(), works), onset,
                      mood != State::detected, mood);
  };
  return *std::min_element(when.begin(), when.end(),
                           [&](State a, State b) { return order(a) < order(b); });
}

Scene with_decoy(Scene scene, TickRate rate) {
  constexpr std::int64_t most_blows = 1000;
  const State mood = scene.mood;
  if (mood == State::unknown) return scene;
  const Archetype& archetype = *scene.players.front().archetype;
  const std::string victim = scene.players.front().name;
  scene.players.push_back(scene.decoy);
  scene.blows.push_back({scene.decoy.name, {}, victim, mood < State::lost});
  if (mood == State::forgotten) return scene;
  // Each further blow comes just as the last would wear off.
  const Ticks lost = onset_of(State::lost, archetype, rate) - one_tick;
  const Ticks gap = mood == State::detected ? lost
                    : mood == State::lost   ? rate.ticks_up(archetype.memory.lost)
                                            : rate.ticks_up(archetype.memory.suspicious);
  Ticks tick = mood == State::lost ? lost + gap : gap;
  for (std::int64_t blow = 1; blow < most_blows && tick < scene.last_tick; ++blow, tick += gap) {
    scene.blows.push_back({scene.decoy.name, tick, victim, mood != State::detected});
  }
  return scene;
}

}  // namespace sightline::inline cmd_certify
