// A design's promises about a policy. docs/certify.md says exactly what each one covers.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "loader/yaml/field.hpp"
#include "runtime/core/error.hpp"
#include "runtime/policy/policy.hpp"

namespace sightline::inline trace {

enum class Promise : std::uint8_t {
  never_detects_under,
  survives_cover,
  calm_within,
  alerts_stay_within
};
constexpr auto words_of(Promise) {
  return std::array<std::string_view, 4>{"never_detects_under", "survives_cover", "calm_within",
                                         "alerts_stay_within"};
}

// The detections that `never_detects_under` speaks of.
struct DetectionScope {
  std::optional<Micrometres> beyond;  // Absent: at any distance.
  bool reacquisition = true;
  bool noise = true;
};

// What a worst case assumes of the game. A run that goes past a bound can break a kept promise.
struct PromiseBounds {
  Billionths loudness = factor_one;
  MicrometresPerSecond relay_speed;
  std::optional<Millipoints> least_meter;  // When cover begins. Absent: what detection leaves.
  bool any_team = false;                   // Else observers are on their archetypes' teams.
  bool any_archetype = false;              // Else only the policy's `become` swaps one.
};

// Relays move as fast as the policy's behaviour can make them walk.
PromiseBounds default_bounds(const Policy& policy);

struct Requirement {
  std::string name;
  Place place;
  // If the file names none: all of the policy's, or without a policy none, which binds everybody.
  std::vector<std::string> archetypes;
  Promise promise = Promise::never_detects_under;
  Nanoseconds time;   // Of the first three promises.
  Micrometres reach;  // Of the last.
  DetectionScope scope;
  PromiseBounds bounds;

  bool binds(std::string_view archetype) const;
  bool binds(const Archetype& archetype) const { return binds(archetype.name); }
};

// In the order written.
std::vector<Requirement> read_requirements(const Field& top, const Policy& policy);
std::vector<Requirement> load_requirements(const std::filesystem::path& path, const Policy& policy);
// Of a game without a policy: `for` names its own kinds of NPC, and lengths are in its space.
std::vector<Requirement> load_requirements(const std::filesystem::path& path, Space space);

// guard.requirements.yaml for guard.yaml; with .yml if only that exists.
std::filesystem::path requirements_path(const std::filesystem::path& policy_file);
// None if that file does not exist.
std::vector<Requirement> requirements_beside(const std::filesystem::path& policy_file,
                                             const Policy& policy);

}  // namespace sightline::inline trace
