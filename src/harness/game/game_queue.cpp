#include "harness/game/game_queue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "harness/game/job_writer.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/outputs.hpp"
#include "harness/platform/temp_folder.hpp"
#include "harness/platform/thread_pool.hpp"

namespace sightline::inline game {
namespace {

// Each job holds its level, so a large suite on a large level could fill the disk.
constexpr std::uintmax_t most_bytes_of_jobs = 4096 * mebibyte;
// In a row. A game that hangs on every job must not cost a timeout for each.
constexpr int most_fruitless_launches = 5;

}  // namespace

GameQueue::GameQueue(GameOptions game, LevelCache& levels, Progress progress)
    : game_(std::move(game)),
      command_(game_.command),
      levels_(levels),
      progress_(std::move(progress)) {}

QueuedJob GameQueue::add(std::shared_ptr<const Scenario> scenario, FrameRate rate) {
  if (!command_.can_play(rate)) {
    throw InputError(
        {scenario->file},
        fmt::format("a command with {{fps}} plays whole rates only, and not {}", to_string(rate)));
  }
  auto job = std::make_shared<GameJob>(GameJob{std::move(scenario), rate});
  ++added_;
  if (command_.takes_many_jobs()) {
    const std::lock_guard lock(mutex_);
    waiting_.push_back(job);
  }
  return job;
}

GameOutcome GameQueue::take(const QueuedJob& job) {
  if (command_.takes_many_jobs()) {
    const std::lock_guard lock(mutex_);
    if (!job->outcome) play_waiting();
  }
  if (!job->outcome) play({&job, 1});
  return *std::exchange(job->outcome, std::nullopt);
}

void GameQueue::play_waiting() {
  std::map<std::int64_t, std::vector<QueuedJob>> by_launch;
  for (const std::weak_ptr<GameJob>& waiting : std::exchange(waiting_, {})) {
    const QueuedJob job = waiting.lock();
    if (job) by_launch[command_.fixes_frame_rate() ? job->rate.fps : 0].push_back(job);
  }
  ThreadPool threads(std::clamp<std::size_t>(by_launch.size(), 1, game_.side_by_side));
  threads.run(by_launch.size(), [&](std::size_t index) {
    play(std::next(by_launch.begin(), static_cast<std::ptrdiff_t>(index))->second);
  });
}

void GameQueue::play(std::span<const QueuedJob> jobs) {
  while (!jobs.empty()) {
    const TempFolder folder;  // New, so that no trace can be left over from another launch.
    std::vector<WrittenJob> files;
    std::optional<JobWriter> writer;
    for (std::uintmax_t bytes = 0; files.size() < jobs.size() && bytes < most_bytes_of_jobs;) {
      const GameJob& job = *jobs[files.size()];
      if (files.empty() || files.back().scenario != job.scenario.get())
        writer.emplace(*job.scenario, levels_, game_.conventions.space);
      const std::string number = jobs.size() == 1 ? "" : std::to_string(files.size() + 1);
      WrittenJob& written = files.emplace_back(
          WrittenJob{job.scenario.get(), job.rate, folder.path() / ("job" + number + ".json"),
                     folder.path() / ("trace" + number + ".jsonl")});
      AtomicFile file(written.job);
      written.last_frame = writer->write(job.rate, [&](std::string_view text) {
        file.write(text);
        bytes += text.size();
      });
      file.commit();
    }
    play_written(jobs.first(files.size()), files);
    jobs = jobs.subspan(files.size());
  }
}

void GameQueue::play_written(std::span<const QueuedJob> jobs, std::span<const WrittenJob> files) {
  // Scenarios take turns, so that one which always crashes does not look like a game that does.
  std::map<const Scenario*, int> turns;
  std::multimap<int, std::size_t> order;
  for (std::size_t index = 0; index < files.size(); ++index)
    order.emplace(turns[files[index].scenario]++, index);
  std::vector<WrittenJob> rest;
  rest.reserve(files.size());
  for (const auto& [turn, index] : order) rest.push_back(files[index]);

  const auto on_progress = [this] {
    const std::size_t played = ++played_;
    if (progress_) progress_(played, added_);
  };
  auto next = order.begin();
  for (int fruitless = 0; !rest.empty() && fruitless < most_fruitless_launches;) {
    ++launches_;
    std::vector<GameOutcome> outcomes = launch_game(game_, rest, on_progress);
    const auto is_trace = [](const GameOutcome& one) { return one.index() == 0; };
    fruitless = std::ranges::any_of(outcomes, is_trace) ? 0 : fruitless + 1;
    rest.erase(rest.begin(), rest.begin() + std::ssize(outcomes));
    for (GameOutcome& outcome : outcomes) jobs[(next++)->second]->outcome = std::move(outcome);
  }
  for (; next != order.end(); ++next) {
    GameJob& job = *jobs[next->second];
    job.outcome = GameFault{job.rate, "the game broke too often before", {}, false};
  }
}

}  // namespace sightline::inline game
