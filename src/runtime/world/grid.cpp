#include "runtime/world/grid.hpp"

#include <tuple>

namespace sightline::inline world {

void Grid::reserve(std::size_t count) {
  entries_.reserve(count);
  rows_.reserve(count);  // So that actors who spread out cause no allocation.
}

void Grid::merge(std::vector<Entry>& added) {
  const auto precedes = [](const Entry& a, const Entry& b) {
    return std::tuple(row_of(a.z), a.x, a.actor) < std::tuple(row_of(b.z), b.x, b.actor);
  };
  std::sort(added.begin(), added.end(), precedes);
  // From the back, since std::inplace_merge allocates.
  const auto kept = std::ssize(entries_);
  entries_.resize(entries_.size() + added.size());
  auto unmerged = entries_.begin() + kept;
  auto merged = entries_.end();
  for (auto entry = added.rbegin(); entry != added.rend(); ++entry) {
    const auto later = std::upper_bound(entries_.begin(), unmerged, *entry, precedes);
    merged = std::move_backward(later, unmerged, merged);
    *--merged = *entry;
    unmerged = later;
  }

  rows_.clear();
  for (auto first = entries_.begin(); first != entries_.end();) {
    const std::int64_t number = row_of(first->z);
    const auto end = std::partition_point(
        first, entries_.end(), [&](const Entry& entry) { return row_of(entry.z) == number; });
    rows_.push_back({number, static_cast<std::size_t>(first - entries_.begin()),
                     static_cast<std::size_t>(end - entries_.begin())});
    first = end;
  }
}

}  // namespace sightline::inline world
