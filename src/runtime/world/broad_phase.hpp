// Finds the actors near a point in the XZ plane. Sorted rows cost nothing for empty space.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "runtime/core/actor_id.hpp"
#include "runtime/core/point.hpp"
#include "runtime/policy/teams.hpp"

namespace sightline::inline world {

class Grid {
 public:
  struct Entry {
    std::int64_t x;
    std::int64_t z;
    ActorId actor;
    TeamId team;
  };

  void clear() { entries_.clear(); }
  void add(ActorId actor, TeamId team, Point at) { entries_.push_back({at.x, at.z, actor, team}); }
  // Call after adding and before visiting.
  void sort();

  // Visits at least the entries within `radius` in the XZ plane, and few others.
  template <class Visit>
  void visit_near(Point centre, Micrometres radius, const Visit& visit) const {
    const double reach = static_cast<double>(radius.count) * (1 + 1e-12) + 1;
    const std::int64_t last_row = row_of(centre.z + radius.count);
    auto row = std::partition_point(rows_.begin(), rows_.end(), [&](const Row& candidate) {
      return candidate.number < row_of(centre.z - radius.count);
    });
    for (; row != rows_.end() && row->number <= last_row; ++row) {
      const Entry* end = entries_.data() + row->end;
      const Entry* entry = std::partition_point(
          entries_.data() + row->begin, end,
          [&](const Entry& candidate) { return candidate.x < centre.x - radius.count; });
      for (; entry != end && entry->x <= centre.x + radius.count; ++entry) {
        const auto x = static_cast<double>(entry->x - centre.x);
        const auto z = static_cast<double>(entry->z - centre.z);
        if (x * x + z * z <= reach * reach) visit(*entry);
      }
    }
  }

 private:
  struct Row {
    std::int64_t number;
    std::size_t begin;
    std::size_t end;
  };

  // Rows are about 17 m deep: a few of them span a usual sight range.
  static std::int64_t row_of(std::int64_t z) { return z >> 24; }

  std::vector<Entry> entries_;
  std::vector<Row> rows_;
};

}  // namespace sightline::inline world
