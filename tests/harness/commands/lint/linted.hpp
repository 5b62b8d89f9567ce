// A policy and a scenario that are clean. Each test edits them, and the warning must point there.
#pragma once

#include <boost/test/unit_test.hpp>
#include <sstream>

#include "harness/commands/lint/lint.hpp"
#include "harness/platform/files.hpp"
#include "runtime/core/words.hpp"
#include "support/test_folder.hpp"

namespace sightline {

inline constexpr const char* clean_policy = R"(archetypes:
  guard:
    body: {eye: 1.7, points: [1.6, [0, 0.9, 0.2]]}
    sight:
      main: {range: 20, fov: 90, interval: 0.2s, gain: 100}
    hearing: {range: 12, amount: 40, cap: 80}
    meter: {suspicious: 20, decay: 10}
    acquire: {threshold: 100, delay: 0.1s}
    release: {delay: 1s}
    alerts: {range: 15, delay: 0.5s, expiry: 5s}
)";

inline constexpr const char* clean_scene = R"(policy: guard.yaml
duration: 4s
level:
  boxes:
    wall: {min: [4, 0, 2], max: [5, 3, 6]}
actors:
  guard: {archetype: guard, at: [0, 0]}
  thief:
    at: [-5, 0]
    path:
      - {t: 1s, facing: 90}
      - {t: 1.05s, at: [$x, 0], jump: true}
      - {t: 1.25s, at: [-5, 0], jump: true}
noises: [{t: 4s, source: thief}]
damage: [{t: 3s, source: thief, victim: guard}]
cases:
  near: {x: 5}
  far: {x: 9}
)";

struct Linted : TestFolder {
  Linted() {
    policy({});
    scene({});
  }

  static void policy(TextEdits edits) { write("guard.yaml", edited(clean_policy, edits)); }
  static void scene(TextEdits edits) { write("scene.yaml", edited(clean_scene, edits)); }

  static LintResult lint(const std::filesystem::path& path = ".") {
    Workers workers;
    return lint_paths({path}, workers, {});
  }

  // For each warning, its name and the first `length` characters at its place; or an error's text.
  static std::string found(std::size_t length = 0, const std::filesystem::path& path = ".") {
    const LintResult result = lint(path);
    if (!result.errors.empty()) return result.errors.front().what();
    std::string text;
    for (const Warning& warning : result.warnings) {
      BOOST_TEST(!warning.fix.empty());
      std::istringstream lines(read_file(warning.place.file, mebibyte));
      std::string line;
      for (int number = 0; number < warning.place.line; ++number) std::getline(lines, line);
      text.append(text.empty() ? "" : "; ").append(word(warning.lint)).append(" at ");
      text += line.substr(static_cast<std::size_t>(warning.place.column - 1), length);
    }
    return text;
  }

  static boost::test_tools::assertion_result is_clean() { return equal(found(20), ""); }

  // The only warning is `name`, where the text `at` starts.
  static boost::test_tools::assertion_result warns(const std::string& name, const std::string& at) {
    return equal(found(at.size()), name + " at " + at);
  }

  static bool fix_has(std::string_view value) {
    return lint().warnings.at(0).fix.find(value) != std::string::npos;
  }

 private:
  static boost::test_tools::assertion_result equal(const std::string& got,
                                                   const std::string& wanted) {
    boost::test_tools::assertion_result result(got == wanted);
    result.message() << "found '" << got << "'";
    return result;
  }
};

}  // namespace sightline
