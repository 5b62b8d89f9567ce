#include "harness/commands/explain/explain.hpp"

#include <algorithm>

#include "harness/cli/pair_flags.hpp"
#include "harness/commands/commands.hpp"

namespace sightline {
namespace {

// Where nobody watches for the target, or for anybody, there is still something to tell.
ActorId lone_observer(const Arguments& arguments, const Scenario& scenario) {
  if (arguments.has("--observer")) return actor_flag(arguments, "--observer", scenario);
  const ActorId target = actor_flag(arguments, "--target", scenario);
  std::vector<ActorId> observers;
  for (ActorId actor = 0; actor < scenario.actors.size(); ++actor) {
    if (scenario.actors[actor].spec.archetype && actor != target) observers.push_back(actor);
  }
  if (observers.size() == 1) return observers[0];
  throw InputError({scenario.file}, observers.empty()
                                        ? "there is no observer to ask about"
                                        : "several observers fit; " +
                                              choose_among("--observer", observers, scenario));
}

Question question_of(const Arguments& arguments, const Scenario& scenario) {
  const Ticks tick = tick_flag(arguments, scenario).value_or(scenario.last_tick());
  const auto pairs = pairs_flag(arguments, scenario);
  if (pairs.size() == 1) return {pairs[0].first, pairs[0].second, tick};
  if (pairs.empty())
    return {lone_observer(arguments, scenario), actor_flag(arguments, "--target", scenario), tick};
  const bool knows_observer = pairs.front().first == pairs.back().first;
  std::vector<ActorId> choices;
  choices.reserve(pairs.size());
  for (const auto& pair : pairs) choices.push_back(knows_observer ? pair.second : pair.first);
  throw InputError({scenario.file},
                   "several pairs fit; " +
                       choose_among(knows_observer ? "--target" : "--observer", choices, scenario));
}

ExitStatus explain_pair(const Arguments& arguments, Terminal& terminal) {
  const ReplayOptions options{.rate = rate_flag(arguments)};
  const ScenarioFile file = load_without_expectations(arguments, "FILE");
  LevelCache levels;
  Workers this_thread;
  const Scenario scenario = file.read(case_flag(arguments, file), levels, this_thread);
  const Question question = question_of(arguments, scenario);
  const auto answers = explain(scenario, {&question, 1}, options);
  for (const std::string& line : answers.front()) terminal.print(line + '\n');
  return ExitStatus::passed;
}

}  // namespace

Command explain_command() {
  return {"explain",
          "Say why an observer does or does not know of a target at one time",
          "sightline explain scenarios/keep/break_in.yaml --observer porter --target thief --at 5s",
          {{"FILE", "", "The scenario", Option::Count::required},
           {"--case", "NAME", "One of its cases"},
           {"--observer", "NAME", "Needed if several fit"},
           {"--target", "NAME", "Needed if several fit"},
           {"--at", "TIME", "The last tick at or before this time (default: the end)"},
           {"--fps", "RATE", "A frame rate, jitter or hitch; without it, the reference run"},
           set_option()},
          explain_pair};
}

}  // namespace sightline
