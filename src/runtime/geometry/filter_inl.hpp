// The float filter's vector tests; float_line.hpp bounds their errors.
// Highway compiles this once for each target, so its guard toggles.
#if defined(SIGHTLINE_FILTER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SIGHTLINE_FILTER_INL
#undef SIGHTLINE_FILTER_INL
#else
#define SIGHTLINE_FILTER_INL
#endif

#include <hwy/highway.h>

#include "runtime/geometry/bvh.hpp"
#include "runtime/geometry/float_line.hpp"

HWY_BEFORE_NAMESPACE();
namespace sightline::inline geometry::HWY_NAMESPACE {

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
      const auto entry_on = [&](std::size_t axis) HWY_ATTR {
        return hn::MulSub(load(node.bounds[entry_row_[axis]], lane), all(inverse_[axis]),
                          all(entry_shift_[axis]));
      };
      const auto exit_on = [&](std::size_t axis) HWY_ATTR {
        return hn::MulSub(load(node.bounds[exit_row_[axis]], lane), all(inverse_[axis]),
                          all(exit_shift_[axis]));
      };
      const Floats entry = hn::Max(hn::Max(entry_on(0), entry_on(1)), hn::Max(entry_on(2), all(0)));
      const Floats exit = hn::Min(hn::Min(exit_on(0), exit_on(1)), hn::Min(exit_on(2), all(1)));
      bits |= bits_of(hn::Le(entry, exit), lane);
    }
    return bits;
  }

 private:
  const FloatLine& line_;
  FloatVector inverse_;
  FloatVector entry_shift_;
  FloatVector exit_shift_;
  std::array<std::size_t, 3> entry_row_;
  std::array<std::size_t, 3> exit_row_;
};

struct Offsets {
  Floats x, y, z;
};

HWY_INLINE Floats dot(const Offsets& a, const Offsets& b) {
  return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, hn::Mul(a.z, b.z)));
}

HWY_INLINE Offsets all(const FloatVector& vector) {
  return {all(vector[0]), all(vector[1]), all(vector[2])};
}

HWY_INLINE Offsets load(const Bvh::Vectors& vectors, std::size_t lane) {
  return {load(vectors[0], lane), load(vectors[1], lane), load(vectors[2], lane)};
}

HWY_INLINE Offsets minus(const Offsets& a, const Offsets& b) {
  return {hn::Sub(a.x, b.x), hn::Sub(a.y, b.y), hn::Sub(a.z, b.z)};
}

HWY_INLINE Offsets cross(const Offsets& a, const Offsets& b) {
  return {hn::MulSub(a.y, b.z, hn::Mul(a.z, b.y)), hn::MulSub(a.z, b.x, hn::Mul(a.x, b.z)),
          hn::MulSub(a.x, b.y, hn::Mul(a.y, b.x))};
}

HWY_INLINE Floats taxicab(const Offsets& a) {
  return hn::Add(hn::Add(hn::Abs(a.x), hn::Abs(a.y)), hn::Abs(a.z));
}

// The half of the test that concerns a patch's plane.
struct PlaneTest {
  Floats gap;  // The nearer end's distance from the plane; below 0 if the line crosses it.
  Floats tolerance;
};

HWY_INLINE PlaneTest test_plane(const FloatLine& line, const Bvh::Leaf& leaf, std::size_t lane) {
  const Offsets corner = minus(load(leaf.corners[0], lane), all(line.start));
  const Offsets normal = load(leaf.normal, lane);
  const Floats start = dot(corner, normal);
  const Floats end = hn::Sub(start, dot(all(line.offset), normal));
  const Floats reach = hn::Add(taxicab(corner), hn::Abs(load(leaf.span, lane)));
  return {hn::Max(hn::Min(start, end), hn::Neg(hn::Max(start, end))),
          hn::MulAdd(reach, all(tolerance_per_length), all(line.tolerance))};
}

// A bit for each patch of a leaf.
struct Verdicts {
  unsigned may_block = 0;
  unsigned must_block = 0;
};

