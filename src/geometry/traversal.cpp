#include "geometry/traversal.hpp"

#include <bit>

#include "geometry/float_line.hpp"
#include "geometry/triangle.hpp"
#include "geometry/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/traversal.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "geometry/filter_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sightline::HWY_NAMESPACE {
namespace {

// In micrometres. A wider search for what is near a clear line costs more than its slack saves.
constexpr float most_clear_slack = 1.2e6F;
// The search for a better blocker ends at one with this much slack.
constexpr float ample_blocked_slack = 0.5e6F;

// The leaves whose boxes pass a filter, largest first.
class Walk {
 public:
  static constexpr std::uint32_t ended = UINT32_MAX;

  HWY_INLINE explicit Walk(const Bvh& bvh) : nodes_(bvh.nodes.data()) { waiting_[0] = 0; }

  HWY_INLINE std::uint32_t next(const BoxFilter& filter) {
    while (count_ > 0) {
      std::uint32_t child = waiting_[--count_];
      for (;;) {
        if ((child & Bvh::leaf_bit) != 0) return child & ~Bvh::leaf_bit;
        const Bvh::Node& node = nodes_[child];
        unsigned bits = filter.near(node);
        if (bits == 0) break;
        child = node.children[std::countr_zero(bits)];
        while ((bits &= bits - 1) != 0) {
          waiting_[count_++] = child;
          child = node.children[std::countr_zero(bits)];
        }
      }
    }
    return ended;
  }

 private:
  const Bvh::Node* nodes_;
  std::size_t count_ = 1;
  std::array<std::uint32_t, Bvh::max_depth * Bvh::width> waiting_;
};

HWY_INLINE FloatLine float_line(const LineQuery& query) {
  return {query.from - query.bvh.origin, query.to - query.from};
}

HWY_INLINE bool is_passable(const LineQuery& query, const Bvh::Source& source) {
  return !query.passable.empty() && query.passable[query.mesh.faces[source.first_face].object] != 0;
}

HWY_NOINLINE bool face_blocks(const LineQuery& query, std::uint32_t face) {
  return blocks(triangle_of(query.mesh, query.mesh.faces[face]), query.from, query.to);
}

HWY_INLINE bool patch_blocks(const LineQuery& query, const Bvh::Source& source, float margin) {
  if (margin != 0) return margin < 0;
  return face_blocks(query, source.first_face) ||
         (source.last_face != source.first_face && face_blocks(query, source.last_face));
}

// Stops at the first blocker, unless there is a visitor for them all.
HWY_INLINE bool search(const LineQuery& query, FaceVisitor* visitor) {
  const FloatLine line = float_line(query);
  const BoxFilter filter(line, 0);
  Walk walk(query.bvh);
  for (std::uint32_t leaf = 0; (leaf = walk.next(filter)) != Walk::ended;) {
    Bvh::Row margins;
    unsigned bits = measure<false>(line, query.bvh.leaves[leaf], 0, margins);
    for (; bits != 0; bits &= bits - 1) {
      const int lane = std::countr_zero(bits);
      const Bvh::Source& source = query.bvh.sources[leaf][lane];
      if (is_passable(query, source) || !patch_blocks(query, source, margins[lane])) continue;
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

  HWY_INLINE void consider(const LineQuery& query, const FloatLine& line, std::uint32_t index) {
    Bvh::Row margins;
    unsigned bits = measure<true>(line, query.bvh.leaves[index], margin, margins);
    for (; bits != 0; bits &= bits - 1) {
      const int lane = std::countr_zero(bits);
      const Bvh::Source& source = query.bvh.sources[index][lane];
      if (is_passable(query, source)) continue;
      margin = std::min(margin, margins[lane]);
      blocked = blocked || patch_blocks(query, source, margins[lane]);
      leaf = index;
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
  const FloatLine line = float_line(query);
  Tightest tightest;
  if (hint.value < query.bvh.sources.size()) tightest.consider(query, line, hint.value);
  if (!tightest.is_ample()) {
    BoxFilter filter(line, tightest.radius());
    Walk walk(query.bvh);
    for (std::uint32_t leaf = 0; (leaf = walk.next(filter)) != Walk::ended;) {
      if (leaf == hint.value) continue;
      tightest.consider(query, line, leaf);
      if (tightest.leaf != leaf) continue;
      if (tightest.is_ample()) break;
      filter.set_radius(tightest.radius());
    }
  }
  hint.value = tightest.leaf;
  return {tightest.blocked, {static_cast<std::int64_t>(std::abs(tightest.margin))}};
}

}  // namespace
}  // namespace sightline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sightline {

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

}  // namespace sightline
#endif
