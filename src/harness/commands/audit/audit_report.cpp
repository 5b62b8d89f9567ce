#include "harness/commands/audit/audit_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/commands/audit/playtest/sight_spans.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_audit {
namespace {

// Any of them accepts it.
std::vector<std::string> finding_names(const PlaytestScene& scene, const AuditFinding& finding) {
  const std::string kind(word(finding.kind));
  const ActorId observer = finding.pair->observer;
  return {kind + '.' + scene.playtest().name_of(observer),
          kind + '.' + scene.archetype_of(observer), kind + '.' + finding.subject, kind};
}

std::string audit_summary(const Playtest& playtest, const Audit& audit) {
  const auto observers = std::ranges::count(playtest.actors, true, &PlaytestActor::observes);
  std::vector<std::string> kinds;
  kinds.reserve(audit.checked.size());
  for (const AuditKind kind : audit.checked) {
    kinds.push_back(fmt::format(
        "{} {}", std::ranges::count(audit.findings, kind, &AuditFinding::kind), word(kind)));
  }
  return fmt::format("{} in {} of play by {}, with {} of sight judged{}\n",
                     counted(std::ssize(audit.findings), "finding"),
                     play_clock_text(playtest.last - playtest.first),
                     counted(observers, "observer"), tenths_text(audit.sight_judged),
                     kinds.empty() ? "" : ": " + join_words(kinds));
}

}  // namespace

void drop_accepted_findings(const PlaytestScene& scene, const Project& project, Audit& audit) {
  std::map<std::string, std::int64_t> taken;
  std::erase_if(audit.findings, [&](const AuditFinding& finding) {
    for (const std::string& name : finding_names(scene, finding)) {
      if (!project.findings.contains(name)) continue;
      ++taken[name];
      return true;
    }
    return false;
  });
  for (const auto& [name, count] : taken) {
    audit.notes.push_back(fmt::format("{} accepted as {}: {}", counted(count, "finding"), name,
                                      project.findings.at(name).reason));
  }
}

std::string finding_title(const Playtest& playtest, const AuditFinding& finding) {
  const bool is_requirement = finding.kind == AuditKind::requirement;
  return fmt::format("{}: {} -> {} at {}", is_requirement ? finding.subject : word(finding.kind),
                     playtest.name_of(finding.pair->observer),
                     playtest.name_of(finding.pair->target),
                     play_clock_text(is_requirement ? finding.to : finding.from));
}

Failure finding_failure(const PlaytestScene& scene, const AuditFinding& finding) {
  const Playtest& playtest = scene.playtest();
  Failure failure{{playtest.file, row_at(*finding.pair, finding.from).line}, finding.summary};
  std::vector<std::string> places;
  for (const ActorId actor : {finding.pair->observer, finding.pair->target}) {
    if (const auto body = scene.body(actor, finding.from))
      places.push_back(playtest.name_of(actor) + " at " +
                       point_text(body->pose.feet, playtest.space));
  }
  if (!places.empty()) failure.details.push_back(join_words(places));
  return failure;
}

std::string audit_text(const PlaytestScene& scene, const Audit& audit, std::size_t most) {
  std::string text;
  std::map<AuditKind, std::size_t> listed;
  for (const AuditFinding& finding : audit.findings) {
    if (++listed[finding.kind] > most) continue;
    const Failure failure = finding_failure(scene, finding);
    text += fmt::format("{}: {}\n", to_string(failure.place), failure.summary);
    for (const std::string& detail : failure.details) text += "  " + detail + '\n';
  }
  if (std::ranges::any_of(listed, [&](const auto& entry) { return entry.second > most; }))
    text += fmt::format("These are the worst {} of each kind; --all lists every one.\n", most);
  for (const std::string& note : audit.notes) text += "note: " + note + '\n';
  if (listed.contains(AuditKind::seen_through)) {
    text +=
        "If an object is glass or a door, or an NPC polls slowly, see --leave-out, 'present' and "
        "--grace.\n";
  }
  return audit.checked.empty() ? text : text + audit_summary(scene.playtest(), audit);
}

void record_audit(const PlaytestScene& scene, const Audit& audit, CiReport& report) {
  const Playtest& playtest = scene.playtest();
  for (const AuditFinding& finding : audit.findings) {
    const std::string& observer = playtest.name_of(finding.pair->observer);
    const std::string& target = playtest.name_of(finding.pair->target);
    const bool is_requirement = finding.kind == AuditKind::requirement;
    report.results.push_back({.name = finding_title(playtest, finding),
                              .file = playtest.file,
                              .outcome = Outcome::failed,
                              .problems = {finding_failure(scene, finding)},
                              .finding = {{"kind", std::string(word(finding.kind))},
                                          {"observer", observer},
                                          {"target", target},
                                          {"from", decimal_text(finding.from.count, 9)},
                                          {"to", decimal_text(finding.to.count, 9)},
                                          {"object", is_requirement ? "" : finding.subject},
                                          {"requirement", is_requirement ? finding.subject : ""}}});
  }
  for (const AuditKind kind : audit.checked) {
    if (std::ranges::count(audit.findings, kind, &AuditFinding::kind) == 0)
      report.results.push_back({std::string(word(kind)), playtest.file});
  }
  std::set<std::string> causes;
  for (const Gap& gap : audit.gaps) {
    if (causes.insert(gap.cause).second) report.add_gap(gap);
  }
}

}  // namespace sightline::inline cmd_audit
