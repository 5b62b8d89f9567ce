// Samples one sight of one observer, skipping the targets whose verdict cannot have changed.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/stage.hpp"

namespace sightline {

// Holds only cache: a new tracker beside the same ObserverState gives the same events.
class SightTracker {
 public:
  SightTracker(ActorId observer, std::uint32_t sight) : observer_(observer), sight_(sight) {}

  // Call before the leg's first tick.
  void begin_leg(const Leg& leg, const ObserverState& state, const Cast& cast, Desk& desk);
  // Call on every tick. Reports flips to the desk, and offers what the held verdicts see.
  void run(ObserverState& state, const View& view, const Stage& stage, Desk& desk);

  // Voids the sleeping verdict on one target.
  void wake(ActorId target);

  // How this sight looks at a target if it samples now.
  Look look_at(ActorId target, bool sees, const Mind& mind, const View& view,
               const Stage& stage) const;

 private:
  // A target that may be in reach. Its verdict stands until an odometer passes its reading here.
  struct Neighbour {
    ActorId target = nobody;
    std::int32_t target_travel = -1;
    std::int32_t observer_travel = -1;
    std::int32_t observer_turn = -1;
  };
  struct LastSample {
    ProbeHint hint;
    bool sees = false;
  };

  void find_neighbours(const std::vector<Sighting>& sightings, const Cast& cast, Desk& desk);
  std::span<const std::uint32_t> find_awake(const Stage& stage, Desk& desk) const;
  void resample(std::size_t neighbour, ObserverState& state, const View& view, const Stage& stage,
                Desk& desk);

  ActorId observer_;
  std::uint32_t sight_;
  // Side by side, so that the scan on each sample reads only the first.
  std::vector<Neighbour> neighbours_;
  std::vector<LastSample> last_samples_;
};

}  // namespace sightline
