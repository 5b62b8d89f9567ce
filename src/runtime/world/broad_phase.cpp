#include "runtime/world/broad_phase.hpp"

#include <tuple>

namespace sightline::inline world {

void Grid::sort() {
  std::sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
    return std::tuple(row_of(a.z), a.x, a.actor) < std::tuple(row_of(b.z), b.x, b.actor);
  });
  rows_.clear();
  rows_.reserve(entries_.size());  // So that actors who spread out cause no allocation.
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    const std::int64_t number = row_of(entries_[index].z);
    if (rows_.empty() || rows_.back().number != number) rows_.push_back({number, index, index});
    ++rows_.back().end;
  }
}

}  // namespace sightline::inline world
