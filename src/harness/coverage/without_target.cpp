#include "harness/coverage/without_target.hpp"

#include <algorithm>
#include <utility>

#include "runtime/behavior/script.hpp"

namespace sightline::inline coverage {

Scenario without_target(const Scenario& scenario, ActorId target, Ticks from) {
  Scenario rest = scenario;
  rest.expectations.clear();
  if (target == nobody) {
    target = static_cast<ActorId>(rest.actors.size());
    // No file can give an actor this name.
    rest.actors.push_back({{.name = "\x7f"}, {{{}}, {{}}, {{}}, {}}});
  }
  const TickRate rate = scenario.tick_rate();
  const auto is_late = [&](Nanoseconds time) { return rate.ticks_up(time) >= from; };
  TimeSpans& present = rest.actors[target].present;
  std::erase_if(present, [&](TimeSpan span) { return is_late(span.from); });
  for (TimeSpan& span : present) span.to = std::min(span.to, rate.time(from));
  std::erase_if(rest.noises, [&](const RepeatedNoise& noise) {
    return noise.first.source == target && is_late(noise.first.time);
  });
  for (RepeatedNoise& noise : rest.noises) {
    if (noise.first.source == target)
      noise.until = std::min(noise.until, rate.time(from - Ticks{1}));
  }
  std::erase_if(rest.damage, [&](const Damage& hit) {
    return (hit.source == target || hit.victim == target) && is_late(hit.time);
  });
  std::erase_if(rest.cues, [&](const Cue& cue) {
    const auto* forget = std::get_if<Forget>(&cue.change);
    return forget != nullptr && (cue.actor == target || forget->target == target) &&
           is_late(cue.time);
  });
  if (!rest.behavior) return rest;
  BehaviorScript script = *rest.behavior;
  script.agents.resize(rest.actors.size());
  if (from.count == 0) script.agents[target].group.reset();
  std::erase_if(script.cues, [&](const BehaviorCue& cue) {
    return (cue.actor == target || cue.hits == target || cue.parries == target) &&
           is_late(cue.time);
  });
  rest.behavior = std::make_shared<BehaviorScript>(std::move(script));
  return rest;
}

}  // namespace sightline::inline coverage
