#include "harness/commands/certify/random/random_play.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <sstream>

#include "harness/commands/certify/random/play_files.hpp"
#include "harness/commands/certify/random/play_generator.hpp"
#include "harness/commands/certify/random/play_judge.hpp"
#include "harness/commands/certify/random/play_level.hpp"
#include "harness/commands/explore/editing.hpp"
#include "harness/commands/explore/shrink.hpp"
#include "harness/game/game_check.hpp"
#include "harness/game/game_launch.hpp"
#include "harness/platform/files.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_certify {
namespace {

// Each is a start of the game, which may take seconds.
constexpr int most_shrinking_steps = 200;

Scenario with_usual_body(Scenario scenario, ActorId actor) {
  ActorSpec& spec = scenario.actors[actor].spec;
  spec.body = spec.archetype ? scenario.archetype_of(actor).body : Body{};
  std::erase_if(scenario.cues, [&](const Cue& cue) {
    return cue.actor == actor && std::holds_alternative<SetStance>(cue.change);
  });
  return scenario;
}

// One scenario at one rate.
class RandomRun {
 public:
  RandomRun(Scenario scenario, FrameRate rate, const GameOptions& game, LevelCache& levels)
      : scenario_(std::move(scenario)), rate_(rate), game_(game), levels_(levels) {}

  // A fault shows again when all happens a little sooner, and an unlucky phase of frames does not.
  void play() {
    play_once();
    if (!departs() || game_.tolerance.count == 0) return;
    drop_start(scenario_, milliseconds(game_.tolerance.count / million * 2 / 7 + 1));
    comparison_ = {};
    play_once();
  }

  bool departs() const { return !comparison_.departures.empty(); }

  std::vector<GeneratedFile> shrink_to_files(const std::string& name,
                                             const Destination& destination) {
    int steps = 0;
    const auto shows = [&](Scenario smaller) -> std::optional<Ticks> {
      if (++steps > most_shrinking_steps) return std::nullopt;
      rebuild_level(smaller, levels_);
      auto outcome = launch(smaller);
      auto* trace = std::get_if<GameTrace>(&outcome);
      if (trace == nullptr || not_checked(*trace, smaller)) return std::nullopt;
      Comparison comparison = judge_play(smaller, std::move(*trace), game_.tolerance);
      if (comparison.departures.empty()) return std::nullopt;
      comparison_ = std::move(comparison);
      return last_tick_needed();
    };
    // The floor under a navmesh is the last box, and without it nothing can be baked.
    const std::size_t loose =
        scenario_.level.navmesh ? 0 : scenario_.level.collision->mesh().objects.size();
    scenario_ = shrink(scenario_, last_tick_needed(), loose, shows);
    for (ActorId actor = 0; actor < scenario_.actors.size(); ++actor) {
      const Scenario plainer = with_usual_body(scenario_, actor);
      if (shows(plainer)) scenario_ = plainer;
    }
    rebuild_level(scenario_, levels_);
    scenario_.description = "The game departs from the reference. " + comparison_.details.front();
    scenario_.loop.rates = {rate_};
    return play_files(scenario_, comparison_.departing.front(), name, destination);
  }

  RunResult result() const {
    RunResult result{.game = result_};
    if (!departs()) return result;
    result.game->rates.front().departures = comparison_.departures;
    result.failures.push_back(
        {{scenario_.file},
         "the game departs from the reference: " + join_words(comparison_.departures),
         comparison_.details,
         {rate_}});
    return result;
  }

 private:
  // A game may say what it lacks only once a job uses it. Then the run does without, if it can.
  void play_once() {
    rebuild_level(scenario_, levels_);
    auto outcome = launch(scenario_);
    if (const auto* fault = std::get_if<GameFault>(&outcome)) {
      result_ = {.fault = *fault};
      return;
    }
    auto& trace = std::get<GameTrace>(outcome);
    const std::optional<GameResult> unchecked = not_checked(trace, scenario_);
    if (!unchecked) return judge(std::move(trace));
    for (const Feature feature : unchecked->lacking) leave_out(scenario_, feature);
    const std::optional<GameResult> still = not_checked(trace, scenario_);
    if (!still) return play_once();
    result_ = *still;
  }

  std::variant<GameTrace, GameFault> launch(const Scenario& scenario) const {
    return launch_game(game_, scenario, JobWriter(scenario, levels_), rate_);
  }

  void judge(GameTrace trace) {
    const std::set<Report> reported = trace.reports;
    comparison_ = judge_play(scenario_, std::move(trace), game_.tolerance);
    result_ = {.rates = {{rate_}}, .coverage = comparison_.coverage};
    result_.coverage.reported = reported;
    result_.coverage.excused = 0;  // The end of a random run is an edge like any other.
  }

  Ticks last_tick_needed() const {
    const TickRate rate = scenario_.tick_rate();
    return comparison_.departing.front().tick + rate.ticks_up(game_.tolerance * 8) + Ticks{1};
  }

  Scenario scenario_;
  FrameRate rate_;
  const GameOptions& game_;
  LevelCache& levels_;
  GameResult result_;
  Comparison comparison_;
};

}  // namespace

RandomPlay play_at_random(const Policy& policy, std::uint32_t seed, const SuiteOptions& options,
                          const Destination& destination, Workers& jobs) {
  const std::vector<FrameRate> rates =
      options.rates.empty() ? default_frame_rates() : options.rates;
  const std::vector<PlayPlan> plans = plan_random_play(policy, seed);
  std::vector<GeneratedFile> names;
  names.reserve(plans.size());
  for (const PlayPlan& plan : plans) names.push_back({plan.name});
  make_names_portable(names);

  const auto shared = std::make_shared<const Policy>(policy);
  LevelCache levels;
  std::vector<std::optional<RandomRun>> runs(plans.size());
  std::atomic<bool> has_broken = false;
  jobs.run(plans.size(), [&](std::size_t index) {
    // A game that hangs must not cost a timeout for each run.
    if (has_broken) return;
    Scenario scenario = PlayGenerator(shared, plans[index]).generate();
    scenario.file = path_text(destination.folder / names[index].name);
    runs[index]
        .emplace(std::move(scenario), rates[index % rates.size()], *options.game, levels)
        .play();
    if (runs[index]->result().game->fault) has_broken = true;
  });

  const auto departing =
      std::ranges::count_if(runs, [](const auto& run) { return run && run->departs(); });
  RandomPlay play;
  // The later runs are the smaller ones. One failure is reported, since the others are too large to
  // read.
  for (std::size_t index = runs.size(); index-- > 0;) {
    if (!runs[index] || (runs[index]->departs() && !play.files.empty())) continue;
    if (runs[index]->departs())
      play.files = runs[index]->shrink_to_files(names[index].name, destination);
    play.runs.insert(play.runs.begin(), {path_text(destination.folder / names[index].name)});
    RunResult& result = *play.results.insert(play.results.begin(), runs[index]->result());
    if (result.failures.empty()) continue;
    std::vector<std::string>& lines = result.failures.front().explanation;
    lines = {fmt::format(
        "the game departs in {} of {} random runs; this one shrinks to:", departing, runs.size())};
    std::istringstream text(play.files.front().text);
    for (std::string line; std::getline(text, line);) lines.push_back("  " + line);
  }
  return play;
}

}  // namespace sightline::inline cmd_certify
