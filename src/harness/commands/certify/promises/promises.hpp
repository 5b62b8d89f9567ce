// Judges requirements on a policy's worst cases, and shows each broken one in a scenario.
#pragma once

#include <span>

#include "harness/commands/certify/scenes/certification.hpp"
#include "harness/suite/ci_report.hpp"
#include "harness/trace/requirements/requirements.hpp"

namespace sightline::inline cmd_certify {

// Of one requirement, for one archetype.
struct PromiseVerdict {
  const Requirement* requirement = nullptr;
  std::string archetype;
  bool is_kept = false;
  std::string wording;  // Of the requirement, with its bounds.
  std::string worst;    // "it can detect in 0.200 s".
  // A scenario that expects what was promised, and so fails. Absent if the requirement is kept, or
  // if the worst case could be neither shown nor ruled out.
  std::optional<GeneratedFile> counterexample;
};

std::vector<PromiseVerdict> judge_requirements(const Policy& policy,
                                               std::span<const Requirement> requirements,
                                               const std::string& policy_path);

// One result for each.
void record_requirements(const std::vector<PromiseVerdict>& verdicts, const Policy& policy,
                         CiReport& report);

}  // namespace sightline::inline cmd_certify
