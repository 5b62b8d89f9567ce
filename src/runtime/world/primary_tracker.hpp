// Chooses an observer's primary target, but only on the ticks on which it may have changed.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/world/tick_context.hpp"

namespace sightline::inline world {

// Holds only cache.
class PrimaryTracker {
 public:
  static constexpr int any_rank = PairSummary::untracked - 1;

  void reserve(std::size_t count) { limits_.reserve(count); }
  void prefetch_limits() const { prefetch(std::span(limits_)); }

  void wake() { deadline_ = {}; }
  // Call for each target whose pair was stepped. The summary is null if it was dropped.
  void note_step(ActorId target, const PairSummary* summary, ActorId primary) {
    if (target == primary || (summary != nullptr && summary->least_rank <= rank_)) wake();
  }
  bool is_awake(const TickContext& context) const {
    std::int32_t room = 0;
    for (const Limit limit : limits_) room |= limit.travel - context.poses().travel(limit.actor);
    return room < 0 || deadline_ <= context.now;
  }

  // `holder` is the primary's pair if that is tracked. `rivals` are tracked, and include all that
  // rank as high as it. All must have caught up with this tick.
  ActorId choose(const Pair* holder, std::span<const Pair* const> rivals, const ObserverTick& tick,
                 const TickContext& context);

 private:
  // The choice stands until an actor's odometer passes its limit.
  struct Limit {
    ActorId actor;
    std::int32_t travel;
  };

  bool sleep_on(const Pair& holder, std::span<const Pair* const> rivals, const ObserverTick& tick,
                const TickContext& context);

  Ticks deadline_;
  int rank_ = any_rank;  // The primary's.
  std::vector<Limit> limits_;
};

}  // namespace sightline::inline world
