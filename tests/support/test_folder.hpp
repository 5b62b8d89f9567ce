// For rules that are about files.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "harness/platform/temp_folder.hpp"

namespace sightline {

// A new, empty folder, which is the current one for as long as this lives.
class TestFolder {
 public:
  TestFolder();
  TestFolder(const TestFolder&) = delete;
  TestFolder& operator=(const TestFolder&) = delete;
  ~TestFolder();

  // Makes the folders on the way.
  static void write(const std::filesystem::path& name, std::string_view text);

 private:
  std::filesystem::path before_;
  TempFolder folder_;
};

using TextEdits = std::initializer_list<std::pair<std::string_view, std::string_view>>;

// Replaces the first of each. Throws if one is not there.
std::string edited(std::string text, TextEdits edits);

// The thief appears 5 m ahead of the guard at 1 s, and vanishes at 2 s.
inline constexpr const char* glimpse_scenario = R"(policy:
  archetypes:
    guard:
      sight: {main: {range: 10, fov: 90}}
duration: 3s
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [-5, 0]
    path:
      - {t: 1s, at: [5, 0], jump: true}
      - {t: 2s, at: [-5, 0], jump: true}
)";

}  // namespace sightline
