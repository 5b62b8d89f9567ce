#include "harness/route/scripted_events.hpp"

#include <algorithm>
#include <string>
#include <variant>

namespace sightline::inline route {

ScriptedEvents::ScriptedEvents(const Scenario& scenario, ActorId target) {
  const TickRate rate = scenario.tick_rate();
  const std::vector<std::string> kinds = scenario.policy->noise_kinds();
  for (const RepeatedNoise& noise : scenario.noises) {
    if (noise.first.source != target) continue;
    const std::string_view kind =
        find_noise_kind(kinds, noise.kind) == 0 ? std::string_view() : noise.kind;
    Nanoseconds time = noise.first.time;
    do {
      events_.push_back({.tick = rate.ticks_up(time), .noise = &noise, .kind = kind});
      time += noise.every;
    } while (time <= std::min(noise.until, scenario.duration));
  }
  for (const Damage& damage : scenario.damage) {
    if (damage.source == target)
      events_.push_back({.tick = rate.ticks_up(damage.time), .damage = &damage});
  }
  for (const Cue& cue : scenario.cues) {
    const auto* forget = std::get_if<Forget>(&cue.change);
    if (forget != nullptr && (forget->target == target || forget->target == nobody))
      events_.push_back({.tick = rate.ticks_up(cue.time), .forgetter = cue.actor});
  }
  std::stable_sort(events_.begin(), events_.end(),
                   [](const ScriptedEvent& a, const ScriptedEvent& b) { return a.tick < b.tick; });
}

std::span<const ScriptedEvent> ScriptedEvents::on(Ticks tick) const {
  const auto first = std::partition_point(
      events_.begin(), events_.end(), [&](const ScriptedEvent& one) { return one.tick < tick; });
  return {first, std::find_if(first, events_.end(),
                              [&](const ScriptedEvent& one) { return one.tick != tick; })};
}

}  // namespace sightline::inline route
