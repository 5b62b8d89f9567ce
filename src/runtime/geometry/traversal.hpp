// Following a line through the hierarchy, with the best vector code that the processor has.
#pragma once

#include <optional>

#include "runtime/geometry/bvh.hpp"
#include "runtime/geometry/collision.hpp"

namespace sightline::inline geometry {

struct LineQuery {
  const Mesh& mesh;
  const Bvh& bvh;
  Point from;
  Point to;
  PassableObjects passable;
  std::optional<std::uint32_t> only_object;  // In place of `passable`.

  bool all_block() const { return passable.empty() && !only_object; }
};

class FaceVisitor {
 public:
  virtual ~FaceVisitor() = default;
  virtual void visit(const Face& face) = 0;
};

bool find_any_blocker(const LineQuery& query);

LineProbe find_slack(const LineQuery& query, ProbeHint& hint);

// Visits each face that blocks the line at least once, in no set order.
void find_every_blocker(const LineQuery& query, FaceVisitor& visitor);

}  // namespace sightline::inline geometry
