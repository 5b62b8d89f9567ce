// Who is near whom in a group, and which way a group flees.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "runtime/behavior/body/terrain.hpp"
#include "runtime/core/actor_id.hpp"

namespace sightline::inline behavior {

// Small numbers, from 0.
using GroupId = std::uint32_t;

// A spatial hash by group. It is no state: clear, add and build it on each tick that needs it.
class GroupIndex {
 public:
  struct Member {
    ActorId actor = nobody;
    GroupId group = 0;
    Point feet;
  };

  void clear() { added_.clear(); }
  void add(ActorId actor, GroupId group, Point feet) { added_.push_back({actor, group, feet}); }
  void build();

  std::int64_t count(GroupId group) const;
  std::optional<Point> centroid(GroupId group) const;

  // Visits the members within `radius` in the XZ plane. Let nothing depend on their order.
  template <class Visit>
  void visit_near(GroupId group, Point centre, Micrometres radius, const Visit& visit) const {
    const auto offer = [&](const Member& member) {
      const PointXZ offset = in_xz(member.feet - centre);
      if (xz_dot(offset, offset) <= Int128{radius.count} * radius.count) visit(member);
    };
    const PointXZ low = cell_of(centre - Point{radius.count, 0, radius.count});
    const PointXZ high = cell_of(centre + Point{radius.count, 0, radius.count});
    if ((high.x - low.x + 1) * (high.z - low.z + 1) > count(group)) {
      if (group >= groups_.size()) return;
      for (std::uint32_t at = groups_[group].first; at != no_index; at = links_[at].in_group) {
        offer(added_[at]);
      }
      return;
    }
    for (PointXZ cell = low; cell.x <= high.x; ++cell.x) {
      for (cell.z = low.z; cell.z <= high.z; ++cell.z) {
        for (std::uint32_t at = buckets_[bucket_of(group, cell)]; at != no_index;
             at = links_[at].in_bucket) {
          if (added_[at].group == group && cell_of(added_[at].feet) == cell) offer(added_[at]);
        }
      }
    }
  }

 private:
  struct Group {
    std::uint32_t first = no_index;
    std::int64_t count = 0;
    Point sum;
  };
  struct Links {
    std::uint32_t in_group = no_index;
    std::uint32_t in_bucket = no_index;
  };

  static constexpr int cell_bits = 22;  // About 4 m.
  static PointXZ cell_of(Point at) { return {at.x >> cell_bits, at.z >> cell_bits}; }
  std::size_t bucket_of(GroupId group, PointXZ cell) const;

  std::vector<Member> added_;
  std::vector<Links> links_;  // In step with `added_`.
  std::vector<Group> groups_;
  std::vector<std::uint32_t> buckets_;
};

// One for each group.
struct FleeState {
  Ticks calm_from;  // The incident is over on this tick.
  Millidegrees direction;

  friend bool operator==(const FleeState&, const FleeState&) = default;
};

// Call on each tick on which a member flees. The first call of an incident picks the way from the
// danger through the group's centroid. The incident lasts until nobody has fled for `calm`.
Millidegrees flee_direction(FleeState& state, Point centroid, Point danger, Nanoseconds calm,
                            Moment now);

}  // namespace sightline::inline behavior
