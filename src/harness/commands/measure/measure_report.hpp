// Tells what was measured, to people and to CI, and writes the scenarios that show findings.
#pragma once

#include <filesystem>
#include <string>

#include "harness/commands/measure/measurement.hpp"
#include "harness/platform/terminal.hpp"
#include "harness/scenario/project.hpp"
#include "harness/suite/ci_report.hpp"

namespace sightline::inline cmd_measure {

// ARCHETYPE as part of a file's name.
std::string file_stem_of(const std::string& archetype);

struct MeasureReport {
  Terminal& terminal;
  CiReport& ci;
  const Subject& subject;
  std::filesystem::path findings_folder;
  std::string test_flags;  // With which `sightline test` starts the same game.

  // Prints the problem, under a heading, unless the result is a pass.
  void add(CiResult result, const std::string& heading) const;

  void add_faults(const Prober& prober) const;
  void add_silence(const Measurement& measurement) const;
  void add_relations(const std::vector<RelationResult>& relations, const Project& project) const;
  void add_requirements(const std::vector<RequirementResult>& requirements) const;
  void add_changes(const Datasheet& sheet, const Datasheet& stored, const std::string& file) const;

 private:
  // Fills in the result's file, and how to play it.
  void write_scenario(const std::string& yaml, CiResult& result) const;
};

}  // namespace sightline::inline cmd_measure
