#include "harness/commands/measure/accepted_findings.hpp"

#include <algorithm>
#include <vector>

#include "harness/commands/audit/checks/finding.hpp"
#include "harness/game/game_check.hpp"
#include "loader/text/suggestion.hpp"

namespace sightline::inline cmd_measure {

void check_finding_names(const Project& project) {
  std::vector<std::string_view> known(all_words<Relation>.begin(), all_words<Relation>.end());
  known.insert(known.end(), all_words<AuditKind>.begin(), all_words<AuditKind>.end());
  known.push_back(not_repeatable_finding);
  for (const auto& [name, accepted] : project.findings) {
    const std::string kind = name.substr(0, name.find('.'));
    if (std::ranges::count(known, kind) == 0)
      throw InputError(accepted.place, "findings: " + unknown_name("finding", kind, known));
  }
}

const AcceptedFinding* find_acceptance(const Project& project, Relation relation,
                                       const std::string& archetype) {
  const std::string name(word(relation));
  auto found = project.findings.find(name + '.' + archetype);
  if (found == project.findings.end()) found = project.findings.find(name);
  return found == project.findings.end() ? nullptr : &found->second;
}

}  // namespace sightline::inline cmd_measure
