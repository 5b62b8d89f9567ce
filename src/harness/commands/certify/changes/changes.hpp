// What `certify --against` tells: how one policy differs from another, as a player would find it.
#pragma once

#include <string>
#include <vector>

#include "harness/suite/ci_report.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::inline cmd_certify {

// For the player. `either` is harder in some play and easier in other; `same` changes no outcome.
enum class Difficulty : std::uint8_t { same, harder, easier, either };
constexpr auto words_of(Difficulty) {
  return std::array<std::string_view, 4>{"same", "harder", "easier", "either"};
}

// Of the two together.
constexpr Difficulty operator|(Difficulty one, Difficulty other) {
  return static_cast<Difficulty>(static_cast<unsigned>(one) | static_cast<unsigned>(other));
}

// Where the greater number is the harder.
constexpr Difficulty difficulty_of(std::int64_t before, std::int64_t after) {
  return after > before   ? Difficulty::harder
         : after < before ? Difficulty::easier
                          : Difficulty::same;
}

struct PolicyChange {
  std::string archetype;  // Empty for a key that they share.
  std::string name;       // "sight.wide.fov", or that of a figure.
  std::string before;     // Empty if it was absent.
  std::string after;
  Difficulty difficulty = Difficulty::either;
  bool is_figure = false;
};

// Every key whose value differs, behaviour included, but for one that only follows another.
std::vector<PolicyChange> changed_keys(const Policy& before, const Policy& after);
// Those, and the figures that moved with them. By archetype.
std::vector<PolicyChange> policy_changes(const Policy& before, const Policy& after);

std::string changes_report(const std::vector<PolicyChange>& changes, const std::string& old_file);
void record_changes(const std::vector<PolicyChange>& changes, CiReport& report);

}  // namespace sightline::inline cmd_certify
