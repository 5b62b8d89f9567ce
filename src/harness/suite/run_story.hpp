// One failed result, cut down to its cause and what came of it.
#pragma once

#include <string>
#include <vector>

#include "harness/suite/ci_report.hpp"

namespace sightline::inline suite {

// The kind of a headline about a check that failed before, and passes now.
inline constexpr std::string_view mended_kind = "mended";

struct RunStory {
  std::string name;
  std::vector<std::string> lines;  // At least one.
  Nanoseconds time;                // Of its earliest cause.
  std::string kind;                // Stories of one kind are told together.
  std::string difference_kind;     // Of the first difference between traces, if there is one.
  bool fails_a_check = false;      // Other than by differing from a trace.
  bool is_own_kind = false;        // That check is more than a plain expectation, as a route is.
};

// The result has a problem.
RunStory story_of(const CiResult& result);

}  // namespace sightline::inline suite
