// The float filter's two vector tests; float_line.hpp bounds their errors.
// Highway compiles this once for each target, so its guard toggles.
#if defined(SIGHTLINE_FILTER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SIGHTLINE_FILTER_INL
#undef SIGHTLINE_FILTER_INL
#else
#define SIGHTLINE_FILTER_INL
#endif

#include <hwy/highway.h>

#include "geometry/bvh.hpp"
#include "geometry/float_line.hpp"

HWY_BEFORE_NAMESPACE();
namespace sightline::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, Bvh::width>;
using Floats = hn::Vec<Tag>;
using Flags = hn::Mask<Tag>;

HWY_INLINE Floats all(float value) {
  return hn::Set(Tag(), value);
}

HWY_INLINE Floats load(const Bvh::Row& row, std::size_t lane) {
  return hn::LoadU(Tag(), row.data() + lane);
}

HWY_INLINE unsigned bits_of(Flags flags, std::size_t lane) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Tag(), flags, bytes.data());
  return unsigned{bytes[0]} << lane;
}

// Finds the boxes that may come within some radius of a line.
class BoxFilter {
 public:
  HWY_INLINE BoxFilter(const FloatLine& line, float radius) : line_(line) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const float offset = line.offset[axis];
      inverse_[axis] = 1 / (offset == 0 ? 0x1p-10F : offset);
      entry_row_[axis] = offset < 0 ? axis + 3 : axis;
      exit_row_[axis] = offset < 0 ? axis : axis + 3;
    }
    set_radius(radius);
  }

  HWY_INLINE void set_radius(float radius) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const float widening = std::copysign(radius + line_.tolerance, inverse_[axis]);
      entry_shift_[axis] = (line_.start[axis] + widening) * inverse_[axis];
      exit_shift_[axis] = (line_.start[axis] - widening) * inverse_[axis];
    }
  }

  // A bit for each child.
  HWY_INLINE unsigned near(const Bvh::Node& node) const {
    unsigned bits = 0;
    for (std::size_t lane = 0; lane < Bvh::width; lane += hn::Lanes(Tag())) {
      Floats entry = all(0);
      Floats exit = all(1);
      for (std::size_t axis = 0; axis < 3; ++axis) {
        const Floats inverse = all(inverse_[axis]);
        entry = hn::Max(entry, hn::MulSub(load(node.bounds[entry_row_[axis]], lane), inverse,
                                          all(entry_shift_[axis])));
        exit = hn::Min(exit, hn::MulSub(load(node.bounds[exit_row_[axis]], lane), inverse,
                                        all(exit_shift_[axis])));
      }
      bits |= bits_of(hn::Le(entry, exit), lane);
    }
    return bits;
  }

 private:
  const FloatLine& line_;
  FloatLine::Vector inverse_;
  FloatLine::Vector entry_shift_;
  FloatLine::Vector exit_shift_;
  std::array<std::size_t, 3> entry_row_;
  std::array<std::size_t, 3> exit_row_;
};

struct Offsets {
  Floats x, y, z;
};

HWY_INLINE Floats dot(const Offsets& a, const Offsets& b) {
  return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, hn::Mul(a.z, b.z)));
}

HWY_INLINE Offsets all(const FloatLine::Vector& vector) {
  return {all(vector[0]), all(vector[1]), all(vector[2])};
}

HWY_INLINE Offsets load(const Bvh::Vectors& vectors, std::size_t lane) {
  return {load(vectors[0], lane), load(vectors[1], lane), load(vectors[2], lane)};
}

HWY_INLINE Offsets from_start(const FloatLine& line, const Offsets& at) {
  const Offsets start = all(line.start);
  return {hn::Sub(at.x, start.x), hn::Sub(at.y, start.y), hn::Sub(at.z, start.z)};
}

// Corners as seen along the line, which is then the point (0, 0), and how far along it they lie.
HWY_INLINE Offsets along_line(const FloatLine& line, const Bvh::Vectors& corner, std::size_t lane) {
  const Offsets offset = from_start(line, load(corner, lane));
  return {dot(offset, all(line.across)), dot(offset, all(line.up)), dot(offset, all(line.along))};
}

