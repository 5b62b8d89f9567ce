#include "runtime/geometry/traversal.hpp"

#include <bit>

#include "runtime/geometry/float_line.hpp"
#include "runtime/geometry/triangle.hpp"
#include "runtime/geometry/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/geometry/traversal.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "runtime/geometry/filter_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sightline::inline geometry::HWY_NAMESPACE {
namespace {

// In micrometres. A wider search for what is near a clear line costs more than its slack saves.
constexpr float most_clear_slack = 1e6F;
// The search for a better blocker ends at one with this much slack.
constexpr float ample_blocked_slack = 0.25e6F;

// On a large level a query mostly waits for memory, so it asks early for all that it will read.
template <class Block>
HWY_INLINE void prefetch(const Block& block) {
  constexpr std::size_t cache_line = 64;
  for (std::size_t byte = 0; byte < sizeof block; byte += cache_line)
    hwy::Prefetch(reinterpret_cast<const char*>(&block) + byte);
}

// The leaves whose boxes pass a filter, depth first.
class Walk {
 public:
  struct Place {
    const Bvh::Node* node;
    unsigned children;  // A bit for each that is still to be visited.
  };
  // The caller's, because compilers keep no member of an object with an array in a register.
  using Stack = std::array<Place, Bvh::max_depth>;

  static constexpr std::uint32_t ended = UINT32_MAX;

  // `thorough` is for a walk that will probably go to its end.
  HWY_INLINE Walk(const Bvh& bvh, const BoxFilter& filter, Stack& stack, bool thorough = false)
      : nodes_(bvh.nodes.data()),
        leaves_(thorough ? bvh.leaves.get() : nullptr),
        filter_(filter),
        place_{nodes_, filter.near(*nodes_)},
        above_(stack) {}

  HWY_INLINE std::uint32_t next() {
    for (;;) {
      if (place_.children == 0) {
        if (depth_ == 0) return ended;
        place_ = above_[--depth_];
      }
      // GCC 14 does not see that the stack holds no empty mask, and warns without the remainder.
      const std::size_t slot = std::countr_zero(place_.children) % place_.node->children.size();
      const std::uint32_t child = place_.node->children[slot];
      place_.children &= place_.children - 1;
      if ((child & Bvh::leaf_bit) != 0) return child & ~Bvh::leaf_bit;
      above_[depth_] = place_;
      depth_ += place_.children != 0 ? 1 : 0;
      const Bvh::Node& node = nodes_[child];
      hwy::Prefetch(&node.children);
      place_ = {&node, filter_.near(node)};
      if (leaves_ != nullptr) prefetch_later_children();
    }
  }

 private:
  HWY_INLINE void prefetch_later_children() const {
    for (unsigned rest = place_.children; (rest &= rest - 1) != 0;) {
      const std::uint32_t child = place_.node->children[std::countr_zero(rest) % Bvh::width];
      (child & Bvh::leaf_bit) != 0 ? prefetch(leaves_[child & ~Bvh::leaf_bit])
                                   : prefetch(nodes_[child]);
    }
  }

  const Bvh::Node* nodes_;
  const Bvh::Leaf* leaves_;
  const BoxFilter& filter_;
  Place place_;
  std::size_t depth_ = 0;
  Stack& above_;
};

HWY_INLINE FloatLine float_line(const LineQuery& query) {
  return {query.from - query.bvh.origin, query.to - query.from};
}

HWY_INLINE bool is_passable(const LineQuery& query, const Bvh::Source& source) {
  if (query.all_block()) return false;
  const std::uint32_t object = query.mesh.faces[source.first_face].object;
  return query.only_object ? object != *query.only_object : query.passable[object] != 0;
}

HWY_NOINLINE bool face_blocks(const LineQuery& query, std::uint32_t face) {
  return blocks(triangle_of(query.mesh, query.mesh.faces[face]), query.from, query.to);
}

HWY_INLINE bool patch_blocks(const LineQuery& query, const Bvh::Source& source) {
  return face_blocks(query, source.first_face) ||
         (source.last_face != source.first_face && face_blocks(query, source.last_face));
}

// Stops at the first blocker, unless there is a visitor for them all.
HWY_INLINE bool search(const LineQuery& query, FaceVisitor* visitor) {
  const FloatLine line = float_line(query);
  const BoxFilter filter(line, 0);
  Walk::Stack stack;
  Walk walk(query.bvh, filter, stack);
  for (std::uint32_t leaf = 0; (leaf = walk.next()) != Walk::ended;) {
    const Verdicts verdicts = judge(line, query.bvh.leaves[leaf]);
    if (verdicts.must_block != 0 && query.all_block() && visitor == nullptr) return true;
    for (unsigned bits = verdicts.may_block; bits != 0; bits &= bits - 1) {
      const int lane = std::countr_zero(bits);
      const Bvh::Source& source = query.bvh.sources[leaf][lane];
      if (is_passable(query, source)) continue;
      if ((verdicts.must_block >> lane & 1) == 0 && !patch_blocks(query, source)) continue;
      if (visitor == nullptr) return true;
      for (std::uint32_t face = source.first_face; face <= source.last_face; ++face) {
        if (face_blocks(query, face)) visitor->visit(query.mesh.faces[face]);
      }
    }
  }
  return false;
}

// The patch with the least margin so far: the nearest to a clear line, or the surest blocker.
struct Tightest {
  float margin = most_clear_slack;
  bool blocked = false;
  std::uint32_t leaf = Walk::ended;
  std::uint32_t occluder = Occluder::none;

