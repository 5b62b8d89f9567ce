#include "runtime/capi/game_jobs.hpp"

#include <atomic>
#include <exception>
#include <stdexcept>

namespace sightline::inline capi {

void GameJobs::run_erased(std::size_t count, const void* task, Invoke invoke) {
  if (parallel_for_ == nullptr || count < 2) return Workers::run_erased(count, task, invoke);
  struct Job {
    const void* task;
    Invoke invoke;
    std::size_t count;
    // A job system that skips, repeats or does not wait for a task must not pass for a quiet tick.
    std::atomic<std::size_t> ended = 0;
    std::atomic<std::size_t> sum_of_indices = 0;
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
  } job{task, invoke, count};

  const sightline_task run_one = [](void* context, std::size_t index) noexcept {
    Job& shared = *static_cast<Job*>(context);
    try {
      if (index < shared.count) shared.invoke(shared.task, index);
    } catch (...) {
      if (!shared.failed.exchange(true)) shared.failure = std::current_exception();
    }
    shared.sum_of_indices += index;
    ++shared.ended;
  };
  parallel_for_(user_data_, run_one, &job, count);
  if (job.ended != count || job.sum_of_indices != count * (count - 1) / 2) {
    throw std::logic_error("the job system did not run each task once before it returned");
  }
  if (job.failure) std::rethrow_exception(job.failure);
}

}  // namespace sightline::inline capi
