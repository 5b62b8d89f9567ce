// What one probe of a pair's line leaves for the next.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/core/speed_hints.hpp"
#include "runtime/geometry/collision.hpp"

namespace sightline::inline senses {

// Keeps the last blocker, and a capsule that is known to be empty. Actors mostly move along their
// line of sight, and so stay in the capsule for much longer than its radius would promise.
class LineCache {
 public:
  LineProbe probe(const Collision& collision, Point from, Point to, PassableObjects passable);

  void prefetch_self() const {
    prefetch_start(&hint_);
    prefetch_start(&was_cut_short_);
  }
  // In a wide capsule, the line will probably not need it.
  void prefetch_hint(const Collision& collision) const {
    if (hint_.leaf != ProbeHint{}.leaf && radius_ < 300'000) collision.prefetch(hint_);
  }

  // Call when something in the box may have begun to block.
  void avoid(const Aabb& box);
  void drop_capsule() { radius_ = 0; }

 private:
  using Millimetre3 = std::array<std::int32_t, 3>;

  void keep(Point from, Point to, Micrometres slack);

  ProbeHint hint_;
  Millimetre3 start_{};
  Millimetre3 end_{};
  float radius_ = 0;  // Micrometres.
  bool was_cut_short_ = false;
};

}  // namespace sightline::inline senses