  HWY_INLINE void consider(const LineQuery& query, const FloatLine& line, const LineAxes& axes,
                           std::uint32_t index) {
    Bvh::Row margins;
    unsigned bits = measure(line, axes, query.bvh.leaves[index], radius(), margins);
    for (; bits != 0; bits &= bits - 1) {
      const int lane = std::countr_zero(bits);
      const Bvh::Source& source = query.bvh.sources[index][lane];
      if (is_passable(query, source)) continue;
      float own = margins[lane];
      blocked = blocked || own < 0 || (own == 0 && patch_blocks(query, source));
      if (own <= 0 && source.occluder != Occluder::none) {
        const double slack = query.bvh.occluders[source.occluder].slack(
            query.from - query.bvh.origin, query.to - query.bvh.origin);
        own = std::min(own, -static_cast<float>(slack));
        blocked = blocked || own < 0;
      }
      if (own > margin) continue;
      margin = own;
      leaf = index;
      occluder = own < 0 ? source.occluder : Occluder::none;
    }
  }

  HWY_INLINE bool is_ample() const { return margin <= -ample_blocked_slack; }
  HWY_INLINE float radius() const { return std::max(margin, 0.0F); }
};

bool any_blocker(const LineQuery& query) {
  return search(query, nullptr);
}

void every_blocker(const LineQuery& query, FaceVisitor& visitor) {
  search(query, &visitor);
}

LineProbe slack(const LineQuery& query, ProbeHint& hint) {
  const bool hinted = hint.leaf < query.bvh.sources.size();
  if (hinted) prefetch(query.bvh.leaves[hint.leaf]);
  const FloatLine line = float_line(query);
  const LineAxes axes(query.to - query.from);
  Tightest tightest;
  if (hinted) tightest.consider(query, line, axes, hint.leaf);
  if (!tightest.is_ample()) {
    BoxFilter filter(line, tightest.radius());
    Walk::Stack stack;
    Walk walk(query.bvh, filter, stack, true);
    for (std::uint32_t leaf = 0; (leaf = walk.next()) != Walk::ended;) {
      if (leaf == hint.leaf) continue;
      prefetch(query.bvh.leaves[leaf]);
      hwy::Prefetch(&query.bvh.sources[leaf][Bvh::width / 2]);
      tightest.consider(query, line, axes, leaf);
      if (tightest.leaf != leaf) continue;
      if (tightest.is_ample()) break;
      filter.set_radius(tightest.radius());
    }
  }
  hint = {tightest.leaf, tightest.occluder};
  return {tightest.blocked, {static_cast<std::int64_t>(std::abs(tightest.margin))}};
}

}  // namespace
}  // namespace sightline::inline geometry::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sightline::inline geometry {

HWY_EXPORT(any_blocker);
HWY_EXPORT(every_blocker);
HWY_EXPORT(slack);

bool find_any_blocker(const LineQuery& query) {
  return HWY_DYNAMIC_DISPATCH(any_blocker)(query);
}

void find_every_blocker(const LineQuery& query, FaceVisitor& visitor) {
  HWY_DYNAMIC_DISPATCH(every_blocker)(query, visitor);
}

LineProbe find_slack(const LineQuery& query, ProbeHint& hint) {
  return HWY_DYNAMIC_DISPATCH(slack)(query, hint);
}

}  // namespace sightline::inline geometry
#endif
