// Finds the actors near a point in the XZ plane. Sorted rows cost nothing for empty space.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "runtime/core/actor_id.hpp"
#include "runtime/core/point.hpp"

namespace sightline::inline world {

class Grid {
 public:
  struct Entry {
    std::int64_t x;
    std::int64_t z;
    ActorId actor;
  };

  // Drops the entries that `is_stale`, and puts in the new ones, which it sorts.
  template <class Test>
  void update(const Test& is_stale, std::vector<Entry>& added) {
    std::erase_if(entries_, is_stale);
    merge(added);
  }
  void reserve(std::size_t count);
  // Row by row.
  const std::vector<Entry>& entries() const { return entries_; }

  // Visits at least the entries within `radius` on both axes, and few others.
  template <class Visit>
  void visit_square(Point centre, Micrometres radius, const Visit& visit) const {
    const std::int64_t last_row = row_of(centre.z + radius.count);
    auto row = std::partition_point(rows_.begin(), rows_.end(), [&](const Row& candidate) {
      return candidate.number < row_of(centre.z - radius.count);
    });
    for (; row != rows_.end() && row->number <= last_row; ++row) {
      const Entry* end = entries_.data() + row->end;
      const Entry* entry = entries_.data() + row->begin;
      // A binary search without branches, which could not be predicted.
      for (std::size_t count = row->end - row->begin; count > 1; count -= count / 2) {
        entry += entry[count / 2].x < centre.x - radius.count ? count / 2 : 0;
      }
      for (; entry != end && entry->x <= centre.x + radius.count; ++entry) visit(*entry);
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

  void merge(std::vector<Entry>& added);

  std::vector<Entry> entries_;
  std::vector<Row> rows_;
};

}  // namespace sightline::inline world
