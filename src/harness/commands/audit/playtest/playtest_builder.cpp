#include "harness/commands/audit/playtest/playtest_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "loader/text/text_encoding.hpp"
#include "runtime/behavior/body/terrain.hpp"

namespace sightline::inline cmd_audit {
namespace {

constexpr std::size_t most_logged_actors = 100'000;
constexpr Limits any_body_length{0, metres(1000).count};

// Of two rows with one time, the later holds.
template <class Row>
void put_row(std::vector<Row>& rows, const Row& row) {
  if (!rows.empty() && rows.back().time == row.time) rows.pop_back();
  rows.push_back(row);
}

}  // namespace

PlaytestBuilder::ActorRows& PlaytestBuilder::rows_of(std::size_t row, LogRole role) {
  const std::string_view name = log_.text(row, role);
  const auto [entry, is_new] = actors_.try_emplace(name);
  if (!is_new) return entry->second;
  if (!is_name(name)) log_.fail(row, role, name.empty() ? "this is empty" : "this is not a name");
  if (actors_.size() > most_logged_actors)
    log_.fail(row, role, fmt::format("the log names more than {} actors", most_logged_actors));
  entry->second.actor.name = name;
  return entry->second;
}

WordId PlaytestBuilder::word_of(std::string_view text) {
  const auto [entry, is_new] = words_.try_emplace(text, static_cast<WordId>(words_.size()));
  if (is_new) playtest_.words.emplace_back(text);
  return entry->second;
}

void PlaytestBuilder::add(std::size_t row, Nanoseconds time) {
  playtest_.first = std::min(playtest_.first, time);
  playtest_.last = std::max(playtest_.last, time);
  const auto is_empty = [&](LogRole role) { return log_.text(row, role).empty(); };
  // Such a row tells of something else, such as a checkpoint.
  if (std::ranges::all_of(std::array{LogRole::actor, LogRole::x, LogRole::target, LogRole::present},
                          is_empty))
    return;
  ActorRows& rows = rows_of(row, LogRole::actor);
  if (time < std::exchange(rows.latest, time)) {
    log_.fail(
        row, LogRole::t,
        fmt::format("time goes back here for '{}'; sort the rows, or pick one run's with 'where'",
                    rows.actor.name));
  }
  if (rows.actor.archetype.empty() && !is_empty(LogRole::archetype)) {
    rows.actor.archetype = log_.text(row, LogRole::archetype);
    if (!is_name(rows.actor.archetype)) log_.fail(row, LogRole::archetype, "this is not a name");
  }
  if (!is_empty(LogRole::present)) {
    put_row(playtest_.presence[rows.actor.name],
            {time, log_.line(row), log_.flag(row, LogRole::present)});
  }
  add_senses(row, time, rows, add_pose(row, time, rows));
}

bool PlaytestBuilder::add_pose(std::size_t row, Nanoseconds time, ActorRows& rows) {
  std::vector<PoseRow>& poses = rows.actor.poses;
  const std::optional<Point> feet = log_.position(row);
  if (poses.empty() && !feet) return false;
  const PoseRow before = poses.empty() ? PoseRow{.time = never} : poses.back();
  PoseRow pose = before;
  pose.time = time;
  pose.feet = feet.value_or(pose.feet);
  pose.jump = log_.flag(row, LogRole::jump);
  if (const auto facing = log_.angle(row, LogRole::yaw)) {
    pose.facing += turn_between(pose.facing, *facing);
    rows.actor.has_facing = true;
  }
  pose.pitch = log_.angle(row, LogRole::pitch).value_or(pose.pitch);
  if (const auto eye = log_.length(row, LogRole::eye, any_body_length)) pose.eye = eye;
  if (const auto height = log_.length(row, LogRole::height, any_body_length)) pose.height = height;
  const bool tells_presence = !log_.text(row, LogRole::present).empty();
  pose.is_present = tells_presence ? log_.flag(row, LogRole::present) : feet || pose.is_present;

  const bool differs = pose.feet != before.feet || pose.facing != before.facing ||
                       pose.pitch != before.pitch || pose.is_present != before.is_present;
  if (!feet && !differs) return false;
  if (before.time == time && !within(before.feet, pose.feet, metres(2)))
    rows.second_places.push_back(row);
  put_row(poses, pose);
  return differs;
}

void PlaytestBuilder::add_senses(std::size_t row, Nanoseconds time, ActorRows& rows,
                                 bool has_moved) {
  const std::string_view target = log_.text(row, LogRole::target);
  const std::string_view state = log_.text(row, LogRole::state);
  const bool tells_sight = !log_.text(row, LogRole::sees).empty();
  const bool sees = log_.flag(row, LogRole::sees);
  if (target.empty() && sees) log_.fail(row, LogRole::target, "this is empty, but the row sees");
  if ((!tells_sight && state.empty()) || target == rows.actor.name) return;
  if (rows.turns.empty() || rows.turns.back().first != target) {
    rows.has_several_targets |= rows.last_sensed == time && !target.empty();
    rows.turns.push_back({target, {time, log_.line(row), std::nullopt, word_of(state)}});
  }
  rows.last_sensed = time;
  if (target.empty()) return;

  const auto [entry, is_new] = rows.by_target.try_emplace(target);
  if (is_new) rows.actor.observes = rows_of(row, LogRole::target).actor.is_target = true;
  std::vector<SenseRow>& senses = entry->second;
  SenseRow sense = is_new ? SenseRow{} : senses.back();
  const bool is_later = !is_new && sense.time < time;
  sense.time = time;
  sense.line = log_.line(row);
  if (tells_sight) sense.sees = sees;
  if (!state.empty()) sense.state = word_of(state);
  const std::string_view cause = log_.text(row, LogRole::cause);
  sense.cause = column_key(cause) == "sight" || column_key(cause) == "none" ? 0 : word_of(cause);
  if (is_later && !has_moved && sense.tells_the_same(senses.back())) ++repeated_rows_;
  put_row(senses, sense);
}

void PlaytestBuilder::finish_actor(ActorRows& rows) const {
  // A respawn does this now and then.
  if (rows.second_places.size() >= std::max<std::size_t>(2, rows.actor.poses.size() / 4)) {
    log_.fail(rows.second_places.front(), LogRole::actor,
              fmt::format("'{}' is often in two places at once; give each actor a name of its own",
                          rows.actor.name));
  }
  // An NPC that holds one target at a time tells nothing more of the last once it turns from it.
  for (std::size_t turn = 1; turn < rows.turns.size(); ++turn) {
    const auto& [target, start] = rows.turns[turn];
    const std::string_view left = rows.turns[turn - 1].first;
    if (left.empty() || (rows.has_several_targets && !target.empty())) continue;
    rows.by_target[left].push_back(
        {start.time, start.line, std::nullopt, target.empty() ? start.state : 0});
  }
  for (auto& [target, senses] : rows.by_target) {
    if (rows.turns.size() < 2) break;
    std::ranges::stable_sort(senses, {}, &SenseRow::time);
    const auto repeats = std::ranges::unique(senses, {}, &SenseRow::time);
    senses.erase(repeats.begin(), repeats.end());
  }
}

Playtest PlaytestBuilder::finish() {
  std::map<std::string_view, ActorId> ids;
  for (const auto& [name, rows] : actors_) ids.emplace(name, static_cast<ActorId>(ids.size()));
  for (auto& [name, rows] : actors_) {
    finish_actor(rows);
    for (auto& [target, senses] : rows.by_target)
      playtest_.pairs.push_back({ids.at(name), ids.at(target), std::move(senses)});
    playtest_.actors.push_back(std::move(rows.actor));
  }
  playtest_.repeats_rows = repeated_rows_ >= 3;
  return std::move(playtest_);
}

}  // namespace sightline::inline cmd_audit
