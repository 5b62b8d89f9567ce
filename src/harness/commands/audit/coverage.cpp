#include "harness/commands/audit/coverage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/commands/audit/playtest/sight_spans.hpp"
#include "harness/trace/played/cover.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline cmd_audit {
namespace {

// The part of a sighting for which both have been given a position.
std::optional<Nanoseconds> placed_length(const Playtest& playtest, const PlaytestPair& pair,
                                         LoggedSpan span) {
  for (const ActorId actor : {pair.observer, pair.target}) {
    const std::vector<PoseRow>& poses = playtest.actors[actor].poses;
    span.from = std::max(span.from, poses.empty() ? never : poses.front().time);
  }
  return span.from <= span.to ? std::optional(span.to - span.from) : std::nullopt;
}

void note_other_causes(const Playtest& playtest, Audit& audit) {
  constexpr std::size_t most_named = 10;
  std::set<std::string> causes;
  for (const PlaytestPair& pair : playtest.pairs) {
    for (const SenseRow& row : pair.rows) {
      if (row.sees == true && row.cause != 0 && causes.size() < most_named)
        causes.insert(playtest.words[row.cause]);
    }
  }
  if (!causes.empty())
    audit.notes.push_back("rows that see are not held against the level if their cause is " +
                          join_words(causes, " or "));
}

// Then it is likely a door of which the log does not tell, or something that is not solid.
void note_objects_walked_through(const PlaytestScene& scene, Audit& audit) {
  std::set<std::string> seen_through;
  for (const AuditFinding& finding : audit.findings) {
    if (finding.kind == AuditKind::seen_through) seen_through.insert(finding.subject);
  }
  if (seen_through.empty()) return;
  const Collision& collision = *scene.level().level.collision;
  const Blockers always_solid = scene.without_doors();
  std::set<std::string> walked;
  for (const PlaytestActor& actor : scene.playtest().actors) {
    for (std::size_t row = 1; row < actor.poses.size(); ++row) {
      const Point from = raised(actor.poses[row - 1].feet, metres(1));
      const Point to = raised(actor.poses[row].feet, metres(1));
      if (from == to || !within(from, to, metres(1)) ||
          !collision.blocked(from, to, always_solid.passable))
        continue;
      const std::string& name =
          collision.mesh()
              .objects[collision.first_hit(from, to, always_solid.passable)->object]
              .name;
      if (seen_through.contains(name)) walked.insert(name);
    }
  }
  if (walked.empty()) return;
  audit.notes.push_back("actors also walk through " + join_words(walked, " and ") +
                        "; log a door's 'present', and --leave-out what is not solid");
}

// Rows that come seldom cannot show that a sighting outlasted the grace, nor that it did not.
void account_for_sparse_rows(const PlaytestScene& scene, Nanoseconds grace, Audit& audit) {
  const Playtest& playtest = scene.playtest();
  std::set<const PlaytestPair*> found;
  for (const AuditFinding& finding : audit.findings) {
    if (finding.kind == AuditKind::seen_through) found.insert(finding.pair);
  }
  for (const PlaytestPair& pair : playtest.pairs) {
    if (found.contains(&pair) || row_period(playtest, pair).length < std::max(grace, seconds(1)))
      continue;
    std::int64_t seeing = 0;
    std::int64_t hidden = 0;
    for (const SenseRow& row : pair.rows) {
      if (row.sees != true || row.cause != 0) continue;
      const PoseStep target = pose_step_at(playtest.actors[pair.target], row.time);
      if (target.before == nullptr || (target.is_sparse() && target.before->time != row.time))
        continue;
      ++seeing;
      hidden += is_out_of_sight(scene, pair.observer, pair.target, row.time) ? 1 : 0;
    }
    if (hidden == 0) continue;
    audit.gaps.push_back(
        {{"sparse"},
         {playtest.file},
         fmt::format("in {} of the {} in which '{}' sees '{}', the level hides all of it, but rows "
                     "are too far apart to tell a fault from a slow poll",
                     hidden, counted(seeing, "row"), playtest.name_of(pair.observer),
                     playtest.name_of(pair.target)),
         "log ten rows a second"});
    return;
  }
}

}  // namespace

bool add_sight_coverage(const PlaytestScene& scene, Nanoseconds grace, Audit& audit) {
  const Playtest& playtest = scene.playtest();
  bool has_sighting = false;
  bool is_judged = false;
  std::set<std::string> unplaced;
  for (const PlaytestPair& pair : playtest.pairs) {
    for (const LoggedSpan span : sight_spans(playtest, pair, true)) {
      has_sighting = true;
      const std::optional<Nanoseconds> length = placed_length(playtest, pair, span);
      is_judged = is_judged || length;
      audit.sight_judged = std::min(never, audit.sight_judged + length.value_or(Nanoseconds{}));
      for (const ActorId actor : {pair.observer, pair.target}) {
        if (playtest.actors[actor].poses.empty()) unplaced.insert(playtest.name_of(actor));
      }
    }
  }
  if (!unplaced.empty()) {
    audit.gaps.push_back(
        {{"positions"},
         {playtest.file},
         fmt::format("no row gives a position to {} of the sightings, such as '{}'",
                     counted(std::ssize(unplaced), "actor"), *unplaced.begin()),
         "write rows for targets too, whose 'actor' is what 'target' calls them"});
  } else if (!is_judged) {
    audit.gaps.push_back(
        {{"sight"},
         {playtest.file},
         has_sighting ? "nobody sees anybody while both have a position"
                      : "nobody sees anybody with its own eyes, so there is no sight to judge",
         "log 'sees' as 1 while an observer sees its 'target', with 'sight' or nothing as the "
         "'cause'"});
  }
  note_other_causes(playtest, audit);
  note_objects_walked_through(scene, audit);
  account_for_sparse_rows(scene, grace, audit);
  return is_judged;
}

}  // namespace sightline::inline cmd_audit
