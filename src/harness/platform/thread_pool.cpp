#include "harness/platform/thread_pool.hpp"

#include <utility>

namespace sightline::inline platform {

ThreadPool::ThreadPool(std::size_t threads) {
  for (std::size_t extra = 1; extra < threads; ++extra) threads_.emplace_back([this] { serve(); });
}

ThreadPool::~ThreadPool() {
  closing_ = true;
  notify();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::run_erased(std::size_t count, const void* task, Invoke invoke) {
  if (threads_.empty() || count < 2) {
    Workers::run_erased(count, task, invoke);
    return;
  }
  task_ = task;
  invoke_ = invoke;
  count_ = static_cast<std::int64_t>(count);
  unfinished_ = count_;
  unclaimed_ = count_;
  notify();
  work();
  wait_until([this] { return unfinished_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::serve() {
  while (!closing_) {
    wait_until([this] { return unclaimed_ > 0 || closing_; });
    work();
  }
}

// A claim keeps its batch from ending, so the batch's fields stand still while they are read.
void ThreadPool::work() {
  for (std::int64_t left = unclaimed_--; left > 0; left = unclaimed_--) {
    const std::int64_t index = count_ - left;
    try {
      invoke_(task_, static_cast<std::size_t>(index));
    } catch (...) {
      const std::lock_guard lock(mutex_);
      if (!failure_ || index < failed_task_) {
        failure_ = std::current_exception();
        failed_task_ = index;
      }
    }
    if (--unfinished_ == 0) notify();
  }
}

template <class Condition>
void ThreadPool::wait_until(const Condition& condition) {
  constexpr int spins_before_sleep = 2000;  // About a millisecond.
  for (int spin = 0; spin < spins_before_sleep; ++spin) {
    if (condition()) return;
    std::this_thread::yield();
  }
  std::unique_lock lock(mutex_);
  changed_.wait(lock, condition);
}

void ThreadPool::notify() {
  // Under the lock, so that it cannot fall between a sleeper's last look and its sleep.
  const std::lock_guard lock(mutex_);
  changed_.notify_all();
}

}  // namespace sightline::inline platform
