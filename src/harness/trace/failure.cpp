#include "harness/trace/failure.hpp"

#include <fmt/format.h>

namespace sightline::inline trace {

std::string rate_list(const std::vector<FrameRate>& rates) {
  std::string text;
  for (const FrameRate rate : rates) text.append(text.empty() ? "" : ",").append(to_string(rate));
  return text;
}

std::string failure_heading(const Failure& failure) {
  const std::string verdict = failure.verdict.empty() ? "" : fmt::format(" [{}]", failure.verdict);
  if (failure.rates.empty()) return failure.summary + verdict;
  return fmt::format("at fps {}: {}{}", rate_list(failure.rates), failure.summary, verdict);
}

std::vector<std::string> failure_lines(const Failure& failure) {
  std::vector<std::string> lines = failure.details;
  for (const std::string& line : failure.explanation) lines.push_back("| " + line);
  return lines;
}

std::string failure_text(const Failure& failure) {
  const std::string place = failure.place.file.empty() ? "" : to_string(failure.place) + ": ";
  std::string text = fmt::format("  {}{}\n", place, failure_heading(failure));
  for (const std::string& line : failure_lines(failure)) text += fmt::format("    {}\n", line);
  return text;
}

}  // namespace sightline::inline trace
