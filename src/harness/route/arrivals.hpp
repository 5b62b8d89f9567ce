// The ways that have reached one place lately, by which the search skips those that are no better.
// Ways come to a place in the order of their times, so only the newest step of time is kept.
#pragma once

#include <cstdint>
#include <vector>

#include "harness/route/progress.hpp"

namespace sightline::inline route {

// Times are in the place's own steps.
class Arrivals {
 public:
  explicit Arrivals(Micrometres cell);

  bool beats(std::int64_t step, const Danger& danger) const;
  // Whether a move is worth sensing, which is what takes the time. `least` is its danger at best.
  bool is_worth_trying(std::int64_t step, const Danger& least) const;
  bool was_empty_before(std::int64_t step) const { return step_ < step - 1; }
  bool is_safe_at(Nanoseconds time) const { return safe_from <= time && time <= safe_until; }

  void add(std::int64_t step, const Danger& danger);
  // `danger` is null if it was stopped.
  void add_try(std::int64_t step, const Danger& least, const Danger* danger);

  // One who is unknown to all can wait here in this stance from the one time to the other,
  // unsensed.
  Nanoseconds safe_from = never;
  Nanoseconds safe_until;
  StanceId safe_stance = 0;

 private:
  // A coarse search takes more for granted than a fine one.
  struct Thrift {
    std::int32_t tolerance;   // Less danger by so little is not worth a way of its own.
    std::int32_t small_rise;  // After a try that cost so little, others from no better are skipped.
    int most_tries;           // And after so many, whatever they cost.
  };
  struct Try {
    Danger least;
    bool was_cheap;
  };

  Thrift thrift_;
  std::int64_t step_ = -2;
  std::vector<Danger> dangers_;
  std::int64_t try_step_ = -1;
  std::vector<Try> tries_;
};

}  // namespace sightline::inline route