HWY_INLINE Verdicts judge(const FloatLine& line, const Bvh::Leaf& leaf) {
  Verdicts verdicts;
  for (std::size_t lane = 0; lane < Bvh::width; lane += hn::Lanes(Tag())) {
    const Offsets a = load(leaf.corners[0], lane);
    const Offsets b = load(leaf.corners[1], lane);
    const Offsets c = load(leaf.corners[2], lane);
    const Offsets d = load(leaf.corners[3], lane);
    const Floats span = load(leaf.span, lane);
    const Offsets round_a = cross(all(line.offset), minus(a, all(line.start)));
    const Offsets round_c = cross(all(line.offset), minus(c, all(line.start)));
    const Floats ab = dot(round_a, minus(b, a));
    const Floats bc = dot(round_c, minus(c, b));
    const Floats cd = hn::IfThenElse(hn::Lt(span, all(0)), bc, dot(round_c, minus(d, c)));
    const Floats da = dot(round_a, minus(a, d));
    // Below 0 when the line passes every edge on the same side.
    const Floats outside = hn::Min(hn::Max(hn::Max(ab, bc), hn::Max(cd, da)),
                                   hn::Neg(hn::Min(hn::Min(ab, bc), hn::Min(cd, da))));
    const PlaneTest plane = test_plane(line, leaf, lane);
    const Floats error_bound = hn::Mul(
        plane.tolerance, hn::MulAdd(all(line.taxicab_length),
                                    hn::Add(hn::Abs(span), plane.tolerance), taxicab(round_a)));
    verdicts.may_block |=
        bits_of(hn::And(hn::Le(outside, error_bound), hn::Le(plane.gap, plane.tolerance)), lane);
    verdicts.must_block |= bits_of(
        hn::And(hn::Lt(outside, hn::Neg(error_bound)), hn::Lt(plane.gap, hn::Neg(plane.tolerance))),
        lane);
  }
  return verdicts;
}

// Corners as seen along the line, which is then the point (0, 0), and how far along it they lie.
HWY_INLINE Offsets along_line(const FloatLine& line, const LineAxes& axes, const Offsets& corner) {
  const Offsets offset = minus(corner, all(line.start));
  return {dot(offset, all(axes.across)), dot(offset, all(axes.up)), dot(offset, all(axes.along))};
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
// gap: to the outline, to the plane if both ends are on one side, or along its own length.
HWY_INLINE unsigned measure(const FloatLine& line, const LineAxes& axes, const Bvh::Leaf& leaf,
                            float limit, Bvh::Row& margins) {
  unsigned bits = 0;
  for (std::size_t lane = 0; lane < Bvh::width; lane += hn::Lanes(Tag())) {
    const Offsets a = along_line(line, axes, load(leaf.corners[0], lane));
    const Offsets b = along_line(line, axes, load(leaf.corners[1], lane));
    const Offsets c = along_line(line, axes, load(leaf.corners[2], lane));
    const Offsets d = along_line(line, axes, load(leaf.corners[3], lane));
    const Floats to_outline =
        hn::Sqrt(hn::Min(hn::Min(squared_distance_to_edge(a, b), squared_distance_to_edge(b, c)),
                         hn::Min(squared_distance_to_edge(c, d), squared_distance_to_edge(d, a))));
    const Flags inside = hn::Xor(hn::Xor(crosses_ray(a, b), crosses_ray(b, c)),
                                 hn::Xor(crosses_ray(c, d), crosses_ray(d, a)));

    const Floats ahead = hn::Sub(hn::Min(hn::Min(a.z, b.z), hn::Min(c.z, d.z)), all(axes.length));
    const Floats behind = hn::Neg(hn::Max(hn::Max(a.z, b.z), hn::Max(c.z, d.z)));
    const Floats past_ends = hn::Max(ahead, behind);
    const auto [plane_gap, tolerance] = test_plane(line, leaf, lane);
    const Floats depth =
        hn::IfThenElse(hn::Gt(past_ends, all(0)), hn::Max(plane_gap, past_ends), plane_gap);
    const Floats gap = hn::Max(depth, hn::IfThenElse(inside, hn::Neg(to_outline), to_outline));
    const Floats margin = hn::Sub(gap, hn::Min(hn::Max(gap, hn::Neg(tolerance)), tolerance));
    hn::StoreU(margin, Tag(), margins.data() + lane);
    bits |= bits_of(hn::Le(margin, all(limit)), lane);
  }
  return bits;
}

}  // namespace sightline::inline geometry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
