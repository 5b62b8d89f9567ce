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

struct Requirement {
  std::string name;
  Place place;
  std::vector<std::string> archetypes;  // Never empty: all of the policy's, if the file names none.
  Promise promise = Promise::never_detects_under;
  Nanoseconds time;   // Of the first three promises.
  Micrometres reach;  // Of the last.
  DetectionScope scope;

  bool binds(const Archetype& archetype) const;
};

// "never detects in under 0.4s beyond 5m".
std::string describe(const Requirement& requirement);

// In the order written.
std::vector<Requirement> read_requirements(const Field& top, const Policy& policy);
std::vector<Requirement> load_requirements(const std::filesystem::path& path, const Policy& policy);

// guard.requirements.yaml for guard.yaml; with .yml if only that exists.
std::filesystem::path requirements_path(const std::filesystem::path& policy_file);
// None if that file does not exist.
std::vector<Requirement> requirements_beside(const std::filesystem::path& policy_file,
                                             const Policy& policy);

}  // namespace sightline::inline trace
