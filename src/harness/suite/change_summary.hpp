// The few lines with which `test` and `diff` open: what changed, with runs that changed alike told
// once.
#pragma once

#include <string>
#include <vector>

#include "harness/suite/ci_report.hpp"

namespace sightline::inline suite {

// Runs whose earliest cause is of one kind.
struct ChangeGroup {
  std::vector<std::string> runs;   // By name. The first stands for all.
  std::vector<std::string> lines;  // Of that one: its cause, and then what came of it.
  std::string others;              // "and 11 more runs in which NPCs see less"; may be empty.
};

struct ChangeSummary {
  std::string heading;              // Empty if nothing failed.
  std::vector<ChangeGroup> groups;  // The earliest cause first.
  std::string left_out;             // Counts the groups that there was no room for; may be empty.
};

ChangeSummary summarise_changes(const CiReport& report);

// With a blank line after it. Empty if nothing failed.
std::string summary_text(const ChangeSummary& summary);

// All that came from a file stands in code spans, where it is no markup, link or mention.
std::string summary_markdown(const ChangeSummary& summary);
std::string markdown_code(std::string_view text);

// The end of a terminal or a log is what is seen first, so a long output repeats the summary there.
bool outgrows_a_screen(std::size_t lines);

}  // namespace sightline::inline suite
