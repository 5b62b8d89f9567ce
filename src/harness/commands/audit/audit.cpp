#include "harness/commands/audit/audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "harness/commands/audit/coverage.hpp"
#include "harness/commands/audit/playtest/playtest_scenario.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_audit {
namespace {

class Auditor {
 public:
  Auditor(const PlaytestScene& scene, const AuditOptions& options, Audit& audit)
      : scene_(scene), playtest_(scene.playtest()), options_(options), audit_(audit) {}

  void check_pairs(Workers& workers) {
    const StateWords states = state_words(playtest_, options_.conventions);
    std::vector<std::vector<AuditFinding>> found(playtest_.pairs.size() * 2);
    workers.run(found.size(), [&](std::size_t index) {
      const PlaytestPair& pair = playtest_.pairs[index / 2];
      found[index] = index % 2 == 0 ? find_sight_through_level(scene_, pair, options_.grace)
                                    : find_flicker(scene_, pair, states);
    });
    for (const std::vector<AuditFinding>& findings : found) add(findings);
    if (add_sight_coverage(scene_, options_.grace, audit_))
      audit_.checked.push_back(AuditKind::seen_through);
    const auto has_changes = [](const PlaytestPair& pair) { return pair.rows.size() > 1; };
    if (std::ranges::any_of(playtest_.pairs, has_changes))
      audit_.checked.push_back(AuditKind::flicker);
  }

  void check_requirements() {
    for (const AuditedRequirement& one :
         audit_requirements(scene_, options_.requirements, options_.conventions)) {
      const Requirement& requirement = *one.requirement;
      add(one.findings);
      if (!one.why_not.empty()) {
        audit_.gaps.push_back(
            {{requirement.name},
             requirement.place,
             fmt::format("'{}' cannot be judged: {}", requirement.name, one.why_not)});
      } else if (one.occasions == 0) {
        audit_.notes.push_back(
            fmt::format("nothing in this log puts '{}' to the test", requirement.name));
      } else if (std::ranges::count(audit_.checked, AuditKind::requirement) == 0) {
        audit_.checked.push_back(AuditKind::requirement);
      }
    }
  }

  void check_policy(const Policy& policy) {
    std::vector<const PlaytestPair*> pairs;
    std::set<ActorId> told;
    for (const PlaytestPair& pair : playtest_.pairs) {
      const std::string why_not = why_not_modelled(policy, playtest_.actors[pair.observer]);
      if (why_not.empty()) {
        pairs.push_back(&pair);
      } else if (told.insert(pair.observer).second) {
        audit_.gaps.push_back({{"policy"}, {playtest_.file}, why_not});
      }
    }
    add(find_missed_sight(scene_, pairs, policy, options_.grace));
    if (!pairs.empty()) audit_.checked.push_back(AuditKind::not_seen);
  }

 private:
  void add(const std::vector<AuditFinding>& findings) {
    audit_.findings.insert(audit_.findings.end(), findings.begin(), findings.end());
  }

  std::string why_not_modelled(const Policy& policy, const PlaytestActor& observer) const {
    const std::optional<std::uint32_t> archetype = archetype_in(policy, observer);
    if (!archetype && observer.archetype.empty())
      return "the policy has several archetypes, and no 'archetype' column tells which an observer "
             "has";
    if (!archetype) return fmt::format("the policy has no archetype '{}'", observer.archetype);
    if (!observer.has_facing)
      return "without its 'yaw', the policy cannot tell what an observer sees";
    if (policy.archetypes[*archetype].needs_navmesh() && !scene_.level().level.navmesh)
      return "the policy needs a navmesh; give as the level a scenario that has one";
    return "";
  }

  const PlaytestScene& scene_;
  const Playtest& playtest_;
  const AuditOptions& options_;
  Audit& audit_;
};

}  // namespace

Audit audit_playtest(const PlaytestScene& scene, const AuditOptions& options,
                     Acceptance& acceptance, Workers& workers) {
  Audit audit;
  if (const std::string misfit = level_misfit(scene); !misfit.empty()) {
    audit.gaps.push_back(
        {{"fit"},
         {scene.playtest().file},
         fmt::format("the positions do not fit {}: {}", scene.level().file, misfit),
         "give the log's --space, and see that the level is the one that was played, in metres "
         "with Y up"});
    if (!acceptance.accepts(audit.gaps.back())) return audit;
  }
  if (const std::vector<std::string>& doors = scene.level().unlogged_doors; !doors.empty())
    audit.notes.push_back("the log does not tell when these are shut, so they count as open: " +
                          join_words(doors));
  Auditor auditor(scene, options, audit);
  auditor.check_pairs(workers);
  auditor.check_requirements();
  if (options.policy) auditor.check_policy(*options.policy);
  std::ranges::stable_sort(audit.findings, {}, [](const AuditFinding& finding) {
    // A broken requirement is no worse for having taken longer.
    const bool lasts = finding.kind != AuditKind::requirement;
    return std::tuple(finding.kind, lasts ? finding.from - finding.to : Nanoseconds{},
                      finding.from);
  });
  return audit;
}

}  // namespace sightline::inline cmd_audit