HWY_INLINE Floats squared_distance_to_edge(const Offsets& a, const Offsets& b) {
  const Floats x = hn::Sub(a.x, b.x);
  const Floats y = hn::Sub(a.y, b.y);
  const Floats foot = hn::Div(hn::MulAdd(a.x, x, hn::Mul(a.y, y)),
                              hn::Max(hn::MulAdd(x, x, hn::Mul(y, y)), all(1)));
  const Floats share = hn::Min(hn::Max(foot, all(0)), all(1));
  const Floats near_x = hn::NegMulAdd(share, x, a.x);
  const Floats near_y = hn::NegMulAdd(share, y, a.y);
  return hn::MulAdd(near_x, near_x, hn::Mul(near_y, near_y));
}

// Whether the edge crosses the ray from (0, 0) along x.
HWY_INLINE Flags crosses_ray(const Offsets& a, const Offsets& b) {
  const Flags falls = hn::Gt(a.y, all(0));
  return hn::And(hn::Xor(falls, hn::Gt(b.y, all(0))),
                 hn::Xor(falls, hn::Gt(hn::Mul(a.x, b.y), hn::Mul(a.y, b.x))));
}

// How far both ends of a line may move before each patch's verdict can change: above 0 for a patch
// that is clear of the line, below 0 for one that blocks it, and 0 where floats cannot tell.
// Returns a bit for each margin of at most `limit`.
//
// While each end moves less than m, so does every point between them. A blocked line gets free only
// when an end reaches the plane or the line reaches the outline. A clear one must first close any
// gap: to the outline, to the plane if both ends are on one side, or, with PastEnds, along itself.
template <bool PastEnds>
HWY_INLINE unsigned measure(const FloatLine& line, const Bvh::Leaf& leaf, float limit,
                            Bvh::Row& margins) {
  unsigned bits = 0;
  for (std::size_t lane = 0; lane < Bvh::width; lane += hn::Lanes(Tag())) {
    const Offsets a = along_line(line, leaf.corners[0], lane);
    const Offsets b = along_line(line, leaf.corners[1], lane);
    const Offsets c = along_line(line, leaf.corners[2], lane);
    const Offsets d = along_line(line, leaf.corners[3], lane);
    const Floats to_outline =
        hn::Sqrt(hn::Min(hn::Min(squared_distance_to_edge(a, b), squared_distance_to_edge(b, c)),
                         hn::Min(squared_distance_to_edge(c, d), squared_distance_to_edge(d, a))));
    const Flags inside = hn::Xor(hn::Xor(crosses_ray(a, b), crosses_ray(b, c)),
                                 hn::Xor(crosses_ray(c, d), crosses_ray(d, a)));

    const Offsets corner = from_start(line, load(leaf.corners[0], lane));
    const Offsets normal = load(leaf.normal, lane);
    const Floats start_depth = dot(corner, normal);
    const Floats end_depth = hn::Sub(start_depth, dot(all(line.offset), normal));
    // Each of these two is below 0 when its half of the test for blocking holds.
    const Floats plane_gap =
        hn::Max(hn::Min(start_depth, end_depth), hn::Neg(hn::Max(start_depth, end_depth)));
    Floats gap = hn::Max(plane_gap, hn::IfThenElse(inside, hn::Neg(to_outline), to_outline));
    if constexpr (PastEnds) {
      const Floats ahead = hn::Sub(hn::Min(hn::Min(a.z, b.z), hn::Min(c.z, d.z)), all(line.length));
      const Floats behind = hn::Neg(hn::Max(hn::Max(a.z, b.z), hn::Max(c.z, d.z)));
      gap = hn::IfThenElse(hn::Gt(gap, all(0)), hn::Max(gap, hn::Max(ahead, behind)), gap);
    }

    const Floats reach = hn::Add(hn::Add(hn::Abs(corner.x), hn::Abs(corner.y)),
                                 hn::Add(hn::Abs(corner.z), load(leaf.span, lane)));
    const Floats tolerance = hn::MulAdd(reach, all(tolerance_per_length), all(line.tolerance));
    const Floats margin = hn::Sub(gap, hn::Min(hn::Max(gap, hn::Neg(tolerance)), tolerance));
    hn::StoreU(margin, Tag(), margins.data() + lane);
    bits |= bits_of(hn::Le(margin, all(limit)), lane);
  }
  return bits;
}

}  // namespace sightline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
