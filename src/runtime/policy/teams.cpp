#include "runtime/policy/teams.hpp"

namespace sightline::inline policy {

Teams::Teams(const Policy& policy, std::span<const AttitudeRule> changes) {
  std::vector<AttitudeRule> rules = policy.attitudes;
  rules.insert(rules.end(), changes.begin(), changes.end());
  for (const AttitudeRule& rule : rules) {
    for (const std::string& team : rule.teams) id(team);
  }
  ruled_count_ = ids_.size();
  ruled_.assign(ruled_count_ * ruled_count_, Attitude::hostile);
  for (std::size_t team = 0; team < ruled_count_; ++team) {
    ruled_[team * ruled_count_ + team] = Attitude::friendly;
  }
  for (const AttitudeRule& rule : rules) {
    const TeamId team = id(rule.teams[0]);
    const TeamId other = id(rule.teams[1]);
    ruled_[team * ruled_count_ + other] = ruled_[other * ruled_count_ + team] = rule.is;
  }
}

TeamId Teams::id(const std::string& team) {
  return ids_.try_emplace(team, static_cast<TeamId>(ids_.size())).first->second;
}

}  // namespace sightline::inline policy
