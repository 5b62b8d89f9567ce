#include <fmt/format.h>

#include <algorithm>

#include "harness/commands/audit/checks/checks.hpp"
#include "harness/commands/audit/playtest/sight_spans.hpp"
#include "harness/trace/played/cover.hpp"
#include "harness/trace/played/seen_through.hpp"

namespace sightline::inline cmd_audit {
namespace {

// A poll as slow as the grace comes up to a frame late.
constexpr Nanoseconds late_frame = milliseconds(50);

// The straight line between sparse rows is only one reading, so their ends must be hidden too.
bool is_hidden_at_all_ends(const PlaytestScene& scene, const Blockers& level, PoseStep observer,
                           PoseStep target) {
  for (const PoseRow* from : {observer.before, observer.is_sparse() ? observer.after : nullptr}) {
    for (const PoseRow* to : {target.before, target.is_sparse() ? target.after : nullptr}) {
      if (from && to && !hides_all(level, scene.body_of(*from), scene.body_of(*to))) return false;
    }
  }
  return true;
}

std::vector<LoggedSpan> sure_parts(const PlaytestScene& scene, const PlaytestPair& pair,
                                   LoggedSpan whole) {
  const Playtest& playtest = scene.playtest();
  std::vector<LoggedSpan> parts;
  for (Nanoseconds time = whole.from, end; time < whole.to; time = end) {
    const PoseStep observer = pose_step_at(playtest.actors[pair.observer], time);
    const PoseStep target = pose_step_at(playtest.actors[pair.target], time);
    end = std::min(time + late_frame, whole.to);
    if (observer.before == nullptr || target.before == nullptr) continue;
    end = std::min({observer.end(), target.end(), whole.to});
    if ((observer.is_sparse() || target.is_sparse()) &&
        !is_hidden_at_all_ends(scene, scene.blockers(pair.observer, time), observer, target))
      continue;
    if (parts.empty() || parts.back().to != time) parts.push_back({time, end});
    parts.back().to = end;
  }
  return parts;
}

bool has_moved(const PlaytestActor& actor, LoggedSpan span) {
  auto row = std::ranges::upper_bound(actor.poses, span.from, {}, &PoseRow::time);
  if (row != actor.poses.begin()) --row;
  for (const auto first = row; row != actor.poses.end() && row->time <= span.to; ++row) {
    if (!within(first->feet, row->feet, Micrometres{100'000})) return true;
  }
  return false;
}

// Between two rows a target may have been out and back, and a poll may lag at both. Three rows on
// end rule that out, and so does standing still.
bool has_enough_rows(const Playtest& playtest, const PlaytestPair& pair, LoggedSpan span,
                     Nanoseconds period) {
  if ((span.to - span.from) * 2 > period * 3) return true;
  const LoggedSpan round{span.from - period, span.to + period};
  return !has_moved(playtest.actors[pair.observer], round) &&
         !has_moved(playtest.actors[pair.target], round);
}

GameTrace sure_sightings(const Playtest& playtest, const PlaytestPair& pair) {
  GameTrace game{.reports = {Report::sight}, .trace = {.end = playtest.last}};
  for (const LoggedSpan span : sight_spans(playtest, pair, true)) {
    game.trace.events.push_back(pair_event(playtest, pair, EventKind::sight, span.from));
    game.trace.events.back().on = true;
    game.trace.events.push_back(pair_event(playtest, pair, EventKind::sight, span.to));
  }
  return game;
}

std::string hider_at(const PlaytestScene& scene, const PlaytestPair& pair, Nanoseconds time,
                     const std::string& otherwise) {
  const auto object = hides_all(scene.blockers(pair.observer, time),
                                *scene.body(pair.observer, time), *scene.body(pair.target, time));
  return object ? scene.level().mesh().objects[*object].name : otherwise;
}

}  // namespace

std::vector<AuditFinding> find_sight_through_level(const PlaytestScene& scene,
                                                   const PlaytestPair& pair, Nanoseconds grace) {
  const Playtest& playtest = scene.playtest();
  const std::vector<SeenThrough> all =
      find_seen_through(sure_sightings(playtest, pair), scene, grace);
  if (all.empty()) return {};
  const Nanoseconds period =
      std::max({row_period(playtest, pair).length, pose_period(playtest.actors[pair.observer]),
                pose_period(playtest.actors[pair.target])});
  std::vector<AuditFinding> findings;
  for (const SeenThrough& seen : all) {
    for (const LoggedSpan part : sure_parts(scene, pair, {seen.from, seen.to})) {
      const Nanoseconds length = part.to - part.from;
      if (length <= grace + late_frame || !has_enough_rows(playtest, pair, part, period)) continue;
      const std::string object =
          part.from == seen.from ? seen.object : hider_at(scene, pair, part.from, seen.object);
      findings.push_back(
          {AuditKind::seen_through, &pair, part.from, part.to,
           fmt::format("{} saw {} for {} from {} while '{}' hid all of it", seen.observer,
                       seen.target, tenths_text(length), play_clock_text(part.from), object),
           object});
    }
  }
  return findings;
}

}  // namespace sightline::inline cmd_audit
