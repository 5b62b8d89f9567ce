#pragma once

#include <cstddef>
#include <span>

namespace sightline::inline core {

// Runs independent tasks. This base runs them in order on the caller's thread; the runtime starts
// no thread of its own, so whoever has threads overrides it.
class Workers {
 public:
  virtual ~Workers() = default;

  virtual std::size_t thread_count() const { return 1; }

  // Calls task(i) for each i below `count`, in any order, and returns when all have ended.
  // A task must not call run on the same workers.
  template <class Task>
  void run(std::size_t count, const Task& task) {
    run_erased(count, &task, [](const void* erased, std::size_t index) {
      (*static_cast<const Task*>(erased))(index);
    });
  }

 protected:
  using Invoke = void (*)(const void* task, std::size_t index);

  virtual void run_erased(std::size_t count, const void* task, Invoke invoke) {
    for (std::size_t index = 0; index < count; ++index) invoke(task, index);
  }
};

// One of `shares` nearly equal runs of the items.
template <class Items>
auto share_of(Items& items, std::size_t share, std::size_t shares) {
  const std::size_t begin = items.size() * share / shares;
  return std::span(items).subspan(begin, items.size() * (share + 1) / shares - begin);
}

}  // namespace sightline::inline core
