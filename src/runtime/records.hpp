#pragma once

#include <vector>

#include "core/actor_id.hpp"

namespace sightline {

// The records are sorted by target.
template <class Record>
void erase_target(std::vector<Record>& records, ActorId target) {
  if (find_target(records, target) != nullptr) records.erase(position_of(records, target));
}

}  // namespace sightline
