#include "harness/commands/invariants/walls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/game/rates/played_rate.hpp"
#include "harness/trace/played/seen_through.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_invariants {
namespace {

Nanoseconds slowest_reaction(const Policy& policy) {
  Nanoseconds slowest;
  for (const Archetype& archetype : policy.archetypes) {
    const Nanoseconds delay = std::max(archetype.acquire.delay, archetype.reacquire.delay);
    for (const SightPolicy& sight : archetype.sights)
      slowest = std::max(slowest, sight.interval + delay);
  }
  return slowest;
}

}  // namespace

std::optional<Failure> check_walls(const GameTrace& game, const Scenario& scenario,
                                   const std::string& file, std::optional<FrameRate> rate,
                                   Nanoseconds tolerance) {
  const PlayedRate play(scenario, rate.value_or(FrameRate{.fps = 60}), {});
  const Nanoseconds grace = usual_sight_grace + tolerance + slowest_reaction(*scenario.policy);
  const ScenarioScene scene(scenario);
  std::vector<SeenThrough> found = find_seen_through(game, scene, grace);
  // With a policy, `evidence` holds states to the sight that is told. Touch needs no line.
  const bool checks_states = !scenario.has_policy ||
                             (!game.reports.contains(Report::sight) &&
                              std::ranges::none_of(scenario.policy->archetypes, &Archetype::touch));
  std::erase_if(found, [&](const SeenThrough& seen) {
    if (seen.is_rise_of_state) return !checks_states;
    return seen.to - seen.from <= grace + play.longest_frames(2, seen.from, seen.to);
  });
  if (found.empty()) return std::nullopt;
  const SeenThrough& first = found.front();
  const Micrometres eye = scene.body(*scenario.find_actor(first.observer), first.from)->eye;
  Failure failure{
      {file},
      fmt::format("invariant line-of-sight is broken at {}: {} {}", time_text(first.from),
                  first.observer, describe(first)),
      {fmt::format("its eye is taken to be about {} up; 'body: {{eye: ...}}' says otherwise",
                   length_text(eye, scenario.space)),
       "if it knew by other means, give the event a 'cause'"}};
  if (found.size() > 1) failure.details.push_back(fmt::format("and {} more", found.size() - 1));
  return failure;
}

std::string why_walls_are_unchecked(const GameTrace& game, const Scenario& scenario) {
  const auto shows_sight = [](const TraceEvent& event) {
    return event.kind == EventKind::sight || event.kind == EventKind::state;
  };
  if (!scenario.scene.empty()) return "the level is the game's own, so its walls are not known";
  if (!scenario.level.collision)
    return "without a policy or a level, there is no invariant to break";
  if (std::ranges::none_of(game.trace.events, shows_sight))
    return "the trace has no sight and no state, so a silent game would pass";
  return "";
}

}  // namespace sightline::inline cmd_invariants
