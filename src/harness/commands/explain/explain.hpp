// Why an observer knows what it knows of a target, in plain words.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "harness/scenario/play/replay.hpp"

namespace sightline::inline cmd_explain {

struct Question {
  ActorId observer = nobody;
  ActorId target = nobody;  // Nobody asks about the first actor alone, which may then be any.
  Ticks tick;               // At most the scenario's last.
};

// A sight's newest sample. The figures are those of the body point that decides.
struct SightFacts {
  std::string name;
  bool sees = false;
  std::optional<Why> why;
  std::optional<Millimetres> distance;
  std::optional<Millidegrees> angle;
  std::string cause;  // "1.310 degrees outside the cone".
  // How many tests fail, and by how much the first: less is nearer to seeing.
  std::pair<std::size_t, std::int64_t> miss{SIZE_MAX, 0};
};

struct PairFacts {
  State state = State::unknown;
  std::optional<Ticks> since;  // Absent if the state has never changed.
  bool seen = false;
  Millipoints meter;
  std::vector<SightFacts> sights;
  std::optional<Evidence> last_known;
  std::optional<std::pair<Ticks, State>> next_change;
};

struct Explanation {
  // The answer with its cause, a headline, and then indented lines, all without line ends.
  std::vector<std::string> lines;
  std::optional<PairFacts> pair;  // If the question has a target.
};

// One replay answers them all.
std::vector<Explanation> explanations(const Scenario& scenario, std::span<const Question> questions,
                                      const ReplayOptions& options = {});

// Only their lines.
std::vector<std::vector<std::string>> explain(const Scenario& scenario,
                                              std::span<const Question> questions,
                                              const ReplayOptions& options = {});

}  // namespace sightline::inline cmd_explain
