// Runs a tick's tasks on a game's own job system.
#pragma once

#include <cstddef>

#include "runtime/core/workers.hpp"
#include "sightline/sightline.h"

namespace sightline::inline capi {

class GameJobs final : public Workers {
 public:
  static constexpr std::size_t most_threads = 256;

  GameJobs() = default;  // The caller's thread alone.
  GameJobs(std::size_t threads, sightline_parallel_for parallel_for, void* user_data)
      : threads_(threads), parallel_for_(parallel_for), user_data_(user_data) {}

  std::size_t thread_count() const override { return threads_; }

 private:
  // No exception passes through the game: one that a task throws is thrown on once all have ended.
  void run_erased(std::size_t count, const void* task, Invoke invoke) override;

  std::size_t threads_ = 1;
  sightline_parallel_for parallel_for_ = nullptr;
  void* user_data_ = nullptr;
};

}  // namespace sightline::inline capi
