// The part of a segment that lies within some planes, in exact fractions of it.
#pragma once

#include <algorithm>
#include <span>

#include "runtime/navigation/xz_geometry.hpp"

namespace sightline::inline navigation {

struct SegmentPart {
  // Neither part is negative, and `below` is not 0.
  struct Share {
    Int128 above = 0;
    Int128 below = 1;

    // By continued fractions, since the products would need 152 bits.
    friend bool operator<(Share a, Share b) {
      for (;;) {
        const Int128 whole = a.above / a.below;
        const Int128 other = b.above / b.below;
        if (whole != other) return whole < other;
        const Int128 rest = a.above - whole * a.below;
        const Int128 other_rest = b.above - whole * b.below;
        if (rest == 0 || other_rest == 0) return other_rest > 0;
        const Share inverse{a.below, rest};
        a = {b.below, other_rest};
        b = inverse;
      }
    }
  };

  Share first;
  Share last{1};
  bool is_missed = false;

  bool is_empty() const { return is_missed || last < first; }

  // Keeps where a linear measure, which has these values at the two ends, is not negative.
  void cut(Int128 at_start, Int128 at_end) {
    if (at_start < 0 && at_end < 0) {
      is_missed = true;
    } else if (at_start < 0) {
      first = std::max(first, {-at_start, at_end - at_start});
    } else if (at_end < 0) {
      last = std::min(last, {at_start, at_start - at_end});
    }
  }

  // Keeps what is within every side of an anticlockwise ring.
  void cut_by(std::span<const PointXZ> ring, PointXZ from, PointXZ to) {
    PointXZ start = ring.back();
    for (const PointXZ end : ring) {
      cut(xz_area(start, end, from), xz_area(start, end, to));
      start = end;
    }
  }
};

}  // namespace sightline::inline navigation
