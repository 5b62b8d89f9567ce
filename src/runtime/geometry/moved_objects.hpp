// The objects of a Collision that are away from their rest. The triangles never move: a line is
// taken back to the object's rest and tested there, so a move costs the same for any mesh.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "runtime/geometry/collision.hpp"
#include "runtime/geometry/object_pose.hpp"

namespace sightline::inline geometry {

// The bits of a byte of PassableObjects. With either, a Collision passes over the object.
inline constexpr std::uint8_t lets_lines_pass = 1;
inline constexpr std::uint8_t has_moved = 2;

// Each query takes the same collision, and `passable` with `has_moved` set for just these objects.
class MovedObjects {
 public:
  struct Entry {
    std::uint32_t object = 0;
    ObjectTransform transform;
    Aabb tight;  // As it is placed.
    // The same, or while it is under way wide enough for its next few poses, of which nobody need
    // then be told.
    Aabb bounds;
    bool is_under_way = false;
    bool was_just_set = false;
  };

  std::span<const Entry> all() const { return entries_; }  // By object.
  const Entry* find(std::uint32_t object) const;
  void set(const Collision& collision, std::uint32_t object, const ObjectPose& pose);
  // Optional, after each round of moves. What was not set in it has stopped, and a query then looks
  // only at the objects near it.
  void index();

  // These two are of the whole level, moved or not.
  bool blocked(const Collision& collision, Point from, Point to, PassableObjects passable) const;
  std::optional<LineHit> first_hit(const Collision& collision, Point from, Point to,
                                   PassableObjects passable) const;
  // Completes the probe of the objects at rest. The slack is below 0 if the verdict hangs on an
  // object that is under way, and otherwise holds wherever in their bounds those go.
  LineProbe probe(const Collision& collision, Point from, Point to, PassableObjects passable,
                  LineProbe at_rest) const;

 private:
  struct Slot {
    Aabb bounds;
    std::int64_t reach;  // The greatest x of this box and of all before it.
    std::uint32_t entry;
  };

  // Whether `test` holds of some object that blocks, and may come within `margin` of the line.
  template <class Test>
  bool any_near(Point from, Point to, Micrometres margin, PassableObjects passable,
                const Test& test) const;

  std::vector<Entry> entries_;
  std::vector<Slot> by_least_x_;  // Empty until the next `index`.
};

}  // namespace sightline::inline geometry
