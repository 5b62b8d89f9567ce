#include "harness/commands/certify/certify_report.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sightline::inline cmd_certify {
namespace {

// Rows under the names of their archetypes.
std::string table(const std::vector<PolicyFigure>& rows) {
  std::size_t width = 0;
  for (const PolicyFigure& row : rows) width = std::max(width, row.name.size());
  std::string text;
  const std::string* archetype = nullptr;
  for (const PolicyFigure& row : rows) {
    if (archetype == nullptr || *archetype != row.archetype) text += "  " + row.archetype + '\n';
    archetype = &row.archetype;
    text += fmt::format("    {:<{}}  {}\n", row.name, width, row.value);
  }
  return text;
}

}  // namespace

std::string figures_report(const std::vector<PolicyFigure>& figures) {
  return "The policy as measured:\n" + table(figures);
}

std::string unexercised_report(const std::vector<Unexercised>& list) {
  std::vector<PolicyFigure> rows(list.size());
  std::transform(list.begin(), list.end(), rows.begin(), [](const Unexercised& entry) {
    return PolicyFigure{entry.archetype, entry.what, entry.reason};
  });
  return rows.empty() ? "" : "\nNot exercised:\n" + table(rows);
}

std::string requirements_report(const std::vector<PromiseVerdict>& verdicts) {
  std::string text = "\nRequirements:\n";
  for (const PromiseVerdict& verdict : verdicts) {
    const Requirement& requirement = *verdict.requirement;
    text += fmt::format("  {:<6} {}, {}: {}; {}\n", verdict.is_kept ? "kept" : "BROKEN",
                        requirement.name, verdict.archetype, verdict.wording, verdict.worst);
  }
  for (const PromiseVerdict& verdict : verdicts) {
    if (verdict.is_kept) continue;
    text += fmt::format("\n{}: {} is broken by {}: {}\n", to_string(verdict.requirement->place),
                        verdict.requirement->name, verdict.archetype, verdict.worst);
    text += verdict.counterexample
                ? "  This scenario shows it:\n" + indented(verdict.counterexample->text, 4)
                : "  The policy's numbers do not rule this out, though no small "
                  "scenario was found that shows it.\n";
  }
  return text;
}

std::string indented(std::string_view text, std::size_t spaces) {
  std::string result;
  for (const char letter : text) {
    if (result.empty() || result.back() == '\n') result.append(spaces, ' ');
    result += letter;
  }
  return result;
}

}  // namespace sightline::inline cmd_certify
