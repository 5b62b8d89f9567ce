#include "harness/commands/certify/changes/changes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "harness/commands/certify/promises/figures.hpp"

namespace sightline::inline cmd_certify {

std::vector<PolicyChange> policy_changes(const Policy& before, const Policy& after) {
  std::vector<PolicyChange> changes = changed_keys(before, after);
  // Both in one unit, so that a change of `space` moves nothing.
  Policy old = before;
  old.space = after.space;
  std::map<std::pair<std::string, std::string>, PolicyFigure> old_figures;
  for (const PolicyFigure& figure : measure_policy(old)) {
    old_figures[{figure.archetype, figure.name}] = figure;
  }
  // A figure comes or goes only with a key, which is told.
  for (const PolicyFigure& figure : measure_policy(after)) {
    const auto found = old_figures.find({figure.archetype, figure.name});
    if (found == old_figures.end() || found->second.value == figure.value ||
        found->second.hardness == figure.hardness)
      continue;
    const PolicyFigure& was = found->second;
    changes.push_back({figure.archetype, figure.name, was.value, figure.value,
                       difficulty_of(was.hardness[0], figure.hardness[0]) |
                           difficulty_of(was.hardness[1], figure.hardness[1]),
                       true});
  }
  std::ranges::stable_sort(changes, {}, &PolicyChange::archetype);
  return changes;
}

std::string changes_report(const std::vector<PolicyChange>& changes, const std::string& old_file) {
  if (changes.empty()) return fmt::format("\nAgainst {}: nothing changed\n", old_file);
  std::size_t width = 0;
  for (const PolicyChange& change : changes) width = std::max(width, change.name.size());
  const auto shown = [](const std::string& value) { return value.empty() ? "absent" : value; };
  std::string text = fmt::format("\nAgainst {}, for the player:\n", old_file);
  for (std::size_t index = 0; index < changes.size(); ++index) {
    const PolicyChange& change = changes[index];
    if (index == 0 || changes[index - 1].archetype != change.archetype) {
      text += fmt::format("  {}\n", change.archetype.empty() ? "(all)" : change.archetype);
    }
    text += fmt::format("    {:<6}  {:<{}}  {} -> {}\n", word(change.difficulty), change.name,
                        width, shown(change.before), shown(change.after));
  }
  return text;
}

void record_changes(const std::vector<PolicyChange>& changes, CiReport& report) {
  for (const PolicyChange& change : changes) {
    report.changes.push_back({{"archetype", change.archetype},
                              {"key", change.is_figure ? "" : change.name},
                              {"figure", change.is_figure ? change.name : ""},
                              {"before", change.before},
                              {"after", change.after},
                              {"difficulty", std::string(word(change.difficulty))}});
  }
}

}  // namespace sightline::inline cmd_certify
