#include "runtime/behavior/body/groups.hpp"

#include <algorithm>
#include <bit>

#include "runtime/core/random.hpp"

namespace sightline::inline behavior {

std::size_t GroupIndex::bucket_of(GroupId group, PointXZ cell) const {
  const std::uint64_t key =
      static_cast<std::uint64_t>(cell.x) << 40 ^ static_cast<std::uint64_t>(cell.z) << 20 ^ group;
  return static_cast<std::size_t>(Random(key).next() & (buckets_.size() - 1));
}

void GroupIndex::build() {
  std::fill(groups_.begin(), groups_.end(), Group{});
  buckets_.assign(std::bit_ceil(2 * added_.size()), no_index);
  links_.resize(added_.size());
  for (std::uint32_t at = 0; at < added_.size(); ++at) {
    const Member& member = added_[at];
    if (member.group >= groups_.size()) groups_.resize(std::size_t{member.group} + 1);
    Group& group = groups_[member.group];
    std::uint32_t& bucket = buckets_[bucket_of(member.group, cell_of(member.feet))];
    links_[at] = {group.first, bucket};
    group = {at, group.count + 1, group.sum + member.feet};
    bucket = at;
  }
}

std::int64_t GroupIndex::count(GroupId group) const {
  return group < groups_.size() ? groups_[group].count : 0;
}

std::optional<Point> GroupIndex::centroid(GroupId group) const {
  const std::int64_t members = count(group);
  if (members == 0) return {};
  const Point sum = groups_[group].sum;
  return Point{divide_nearest(sum.x, members), divide_nearest(sum.y, members),
               divide_nearest(sum.z, members)};
}

Millidegrees flee_direction(FleeState& state, Point centroid, Point danger, Nanoseconds calm,
                            Moment now) {
  if (now.tick >= state.calm_from) state.direction = bearing_to(danger, centroid);
  // Even with no calm, an incident goes on while somebody flees on every tick.
  state.calm_from =
      std::max(state.calm_from, std::max(now.after(calm), now.tick + Ticks{1}) + Ticks{1});
  return state.direction;
}

}  // namespace sightline::inline behavior
