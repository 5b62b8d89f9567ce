// Ctrl-C and its like: the program tidies up, and then ends as it would have anyway.
#pragma once

#include <functional>

namespace sightline::inline platform {

// An interrupt waits while one of these lives, so keep it short. Only one thread holds it at a
// time.
class InterruptLock {
 public:
  InterruptLock();
  InterruptLock(const InterruptLock&) = delete;
  InterruptLock& operator=(const InterruptLock&) = delete;
  ~InterruptLock();
};

// Runs `action` once: at the end of its life or, on any thread, at an interrupt, the newest first.
// The action holds the InterruptLock, which also guards whatever it reads. It must not throw.
class Cleanup {
 public:
  explicit Cleanup(std::function<void()> action);
  Cleanup(const Cleanup&) = delete;
  Cleanup& operator=(const Cleanup&) = delete;
  ~Cleanup();

 private:
  std::function<void()> action_;
};

}  // namespace sightline::inline platform
