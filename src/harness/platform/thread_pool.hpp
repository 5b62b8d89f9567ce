// Written here because a tick lasts well under a millisecond: its threads must wait by spinning.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "runtime/core/workers.hpp"

namespace sightline::inline platform {

class ThreadPool final : public Workers {
 public:
  // The caller's thread is one of them.
  explicit ThreadPool(std::size_t threads);
  ~ThreadPool() override;

  std::size_t thread_count() const override { return threads_.size() + 1; }

 private:
  // If tasks throw, the exception of the first is thrown on once all have ended.
  void run_erased(std::size_t count, const void* task, Invoke invoke) override;
  void serve();
  void work();
  template <class Condition>
  void wait_until(const Condition& condition);
  void notify();

  std::vector<std::thread> threads_;
  const void* task_ = nullptr;
  Invoke invoke_ = nullptr;
  std::int64_t count_ = 0;
  std::atomic<std::int64_t> unclaimed_ = 0;
  std::atomic<std::int64_t> unfinished_ = 0;
  std::atomic<bool> closing_ = false;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::exception_ptr failure_;
  std::int64_t failed_task_ = 0;
};

}  // namespace sightline::inline platform
