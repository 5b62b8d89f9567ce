// Where the actor is after part of a path, and all that the observers hold of it by then.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "harness/coverage/cast_recording.hpp"
#include "harness/route/timed_path.hpp"
#include "runtime/awareness/pair.hpp"

namespace sightline::inline route {

// Observers go by their index in the recording.
struct HeldPair {
  std::size_t observer = 0;
  Pair pair;
};

// A sight whose newest sample saw the actor.
struct HeldSighting {
  std::size_t observer = 0;
  const Sight* sight = nullptr;
  Millipoints gain;
  std::int64_t samples = 0;
};

struct Progress {
  Nanoseconds time;
  Point at;
  Point last_feet;  // On the last tick.
  Millidegrees facing;
  std::uint64_t open_gates = 0;  // A bit for each of the policy's speed gates.
  std::vector<HeldPair> pairs;   // None is blank.
  std::vector<HeldSighting> sightings;

  bool is_blank() const { return pairs.empty(); }
};

// How near each observer is to what is forbidden, by which the search ranks two ways to one place.
// Observers whose indices differ by 16 share a number.
class Danger {
 public:
  static constexpr std::int32_t full_meter_share = 100'000;

  Danger() = default;
  Danger(const Progress& progress, const CastRecording& cast, Forbidden forbidden);
  // The least that it can be at a later time.
  static Danger least_at(Nanoseconds time, const Progress& progress, const CastRecording& cast,
                         Forbidden forbidden);

  std::int64_t total() const { return total_; }
  bool is_no_worse_than(const Danger& other, std::int32_t tolerance) const;

 private:
  void add(std::size_t observer, std::int64_t amount);

  std::array<std::int32_t, 16> by_observer_{};
  std::int64_t total_ = 0;
};

}  // namespace sightline::inline route
