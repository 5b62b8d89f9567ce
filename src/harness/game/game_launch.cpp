#include "harness/game/game_launch.hpp"

#include <algorithm>
#include <utility>

#include "harness/game/game_command.hpp"
#include "harness/platform/child_process.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/json.hpp"
#include "harness/platform/outputs.hpp"
#include "loader/text/text_encoding.hpp"

namespace sightline::inline game {
namespace {

namespace fs = std::filesystem;

// Only its size is asked for: on Windows, to open it could keep the game from doing so.
bool has_been_written(const WrittenJob& job) {
  std::error_code absent;
  return fs::file_size(job.trace, absent) > 0 && !absent;
}

GameOutcome outcome_of(const GameOptions& game, const WrittenJob& job, const std::string& output) {
  const std::string name(trace_mark);  // The path is gone by the time that anyone reads of it.
  try {
    std::error_code absent;
    if (!fs::is_regular_file(job.trace, absent)) throw InputError({name}, "there is no such file");
    GameTrace trace =
        parse_game_trace(decode_text(read_file(job.trace, 2048 * mebibyte), name), name,
                         *job.scenario, job.last_frame + game.tolerance, game.conventions);
    // A game that follows the job's frames meets a stall without knowing of it.
    if (!GameCommand(game.command).fixes_frame_rate()) trace.unsupported.erase(Feature::stall);
    return trace;
  } catch (const InputError& error) {
    return GameFault{job.rate, std::string("the game left no valid trace: ") + error.what(),
                     output};
  }
}

std::vector<std::string> words_for(const GameCommand& command, std::span<const WrittenJob> jobs) {
  const fs::path list = fs::path(jobs[0].job).replace_extension("jobs.jsonl");
  if (command.takes_many_jobs()) {
    std::string lines;
    for (const WrittenJob& one : jobs)
      lines += json_text({{"job", path_text(one.job)}, {"trace", path_text(one.trace)}}) + '\n';
    write_file(list, lines);
  }
  return command.words_with({{job_mark, path_text(jobs[0].job)},
                             {trace_mark, path_text(jobs[0].trace)},
                             {jobs_mark, path_text(list)},
                             {fps_mark, to_string(jobs[0].rate)}});
}

// A trace may be written as its job begins or as it ends, so either of two jobs may be running.
std::chrono::nanoseconds time_allowed(const GameOptions& game, std::span<const WrittenJob> jobs,
                                      std::size_t written) {
  const Nanoseconds longer = std::max(jobs[written == 0 ? 0 : written - 1].scenario->duration,
                                      jobs[std::min(written, jobs.size() - 1)].scenario->duration);
  const std::int64_t shares = divide_up(longer.count, seconds(600).count);
  return std::chrono::nanoseconds(game.timeout.count * std::max<std::int64_t>(1, shares));
}

}  // namespace

std::vector<GameOutcome> launch_game(const GameOptions& game, std::span<const WrittenJob> jobs,
                                     const std::function<void()>& on_progress) {
  const GameCommand command(game.command);
  // What a launch that broke left behind must not pass for this one's.
  for (const WrittenJob& job : jobs) fs::remove(job.trace);
  std::size_t written = 0;
  const auto count_written = [&] {
    const auto last = std::find_if(jobs.rbegin(), jobs.rend(), has_been_written);
    for (; std::cmp_less(written, jobs.rend() - last); ++written) on_progress();
  };
  ChildOptions options{.timeout = time_allowed(game, jobs, 0), .folder = game.folder};
  if (command.takes_many_jobs()) {
    options.renewed_timeout = [&]() -> std::optional<std::chrono::nanoseconds> {
      const std::size_t before = written;
      count_written();
      return written > before ? std::optional(time_allowed(game, jobs, written)) : std::nullopt;
    };
  }
  const ChildResult child = run_child(words_for(command, jobs), options);
  count_written();

  std::vector<GameOutcome> outcomes;
  for (const WrittenJob& job : jobs.first(written))
    outcomes.push_back(outcome_of(game, job, child.output));
  const bool stopped_between = written == 0 || std::holds_alternative<GameTrace>(outcomes.back());
  if (stopped_between && written < jobs.size()) {
    outcomes.push_back(outcome_of(game, jobs[written], child.output));
    on_progress();
  }
  if (!child.fault.empty()) {
    outcomes.back() =
        GameFault{jobs[outcomes.size() - 1].rate, "the game " + child.fault, child.output};
  }
  return outcomes;
}

}  // namespace sightline::inline game
