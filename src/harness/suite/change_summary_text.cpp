// The summary of a change, for a terminal and as Markdown.
#include <fmt/format.h>

#include <algorithm>

#include "harness/platform/escaping.hpp"
#include "harness/suite/change_summary.hpp"

namespace sightline::inline suite {

std::string summary_text(const ChangeSummary& summary) {
  if (summary.groups.empty()) return "";
  std::string text = summary.heading + ":\n";
  for (const ChangeGroup& group : summary.groups) {
    text += fmt::format("  {}: {}\n", group.runs.front(), group.lines.front());
    for (std::size_t line = 1; line < group.lines.size(); ++line)
      text += fmt::format("    {}\n", group.lines[line]);
    if (!group.others.empty()) text += fmt::format("    {}\n", group.others);
  }
  if (!summary.left_out.empty()) text += fmt::format("  {}\n", summary.left_out);
  return text + '\n';
}

std::string markdown_code(std::string_view text) {
  constexpr std::size_t most_bytes = 600;
  std::string line = xml_characters(text.substr(0, most_bytes));
  if (text.size() > most_bytes) line += "...";
  std::ranges::replace(line, '\n', ' ');
  std::string fence = "`";
  while (line.find(fence) != std::string::npos) fence += '`';
  // A reader drops one space from each end.
  const std::string_view space = fence.size() > 1 || line.empty() ? " " : "";
  return fmt::format("{0}{1}{2}{1}{0}", fence, space, line);
}

std::string summary_markdown(const ChangeSummary& summary) {
  if (summary.groups.empty()) return "";
  std::string text = summary.heading + ":\n\n";
  for (const ChangeGroup& group : summary.groups) {
    text += fmt::format("- **{}**\n", markdown_code(group.runs.front()));
    for (const std::string& line : group.lines)
      text += fmt::format("  - {}\n", markdown_code(line));
    if (!group.others.empty()) text += fmt::format("  - {}\n", group.others);
  }
  if (!summary.left_out.empty()) text += fmt::format("- {}\n", summary.left_out);
  return text + '\n';
}

bool outgrows_a_screen(std::size_t lines) {
  constexpr std::size_t screen_lines = 40;
  return lines > screen_lines;
}

}  // namespace sightline::inline suite
