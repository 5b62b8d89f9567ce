#include "harness/commands/explain/explain.hpp"

#include <algorithm>

#include "harness/cli/game_flags.hpp"
#include "harness/cli/pair_flags.hpp"
#include "harness/commands/commands.hpp"
#include "harness/commands/explain/explain_json.hpp"
#include "harness/commands/explain/game_account.hpp"
#include "harness/platform/files.hpp"
#include "harness/suite/golden.hpp"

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

std::vector<std::string> account_of_game(const Arguments& arguments, const Scenario& scenario,
                                         const Question& question) {
  const std::optional<std::string> named = arguments.find("--trace");
  const std::filesystem::path path =
      named ? path_from_utf8(*named)
            : game_golden_path(golden_path(path_from_utf8(scenario.file), scenario.case_name));
  std::error_code absent;
  if (!named && !std::filesystem::exists(path, absent)) {
    throw InputError({scenario.file},
                     "'policy' is missing, so there is only a game to explain; name its trace with "
                     "--trace, or record it with 'sightline test --update'");
  }
  if (!named && arguments.has("--fps"))
    throw InputError("--fps: the game's golden has its own rate; name another trace with --trace");
  if (question.target == nobody) throw InputError("--target: name whom the observer may know of");
  const Project project = project_flag(arguments);
  return explain_game(
      scenario, load_game_trace(path, scenario, project), question.observer, question.target,
      number_flag<Nanoseconds>(arguments, "--at", any_span).value_or(scenario.duration),
      project.file.empty() ? scenario.space : project.conventions.space);
}

ExitStatus explain_pair(const Arguments& arguments, Terminal& terminal) {
  const ReplayOptions options{.rate = rate_flag(arguments)};
  const ScenarioFile file = load_without_expectations(arguments, "FILE");
  LevelCache levels;
  Workers this_thread;
  const Scenario scenario = file.read_any(case_flag(arguments, file), levels, this_thread);
  const Question question = question_of(arguments, scenario);
  std::vector<std::string> game;
  if (arguments.has("--trace") || !scenario.has_policy)
    game = account_of_game(arguments, scenario, question);
  std::optional<Explanation> model;
  if (scenario.has_policy) model = explanations(scenario, {&question, 1}, options).front();
  if (arguments.has("--json")) {
    terminal.print(explanation_json(scenario, question, model, game));
    return ExitStatus::passed;
  }
  for (const std::string& line : game) terminal.print(line + '\n');
  if (!model) return ExitStatus::passed;
  if (!game.empty()) terminal.print("\nin the model:\n");
  for (const std::string& line : model->lines) terminal.print(line + '\n');
  return ExitStatus::passed;
}

}  // namespace

Command explain_command() {
  return {
      "explain",
      "Say why an observer does or does not know of a target at one time",
      "sightline explain scenarios/keep/break_in.yaml --observer porter --target thief --at 5s",
      {{"FILE", "", "The scenario", Option::Count::required},
       {"--case", "NAME", "One of its cases"},
       {"--observer", "NAME", "Needed if several fit"},
       {"--target", "NAME", "Needed if several fit"},
       {"--at", "TIME", "The last tick at or before this time (default: the end)"},
       {"--fps", "RATE", "A frame rate, jitter or hitch; without it, the reference run"},
       {"--trace", "FILE", "A game's trace to explain; without a policy, by default its golden"},
       {"--json", "", "Print it as JSON, in place of the text"},
       project_option(),
       set_option()},
      explain_pair};
}

}  // namespace sightline
