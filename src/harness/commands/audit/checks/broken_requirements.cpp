#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/audit/checks/checks.hpp"
#include "harness/commands/audit/playtest/sight_spans.hpp"
#include "harness/trace/requirements/measured/measured.hpp"

namespace sightline::inline cmd_audit {
namespace {

void require_known_states(const Playtest& playtest, const StateWords& states,
                          const GameConventions& conventions) {
  for (const PlaytestPair& pair : playtest.pairs) {
    for (const SenseRow& row : pair.rows) {
      if (row.state == 0 || states[row.state]) continue;
      blaming({playtest.file, row.line}, "requirements need to know each state",
              [&] { return conventions.state_of(playtest.words[row.state]); });
    }
  }
}

// The log cannot tell how long the target had been sensed before its rows began, or went on.
bool follows_no_row(const Playtest& playtest, const PlaytestPair& pair, Nanoseconds time) {
  const SenseRow& row = row_at(pair, time);
  if (&row == pair.rows.data()) return time <= row.time;
  const SenseRow& before = (&row)[-1];
  return row.time == time && ((!before.sees && before.state == 0) ||
                              row_period(playtest, pair).is_silence(row.time - before.time));
}

}  // namespace

std::vector<AuditedRequirement> audit_requirements(const PlaytestScene& scene,
                                                   std::span<const Requirement> requirements,
                                                   const GameConventions& conventions) {
  if (requirements.empty()) return {};
  const Playtest& playtest = scene.playtest();
  const StateWords states = state_words(playtest, conventions);
  require_known_states(playtest, states, conventions);
  const GameTrace game = playtest_trace(playtest, playtest.pairs, states);
  std::vector<AuditedRequirement> results;
  for (const MeasuredRequirement& measured : measure_requirements(game, scene, requirements)) {
    const Requirement& requirement = *measured.requirement;
    AuditedRequirement& result = results.emplace_back(
        AuditedRequirement{&requirement, {}, measured.occasions, measured.why_not});
    const auto is_bound = [&](const PlaytestPair& pair) {
      return requirement.binds(scene.archetype_of(pair.observer));
    };
    if (std::ranges::none_of(playtest.pairs, is_bound))
      result.why_not = "no observer of the log has an 'archetype' that it is for";
    for (const MeasuredBreach& breach : measured.breaches) {
      const PlaytestPair* pair =
          find_pair(playtest, *scene.find_actor(breach.observer), *scene.find_actor(breach.target));
      if (requirement.promise == Promise::never_detects_under &&
          follows_no_row(playtest, *pair, breach.from)) {
        --result.occasions;
        continue;
      }
      result.findings.push_back(
          {AuditKind::requirement, pair, breach.from, breach.time,
           fmt::format("{} broke '{}' towards {} at {}: {}", breach.observer, requirement.name,
                       breach.target, play_clock_text(breach.time), breach.what),
           requirement.name});
    }
  }
  return results;
}

}  // namespace sightline::inline cmd_audit
