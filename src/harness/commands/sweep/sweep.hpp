// Varies one value of a scenario or its policy, and finds where the outcome flips.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "harness/scenario/file/scenario_file.hpp"

namespace sightline::inline cmd_sweep {

// The numbers of a sweep count millionths of its unit.
inline constexpr int sweep_decimals = 6;

struct SweepRange {
  std::string key;  // As for --set, or the name of a case's variable.
  std::int64_t from = 0;
  std::int64_t to = 0;
  std::string unit;  // "", "ms", "cm": it follows each number.
};

// "bearing=0..90", "duration=1s..5s". Throws an InputError without a place.
SweepRange parse_sweep_range(std::string_view text);
// A number above 0, bare or in the range's unit.
std::int64_t parse_sweep_step(std::string_view text, const SweepRange& range);

// What is compared from run to run. `detected` is by anyone; those after it are of one actor's
// behaviour.
enum class Swept : std::uint8_t { states, detected, modes, actions, hits };
constexpr auto words_of(Swept) {
  return std::array<std::string_view, 5>{"states", "detected", "modes", "actions", "hits"};
}

constexpr bool is_of_behavior(Swept outcome) {
  return outcome > Swept::detected;
}

// How every file that edge_scenario writes begins.
inline constexpr std::string_view edge_file_opening = "# Written by sightline sweep.";

struct NamedPair {
  std::string observer;
  std::string target;  // Empty for modes and actions, and for hits on anyone.
};

struct Sweep {
  std::shared_ptr<const YamlTree> tree;
  Overrides overrides;  // Made before the swept one.
  std::string case_name;
  Swept outcome = Swept::states;
  std::vector<NamedPair> pairs;
  std::string observer;  // Empty unless the user named one.
  std::optional<Nanoseconds> at;
  SweepRange range;
  std::optional<std::int64_t> step;
  std::optional<std::int64_t> resolution;

  // The file, with `text` in the swept value's place and no expectations.
  ScenarioFile file_with(const std::string& text, const Overrides& more = {}) const;
};

// For each pair, the states, modes or actions in order, or with `at` the one that holds then; or
// the number of hits. For `detected` there is one list for all pairs, with that word or empty.
using SweepOutcome = std::vector<std::vector<std::string>>;

struct Detection {
  NamedPair pair;
  Nanoseconds time;
};

// Values in a row that all gave one outcome, as far as they were tried.
struct OutcomeSpan {
  std::int64_t first = 0;
  std::int64_t last = 0;
  SweepOutcome outcome;
  // For `detected`: who was first, at each end.
  std::optional<Detection> first_detection;
  std::optional<Detection> last_detection;
};

struct SweepResult {
  std::vector<OutcomeSpan> spans;  // Rising. Each starts one resolution after the one before ends.
  std::int64_t step = 0;
  std::int64_t resolution = 0;
  std::int64_t runs = 0;

  // With the resolution's decimals: "45.000", "2", "1.500s".
  std::string text_of(std::int64_t value, const SweepRange& range) const;
  // The indices of the pairs whose outcome is not the same everywhere.
  std::vector<std::size_t> changing_pairs() const;
};

// `on_run` is called from any thread.
SweepResult run_sweep(const Sweep& sweep, LevelCache& levels, Workers& workers,
                      const std::function<void()>& on_run);

// False if the value stands only where no run reads it, as in an expectation or another case.
bool reaches_the_run(const Sweep& sweep);

// A scenario for `path`, with a case on each side of each flip that expects the outcome found. It
// has been read back and has passed.
std::string edge_scenario(const Sweep& sweep, const SweepResult& result,
                          const std::filesystem::path& path, LevelCache& levels);

}  // namespace sightline::inline cmd_sweep
