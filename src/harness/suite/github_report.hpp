// A command's results for GitHub Actions: annotations, and the summary of the step.
#pragma once

#include <filesystem>
#include <string>

#include "harness/suite/ci_report.hpp"

namespace sightline::inline suite {

// No more than GitHub shows of a step: failures before what was not checked, and one of each file
// and cause before a second of any. Files are named from `workspace`, the root of the checkout.
std::string github_annotations(const CiReport& report, const std::filesystem::path& workspace);

// How the Markdown for a pull request begins, by which a file or an earlier comment is known.
inline constexpr std::string_view pull_request_opening = "<!-- sightline -->";

// The verdict, the totals and what changed: a few lines, for a comment on a pull request.
std::string pull_request_markdown(const CiReport& report);

// Markdown, with the problems in the same order, and well under GitHub's limit of 1 MiB.
std::string github_summary(const CiReport& report);

}  // namespace sightline::inline suite
