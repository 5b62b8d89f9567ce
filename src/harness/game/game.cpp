#include "harness/game/game.hpp"

#include <numeric>

namespace sightline::inline game {

std::int64_t Coverage::total() const {
  return std::accumulate(compared.begin(), compared.end(), std::int64_t{0});
}

void Coverage::add(const Coverage& other) {
  excused += other.excused;
  reported.insert(other.reported.begin(), other.reported.end());
  unreported.insert(other.unreported.begin(), other.unreported.end());
  unsupported.insert(other.unsupported.begin(), other.unsupported.end());
  optional_keys.insert(other.optional_keys.begin(), other.optional_keys.end());
  for (std::size_t index = 0; index < compared.size(); ++index)
    compared[index] += other.compared[index];
}

std::vector<std::string> GameResult::ties() const {
  for (const RateVerdict& verdict : rates) {
    if (!verdict.ties.empty()) return verdict.ties;
  }
  return {};
}

}  // namespace sightline::inline game
