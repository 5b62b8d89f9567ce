// How long each tick of a run takes, on the CPU clock of the thread that runs it.
#pragma once

#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>
#include <numeric>
#include <string>
#include <vector>

namespace sightline {

inline double thread_milliseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) * 1e-6;
}

class TickTimes {
 public:
  // Times its own life.
  class Tick {
   public:
    explicit Tick(TickTimes& times) : times_(times) {}
    Tick(const Tick&) = delete;
    Tick& operator=(const Tick&) = delete;
    ~Tick() { times_.taken_.push_back(thread_milliseconds() - start_); }

   private:
    TickTimes& times_;
    double start_ = thread_milliseconds();
  };

  std::string summary() {
    std::sort(taken_.begin(), taken_.end());
    const double total = std::accumulate(taken_.begin(), taken_.end(), 0.0);
    std::array<char, 100> text{};
    std::snprintf(text.data(), text.size(), "mean %.2f ms, 99th percentile %.2f ms, worst %.1f ms",
                  total / static_cast<double>(taken_.size()), taken_[taken_.size() * 99 / 100],
                  taken_.back());
    return text.data();
  }

 private:
  std::vector<double> taken_;
};

}  // namespace sightline
