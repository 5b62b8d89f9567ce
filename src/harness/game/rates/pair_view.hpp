// What a scenario does to one observer's view of one target. Where the game's view ends is not
// known, so each answer leans to "may have".
#pragma once

#include <functional>
#include <vector>

#include "harness/trace/played/played_scene.hpp"

namespace sightline::inline game {

class PairView {
 public:
  // The scene must outlive this.
  PairView(const PlayedScene& scene, ActorId observer, ActorId target)
      : scene_(scene), observer_(observer), target_(target) {}

  ActorId observer() const { return observer_; }
  ActorId target() const { return target_; }

  // The game has shown that it sees the target where it then is.
  void note_seen(Nanoseconds time);

  bool is_still(TimeSpan span) const;
  bool is_partly_hidden(Nanoseconds time) const;
  bool may_leave(TimeSpan span) const;
  bool may_enter(TimeSpan span) const;
  // How often the target passes in or out of what is known to be in view.
  std::int64_t crossings(TimeSpan span) const;
  // Whether something changes and changes back within the time that `brief` gives for its moment.
  bool has_brief_change(TimeSpan span, const std::function<Nanoseconds(Nanoseconds)>& brief) const;

 private:
  struct Placement {
    Millimetres distance;
    Millidegrees angle;
    bool is_blocked = true;  // The line to its middle; or one of the two is absent.
  };

  Placement placement(Nanoseconds time) const;
  int cover(Nanoseconds time) const;
  bool is_known(const Placement& place) const;

  const PlayedScene& scene_;
  ActorId observer_;
  ActorId target_;
  std::vector<Placement> seen_;
  mutable std::vector<Nanoseconds> crossings_;
  mutable Nanoseconds searched_;  // For them.
};

}  // namespace sightline::inline game
