#include "harness/commands/audit/audit_page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/audit/audit_report.hpp"
#include "harness/commands/audit/cut_scenario.hpp"
#include "harness/commands/report/recording/playbacks.hpp"

namespace sightline::inline cmd_audit {
namespace {

// What came before the cut stays, at times below 0, since it tells how things stood.
PlaybackPlan plan_logged(const Playtest& playtest, const PlaytestPair& pair,
                         const StateWords& states, const FindingCut& cut) {
  PlaybackPlan plan =
      plan_game_trace(PlaybackKind::game, "game", playtest_trace(playtest, {&pair, 1}, states));
  std::vector<TraceEvent>& events = plan.trace->events;
  for (TraceEvent& event : events) event.time = event.time - cut.start;
  std::erase_if(events,
                [&](const TraceEvent& event) { return event.time > cut.scenario.duration; });
  return plan;
}

RunRecording record_finding(Recorder& recorder, const PlaytestScene& scene,
                            const AuditOptions& options, const StateWords& states,
                            const AuditFinding& finding) {
  const Playtest& playtest = scene.playtest();
  FindingCut cut = cut_finding(scene, finding, options.policy, options.grace);
  Scenario& scenario = cut.scenario;
  scenario.description.clear();
  scenario.expectations.clear();
  const ActorPair pair{*scenario.find_actor(playtest.name_of(finding.pair->observer)),
                       *scenario.find_actor(playtest.name_of(finding.pair->target))};
  const Nanoseconds time = finding.kind == AuditKind::requirement ? finding.to : finding.from;
  const Instant at = instant_in(scenario, time - cut.start);

  PlaybackPlan game = plan_logged(playtest, *finding.pair, states, cut);
  game.fails = true;
  game.differences = {{PairMoment{at, pair}, finding.summary}};
  // Poses change only on ticks.
  const Ticks next_tick = std::min(scenario.last_tick(), {divide_up(at.count, billion)});
  return recorder.record(
      scenario, {.playbacks = {{.name = "reference", .is_replayed = true}, std::move(game)},
                 .shows_reference = scenario.has_policy,
                 .opening = {TickRate::instant(next_tick), pair},
                 .notable = {pair},
                 .clock_start = cut.start});
}

}  // namespace

void write_audit_page(PageWriter& page, const PlaytestScene& scene, const AuditOptions& options,
                      const Audit& audit, std::span<const AuditFinding* const> findings) {
  const Playtest& playtest = scene.playtest();
  const StateWords states = state_words(playtest, options.conventions);
  for (const AuditFinding* finding : findings) {
    page.add({playtest.file,
              finding_title(playtest, *finding),
              Outcome::failed,
              {finding_failure(scene, *finding)},
              "",
              page.has_room(Outcome::failed)
                  ? record_finding(page.recorder(), scene, options, states, *finding)
                  : RunRecording{.notices = {PageWriter::no_room_notice()}}});
  }
  if (findings.empty())
    page.add({playtest.file, "", audit.gaps.empty() ? Outcome::passed : Outcome::not_checked});
  std::vector<std::string> notices;
  if (findings.size() < audit.findings.size()) {
    notices.push_back(fmt::format("These are the worst {} of {} findings; --all shows every one.",
                                  findings.size(), audit.findings.size()));
  }
  for (const Gap& gap : audit.gaps) notices.push_back("Not checked: " + gap.cause + '.');
  page.commit(notices);
}

}  // namespace sightline::inline cmd_audit
