#include "harness/commands/measure/probes/prober.hpp"

#include <atomic>
#include <memory>
#include <mutex>
#include <utility>

#include "harness/platform/thread_pool.hpp"

namespace sightline::inline cmd_measure {

double frame_length(FrameRate rate) {
  if (rate.kind == FrameRate::Kind::steady) return 1.0 / static_cast<double>(rate.fps);
  return rate.kind == FrameRate::Kind::jitter ? 0.05 : 1;
}

Prober::Prober(Subject subject, const GameOptions& game, GameQueue::Progress progress)
    : subject_(std::move(subject)), queue_(game, levels_, std::move(progress)) {}

const Trial* Prober::add(Probe probe, FrameRate rate, bool may_break) {
  return &trials_.emplace_back(Trial{std::move(probe), rate, may_break});
}

Trials Prober::add_all(const std::vector<Probe>& probes, FrameRate rate) {
  Trials added;
  added.reserve(probes.size());
  for (const Probe& probe : probes) added.push_back(add(probe, rate));
  return added;
}

bool Prober::play_round() {
  const std::size_t first = std::exchange(played_, trials_.size());
  std::vector<QueuedJob> jobs;
  for (std::size_t index = first; index < played_; ++index) {
    Scenario scenario = probe_scenario(trials_[index].probe, subject_);
    Workers alone;
    scenario.level = levels_.load({*scenario.recipe}, alone);
    // The sheets come before the boxes among the objects.
    for (Door& door : scenario.doors)
      door.object += static_cast<std::uint32_t>(scenario.recipe->sheets.size());
    jobs.push_back(
        queue_.add(std::make_shared<const Scenario>(std::move(scenario)), trials_[index].rate));
  }
  // A game that hangs must not cost a timeout for each job.
  constexpr int most_faults = 8;
  std::atomic<int> faults = 0;
  std::atomic<bool> is_whole = true;
  std::mutex mutex;
  const bool is_batch = queue_.command().takes_many_jobs();
  ThreadPool threads(is_batch ? 1 : queue_.options().side_by_side);
  threads.run(jobs.size(), [&](std::size_t index) {
    if (faults >= most_faults && !is_batch) is_whole = false;
    if (!is_whole) return;
    GameOutcome outcome = queue_.take(jobs[index]);
    const std::lock_guard lock(mutex);
    Trial& trial = trials_[first + index];
    settle(trial, *jobs[index]->scenario, std::move(outcome));
    if (trial.fault) ++faults;
    if (!trial.response && !trial.may_break) is_whole = false;
  });
  return is_whole;
}

void Prober::settle(Trial& trial, const Scenario& scenario, GameOutcome outcome) {
  if (auto* fault = std::get_if<GameFault>(&outcome)) {
    trial.fault = std::move(*fault);
    return;
  }
  const GameTrace& game = std::get<GameTrace>(outcome);
  reports_.insert(game.reports.begin(), game.reports.end());
  unsupported_.insert(game.unsupported.begin(), game.unsupported.end());
  for (const Feature feature : game.unsupported) {
    if (uses(scenario, feature)) trial.lacked = feature;
  }
  if (!trial.lacked) trial.response = response_to(trial.probe, game);
}

}  // namespace sightline::inline cmd_measure
