// The boundary scenarios of a policy.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/commands/certify/generator/generator.hpp"
#include "harness/suite/suite.hpp"

namespace sightline::inline cmd_certify {

// Where generated files stand, or would stand, and how they name their policy from there.
struct Destination {
  std::filesystem::path folder;
  std::string policy_path;

  // For files that are never written.
  static Destination beside(const std::filesystem::path& policy_file);
  static Destination in(const std::filesystem::path& folder,
                        const std::filesystem::path& policy_file);
};

struct GeneratedFile {
  std::string name;  // "guard.sight_main_range.yaml".
  std::string archetype;
  std::string text;
  std::vector<FrameRate> rates;  // Those to play it at, if they are not the usual ones.
  bool is_variant = false;
};

struct Certification {
  std::vector<GeneratedFile> files;
  std::vector<Unexercised> unexercised;
};

// A game is slow to start, so each scene is played at a few rates, and each variant at one.
struct GamePlan {
  std::vector<FrameRate> rates;  // Those that the user chose; every scene is played at them all.
  Nanoseconds tolerance;
};

// Throws an InputError for a tolerance under which the scenes would show nothing.
Certification plan_certification(const Policy& policy, const std::string& policy_path,
                                 Workers& workers, const std::optional<GamePlan>& game = {});

// Turns each name into one that any system can hold, and that no other of the files has.
void make_names_portable(std::vector<GeneratedFile>& files);

// The files' runs, read from their text.
Suite suite_of(const std::vector<GeneratedFile>& files, const std::filesystem::path& folder,
               Workers& workers, const Overrides& overrides = {});

}  // namespace sightline::inline cmd_certify
