// Two traces as texts, ours or a game's, compared and put into words.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "harness/suite/gaps.hpp"
#include "harness/trace/failure.hpp"
#include "harness/trace/game_trace.hpp"

namespace sightline::inline cmd_diff {

// For two games in which nothing happens.
inline constexpr std::string_view quiet_gap = "quiet";

struct TraceText {
  std::string file;  // For messages.
  std::string text;
};

struct DiffOptions {
  std::optional<Nanoseconds> tolerance;
  std::function<GameConventions()> conventions;  // Asked only for a game's trace.
  std::size_t most_lines = 0;
  Space space = Space::sightline;  // Of the words, unless a game's conventions say.
};

struct TraceComparison {
  std::vector<std::string> lines;  // None if they agree.
  std::vector<Headline> headlines;
  std::vector<Gap> gaps;
  std::string compared;  // "detail full".
  std::string movement;  // "same states, largest shift 0.100 s"; may be empty.
  bool is_of_a_game = false;
};

TraceComparison compare_texts(const TraceText& before, const TraceText& after,
                              const DiffOptions& options);

}  // namespace sightline::inline cmd_diff
