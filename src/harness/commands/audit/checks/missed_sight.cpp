#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "harness/commands/audit/checks/checks.hpp"
#include "harness/commands/audit/playtest/playtest_scenario.hpp"
#include "harness/scenario/play/replay.hpp"
#include "harness/trace/played/cover.hpp"

namespace sightline::inline cmd_audit {
namespace {

constexpr Nanoseconds missed_step = milliseconds(100);

// A game measures to other points than we do, so only what lies well inside a sight counts. The
// wider cone for a seen target does not: whether that applies is the game's own state.
std::shared_ptr<const Policy> well_inside(Policy policy) {
  for (Archetype& archetype : policy.archetypes) {
    archetype.behavior = nullptr;
    std::erase_if(archetype.sights,
                  [](const SightPolicy& sight) { return !holds_always(sight.when); });
    for (SightPolicy& sight : archetype.sights) {
      sight.lose_range = sight.range = {sight.range.count - sight.range.count / 20};
      if (sight.fov < degrees(360))
        sight.fov = sight.fov - std::min(degrees(6), {sight.fov.count / 2});
      sight.lose_fov = sight.fov;
    }
  }
  return std::make_shared<Policy>(std::move(policy));
}

using PairSpans = std::map<const PlaytestPair*, std::vector<LoggedSpan>>;

PairSpans model_sightings(const PlaytestScene& scene, const Scenario& scenario) {
  const Playtest& playtest = scene.playtest();
  PairSpans spans;
  std::map<const PlaytestPair*, std::set<std::uint32_t>> seeing;
  Replay replay(scenario);
  while (replay.next_tick()) {
    for (const Event& event : replay.simulation().events()) {
      const auto* flip = std::get_if<SightFlipped>(&event.what);
      if (flip == nullptr) continue;
      const PlaytestPair* pair =
          find_pair(playtest, *scene.find_actor(scenario.name_of(event.observer)),
                    *scene.find_actor(scenario.name_of(event.target)));
      if (pair == nullptr) continue;
      std::set<std::uint32_t>& sights = seeing[pair];
      const Nanoseconds time = playtest.first + scenario.tick_rate().time(event.tick);
      if (flip->visible && sights.empty()) spans[pair].push_back({time, playtest.last});
      if (flip->visible) sights.insert(flip->sight);
      if (!flip->visible && sights.erase(flip->sight) > 0 && sights.empty())
        spans[pair].back().to = time;
    }
  }
  return spans;
}

bool is_surely_in_the_open(const PlaytestScene& scene, const PlaytestPair& pair, Nanoseconds time) {
  for (const ActorId actor : {pair.observer, pair.target}) {
    const PoseStep step = pose_step_at(scene.playtest().actors[actor], time);
    if (step.before == nullptr) return false;
    const bool turns = actor == pair.observer && step.after->facing != step.before->facing;
    if ((step.is_sparse() || turns) && step.after->time - step.before->time > milliseconds(600))
      return false;
  }
  return hides_none(scene.blockers(pair.observer, time), *scene.body(pair.observer, time),
                    *scene.body(pair.target, time));
}

void add_misses(const PlaytestScene& scene, const PlaytestPair& pair, LoggedSpan span,
                Nanoseconds grace, std::vector<AuditFinding>& findings) {
  const Playtest& playtest = scene.playtest();
  for (Nanoseconds from = span.from; from + grace < span.to; from += missed_step) {
    const Nanoseconds start = from;
    while (from < span.to && is_surely_in_the_open(scene, pair, from)) from += missed_step;
    const Nanoseconds end = from >= span.to ? span.to : from - missed_step;
    if (end - start <= grace + missed_step) continue;
    const Millimetres apart = distance(scene.body(pair.observer, start)->pose.feet,
                                       scene.body(pair.target, start)->pose.feet);
    findings.push_back(
        {AuditKind::not_seen, &pair, start, end,
         fmt::format("{} did not see {} for {} from {}, in the open {} away, where the policy does",
                     playtest.name_of(pair.observer), playtest.name_of(pair.target),
                     tenths_text(end - start), play_clock_text(start),
                     length_text(to_micrometres(apart), playtest.space))});
  }
}

}  // namespace

std::vector<AuditFinding> find_missed_sight(const PlaytestScene& scene,
                                            std::span<const PlaytestPair* const> pairs,
                                            const Policy& policy, Nanoseconds grace) {
  if (pairs.empty()) return {};
  const Playtest& playtest = scene.playtest();
  const PairSpans sightings = model_sightings(
      scene, playtest_scenario(scene, pairs, {playtest.first, playtest.last}, well_inside(policy)));
  std::vector<AuditFinding> findings;
  for (const auto& [pair, seen] : sightings) {
    const Archetype& archetype =
        policy.archetypes[*archetype_in(policy, playtest.actors[pair->observer])];
    // A game's `sees` may wait for what the policy waits for, and sample at another phase.
    Nanoseconds allowed = grace + archetype.acquire.delay;
    for (const SightPolicy& sight : archetype.sights)
      allowed = std::max(allowed, grace + sight.interval);
    const std::vector<LoggedSpan> blind = sight_spans(playtest, *pair, false);
    for (const LoggedSpan one : seen) {
      for (auto other = std::ranges::lower_bound(blind, one.from, {}, &LoggedSpan::to);
           other != blind.end() && other->from < one.to; ++other) {
        add_misses(scene, *pair, {std::max(one.from, other->from), std::min(one.to, other->to)},
                   allowed, findings);
      }
    }
  }
  return findings;
}

}  // namespace sightline::inline cmd_audit
