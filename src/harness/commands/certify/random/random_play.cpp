#include "harness/commands/certify/random/random_play.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <sstream>
#include <utility>

#include "harness/commands/certify/random/play_files.hpp"
#include "harness/commands/certify/random/play_generator.hpp"
#include "harness/commands/certify/random/play_judge.hpp"
#include "harness/commands/certify/random/play_level.hpp"
#include "harness/commands/explore/editing.hpp"
#include "harness/commands/explore/shrink.hpp"
#include "harness/game/game_check.hpp"
#include "harness/platform/files.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_certify {
namespace {

// Each is a start of the game, which may take seconds.
constexpr int most_shrinking_steps = 200;
// For a game that takes {jobs}, which it would not if it were quick to start.
constexpr int most_slow_shrinking_steps = 20;

Scenario with_usual_body(Scenario scenario, ActorId actor) {
  ActorSpec& spec = scenario.actors[actor].spec;
  spec.body = spec.archetype ? scenario.archetype_of(actor).body : Body{};
  std::erase_if(scenario.cues, [&](const Cue& cue) {
    return cue.actor == actor && std::holds_alternative<SetStance>(cue.change);
  });
  return scenario;
}

}  // namespace

// One scenario at one rate.
class RandomRun {
 public:
  RandomRun(Scenario scenario, FrameRate rate, GameQueue& queue, LevelCache& levels)
      : scenario_(std::move(scenario)),
        rate_(rate),
        queue_(queue),
        game_(queue.options()),
        levels_(levels) {}

  const std::string& file() const { return scenario_.file; }
  bool is_played() const { return is_played_; }

  // A fault shows again when all happens a little sooner, and an unlucky phase of frames does not.
  void queue() {
    tries_ = {queue_job(scenario_)};
    if (game_.tolerance.count == 0) return;
    Scenario sooner = scenario_;
    drop_start(sooner, milliseconds(game_.tolerance.count / million * 2 / 7 + 1));
    tries_.push_back(queue_job(std::move(sooner)));
  }

  // A game may say what it lacks only once a job uses it. Then the run does without, if it can,
  // and must be queued and played again.
  void play() {
    is_played_ = true;
    for (const QueuedJob& job : std::exchange(tries_, {})) {
      scenario_ = *job->scenario;
      comparison_ = {};
      judge(queue_.take(job));
      if (!departs()) return;
    }
  }

  bool departs() const { return !comparison_.departures.empty(); }

  std::vector<GeneratedFile> shrink_to_files(const std::string& name,
                                             const Destination& destination) {
    const int most_steps =
        queue_.command().takes_many_jobs() ? most_slow_shrinking_steps : most_shrinking_steps;
    int steps = 0;
    const auto shows = [&](Scenario smaller) -> std::optional<Ticks> {
      if (++steps > most_steps) return std::nullopt;
      rebuild_level(smaller, levels_);
      GameOutcome outcome = queue_.take(queue_job(smaller));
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
  QueuedJob queue_job(Scenario scenario) const {
    rebuild_level(scenario, levels_);
    return queue_.add(std::make_shared<Scenario>(std::move(scenario)), rate_);
  }

  void judge(GameOutcome outcome) {
    if (const auto* fault = std::get_if<GameFault>(&outcome)) {
      result_ = {.fault = *fault};
      return;
    }
    auto& trace = std::get<GameTrace>(outcome);
    const std::optional<GameResult> unchecked = not_checked(trace, scenario_);
    if (!unchecked) return compare(std::move(trace));
    for (const Feature feature : unchecked->lacking) leave_out(scenario_, feature);
    const std::optional<GameResult> still = not_checked(trace, scenario_);
    is_played_ = still.has_value();
    if (still) result_ = *still;
  }

  void compare(GameTrace trace) {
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
  GameQueue& queue_;
  const GameOptions& game_;
  LevelCache& levels_;
  std::vector<QueuedJob> tries_;
  bool is_played_ = false;
  GameResult result_;
  Comparison comparison_;
};

RandomPlayer::RandomPlayer(const Policy& policy, std::uint32_t seed, std::vector<FrameRate> rates,
                           const Destination& destination, GameQueue& queue, LevelCache& levels)
    : destination_(destination) {
  if (rates.empty()) rates = default_frame_rates();
  const std::vector<PlayPlan> plans = plan_random_play(policy, seed);
  std::vector<GeneratedFile> names;
  names.reserve(plans.size());
  for (const PlayPlan& plan : plans) names.push_back({plan.name});
  make_names_portable(names);

  const auto shared = std::make_shared<const Policy>(policy);
  for (std::size_t index = 0; index < plans.size(); ++index) {
    Scenario scenario = PlayGenerator(shared, plans[index]).generate();
    scenario.file = path_text(destination.folder / names[index].name);
    runs_.push_back(std::make_unique<RandomRun>(std::move(scenario), rates[index % rates.size()],
                                                queue, levels));
    runs_.back()->queue();
  }
}

RandomPlayer::~RandomPlayer() = default;

RandomPlay RandomPlayer::play(Workers& jobs) {
  std::vector<RandomRun*> waiting;
  waiting.reserve(runs_.size());
  for (const auto& run : runs_) waiting.push_back(run.get());
  // A game that hangs must not cost a timeout for each run.
  for (std::atomic<bool> has_broken = false; !waiting.empty() && !has_broken;) {
    jobs.run(waiting.size(), [&](std::size_t index) {
      if (has_broken) return;
      waiting[index]->play();
      if (waiting[index]->result().game->fault) has_broken = true;
    });
    std::erase_if(waiting, [](const RandomRun* run) { return run->is_played(); });
    for (RandomRun* run : waiting) run->queue();
  }

  const auto departing = std::ranges::count_if(runs_, &RandomRun::departs);
  RandomPlay play;
  // The later runs are the smaller ones. One failure is reported, since the others are too large to
  // read.
  for (std::size_t index = runs_.size(); index-- > 0;) {
    RandomRun& run = *runs_[index];
    if (!run.is_played() || (run.departs() && !play.files.empty())) continue;
    play.runs.insert(play.runs.begin(), {run.file()});
    if (run.departs())
      play.files =
          run.shrink_to_files(path_text(path_from_utf8(run.file()).filename()), destination_);
    RunResult& result = *play.results.insert(play.results.begin(), run.result());
    if (result.failures.empty()) continue;
    std::vector<std::string>& lines = result.failures.front().explanation;
    lines = {fmt::format(
        "the game departs in {} of {} random runs; this one shrinks to:", departing, runs_.size())};
    std::istringstream text(play.files.front().text);
    for (std::string line; std::getline(text, line);) lines.push_back("  " + line);
  }
  return play;
}

}  // namespace sightline::inline cmd_certify
