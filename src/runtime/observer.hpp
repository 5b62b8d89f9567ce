// One observer's tick: senses, then awareness, then the alerts that it sends.
#pragma once

#include <vector>

#include "runtime/sight_tracker.hpp"

namespace sightline {

// Writes only its own state and the desk, so observers may run in any order and side by side.
class Observer {
 public:
  Observer(ActorId id, std::size_t sight_count);

  Inbox& inbox() { return inbox_; }
  const SightTracker& tracker(std::size_t sight) const { return trackers_[sight]; }

  void run(ObserverState& state, const Stage& stage, Desk& desk);

  // Call when a pair enters or leaves detected, which may resize the cones.
  void wake(ActorId target);

 private:
  void listen(const Stage& stage, Desk& desk);
  void feel(ObserverState& state, const Stage& stage, Desk& desk) const;
  void suffer(const Stage& stage, Desk& desk);
  void pick_best_alerts(const Stage& stage);
  void post_alerts(const Stage& stage, Desk& desk) const;
  void finish_events(std::size_t first, const Stage& stage, Desk& desk);

  ActorId id_;
  std::vector<SightTracker> trackers_;
  Inbox inbox_;
};

}  // namespace sightline
