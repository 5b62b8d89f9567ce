#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "runtime/policy/policy.hpp"

namespace sightline::inline policy {

using TeamId = std::uint32_t;

// A policy's attitudes, as a table for the tick.
class Teams {
 public:
  // The changes overrule the policy.
  explicit Teams(const Policy& policy, std::span<const AttitudeRule> changes = {});

  TeamId id(const std::string& team);
  std::size_t unruled_count() const { return ids_.size() - ruled_count_; }
  // Voids the ids of the teams that no rule names.
  void drop_unruled() {
    std::erase_if(ids_, [&](const auto& entry) { return entry.second >= ruled_count_; });
  }

  Attitude attitude(TeamId team, TeamId other) const {
    if (team < ruled_count_ && other < ruled_count_) return ruled_[team * ruled_count_ + other];
    return team == other ? Attitude::friendly : Attitude::hostile;
  }

 private:
  std::map<std::string, TeamId> ids_;
  std::size_t ruled_count_ = 0;  // The teams that the policy's rules name have the first ids.
  std::vector<Attitude> ruled_;
};

}  // namespace sightline::inline policy
