#include "harness/commands/route/found_route.hpp"

#include <algorithm>

#include "harness/route/path_replay.hpp"
#include "harness/route/simplify.hpp"
#include "harness/scenario/quantifier.hpp"
#include "runtime/behavior/script.hpp"

namespace sightline::inline cmd_route {
namespace {

TimedPath simplified(const Scenario& scenario, const RouteQuestion& question,
                     const RouteAnswer& answer) {
  for (const bool replays : {false, true}) {
    PathJudge judge(scenario, question, *answer.path, replays);
    TimedPath path =
        simplify(*answer.path, question, *answer.walkable, scenario.tick_rate(), judge);
    if (!judge.replayed_stop(path)) return path;
  }
  return *answer.path;
}

void end_at(Nanoseconds end, Scenario& scenario) {
  // Behaviour's script is copied as it was written, and none of it may lie past the end.
  for (std::size_t cue = 0; scenario.behavior && cue < scenario.behavior->cues.size(); ++cue)
    end = std::max(end, scenario.behavior->cues[cue].time);
  scenario.duration = std::min(scenario.duration, end);
  std::erase_if(scenario.noises, [&](const RepeatedNoise& one) { return one.first.time > end; });
  std::erase_if(scenario.damage, [&](const Damage& one) { return one.time > end; });
  std::erase_if(scenario.cues, [&](const Cue& one) { return one.time > end; });
  std::erase_if(scenario.interruptions, [&](const Interruption& one) { return one.time >= end; });
}

}  // namespace

FoundRoute finish_route(const Scenario& scenario, const RouteQuestion& question,
                        const RouteAnswer& answer) {
  FoundRoute found{simplified(scenario, question, answer)};
  found.first_noticed =
      replay_path(scenario, question.actor, found.path, Forbidden::noticing).first_noticed;
  PathJudge judge(scenario, question, found.path);
  found.waits = slack_of_waits(found.path, scenario.tick_rate(), judge);
  return found;
}

Scenario route_scenario(const Scenario& scenario, const RouteQuestion& question,
                        const TimedPath& path) {
  Scenario walked = with_path(scenario, question.actor, path);
  const TickRate rate = scenario.tick_rate();
  const Ticks last = rate.ticks_up(path.arrival());
  end_at(milliseconds(divide_up(rate.time_up(last).count, million)), walked);
  walked.golden.reset();
  // The route was found for poses that are read at each tick's own time.
  walked.loop = {.rates = scenario.loop.rates};

  Expectation unseen{.target = question.actor, .last = last};
  if (question.unnoticed) unseen.state = {State::unknown};
  if (!question.unnoticed) unseen.never = {State::detected};
  walked.expectations = of_every_observer(unseen, walked);
  Expectation arrives{.observer = question.actor, .first = last, .last = last};
  arrives.behavior.emplace().at = ExpectedPosition{path.start_of(path.steps.size())};
  walked.expectations.push_back(arrives);
  return walked;
}

}  // namespace sightline::inline cmd_route
