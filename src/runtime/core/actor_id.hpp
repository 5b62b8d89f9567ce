#pragma once

#include <algorithm>
#include <cstdint>

namespace sightline::inline core {

// Actors are numbered from 0 as they are added. A removed actor's number is in time used again.
using ActorId = std::uint32_t;
inline constexpr ActorId nobody = UINT32_MAX;

// Where the record about `target` stands, or would stand, among records sorted by target.
template <class Records>
auto position_of(Records& records, ActorId target) {
  return std::partition_point(records.begin(), records.end(),
                              [target](const auto& record) { return record.target < target; });
}

template <class Records>
auto* find_target(Records& records, ActorId target) {
  const auto position = position_of(records, target);
  return position != records.end() && position->target == target ? &*position : nullptr;
}

template <class Records>
void erase_target(Records& records, ActorId target) {
  if (find_target(records, target) != nullptr) records.erase(position_of(records, target));
}

}  // namespace sightline::inline core
