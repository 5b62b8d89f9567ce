// Logs that read without a fault, but would likely replay something that did not happen. Each
// refusal names the key that settles the doubt.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/logs/play_log.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline logs {

void PlayLog::finish(Nanoseconds duration) const {
  if (row_with_comma_ && !comma_is_decimal_) {
    fail(*row_with_comma_,
         "a comma in a number here may mark decimals or thousands; save with decimal points and "
         "no thousands separators");
  }
  if (row_with_point_ && table_->separator == ';' && !point_is_decimal_ && has_whole_number_) {
    fail(*row_with_point_,
         "a point in a number here may mark decimals or thousands; save with decimal commas and "
         "no thousands separators");
  }
  const bool is_unit_guessed = has_bare_time_ && !columns_[index(LogRole::t)].has_stated_unit;
  if (earliest_ > duration || latest_.count < 0) {
    field_.fail(fmt::format(
        "the rows of {} lie from {} to {} of a run that lasts {}; set 'start' to the log's time "
        "at which the run begins{}",
        table_->file, time_text(earliest_), time_text(latest_), time_text(duration),
        is_unit_guessed ? ", and 'time_unit' if its times are not seconds" : ""));
  }
  // Milliseconds or frames, taken for seconds, far outlast the run and are whole or far apart.
  const bool outlasts = latest_.count >= std::max(100 * billion, 2 * duration.count);
  const bool is_sparse = (latest_ - earliest_).count / std::ssize(rows_) >= 4 * billion;
  if (is_unit_guessed && outlasts && (is_sparse || !has_split_second_)) {
    field_.fail(fmt::format(
        "read as seconds, '{}' in {} goes on until {}, in a run of {}; say which it counts, as in "
        "{{log: FILE, time_unit: ms}} or time_unit: s",
        column_name(LogRole::t), table_->file, time_text(latest_), time_text(duration)));
  }
  if (has(LogRole::yaw) && !columns_[index(LogRole::yaw)].has_stated_unit && has_split_degree_ &&
      !passes_two_pi_) {
    field_.fail(fmt::format(
        "no angle in {} passes 6.284, so '{}' may be in radians; say which, as in {{log: FILE, "
        "angle_unit: rad}} or angle_unit: deg",
        table_->file, column_name(LogRole::yaw)));
  }
}

void PlayLog::refuse_unread_rotation() const {
  if (has(LogRole::yaw) || stated_column(LogRole::yaw)) return;
  for (std::size_t column = table_->columns.size(); column-- > 0;) {
    const auto is_read = [&](const Column& used) { return used.at == column; };
    if (!looks_like_rotation(table_->columns[column]) || std::ranges::any_of(columns_, is_read))
      continue;
    field_.fail(fmt::format(
        "{} has '{:.60}' but no yaw, so the actor would never turn; name the angle about the "
        "vertical with columns: {{yaw: NAME}}, or write columns: {{yaw: none}}",
        table_->file, table_->columns[column]));
  }
}

void PlayLog::refuse_stray_rows(std::string_view actor) const {
  const std::string own = column_key(actor);
  const auto is_stray = [&](std::size_t row) {
    const std::string_view name = text(row, LogRole::actor);
    return name.empty() ? !text(row, LogRole::x).empty() : name != actor && column_key(name) == own;
  };
  const auto is_own = [&](std::size_t row) { return text(row, LogRole::actor) == actor; };
  const auto stray = std::ranges::find_if(rows_, is_stray);
  if (stray == rows_.end() || std::ranges::none_of(rows_, is_own)) return;
  fail(*stray, LogRole::actor,
       fmt::format(
           "'{0:.60}' may mean '{1}'; write that, or pass over such rows with where: {{{2}: {1}}}",
           text(*stray, LogRole::actor), actor, column_name(LogRole::actor)));
}

void PlayLog::refuse_mixed_actors(std::string_view actor) const {
  if (has(LogRole::actor) || stated_column(LogRole::actor)) return;
  constexpr int most_columns_tried = 8;
  const std::string own = column_key(actor);
  int tried = 0;
  for (std::size_t column = 0; column < table_->columns.size(); ++column) {
    const std::string& name = table_->columns[column];
    if (!looks_like_actor(name) || ++tried > most_columns_tried) continue;
    std::set<std::string_view> names;
    for (const std::size_t row : rows_) names.insert(table_->cell(row, column));
    names.erase("");
    // A column such as 'id' or 'name' may also count rows, or tell events apart.
    const bool has_own = std::ranges::any_of(
        names, [&](std::string_view other) { return column_key(other).starts_with(own); });
    if (names.size() < 2 || (!has_own && is_vague_column(name))) continue;
    field_.fail(fmt::format(
        "'{0}' in {1} holds both '{2:.60}' and '{3:.60}'; pick one actor's rows with where: "
        "{{{0}: NAME}}, or keep all with columns: {{actor: none}}",
        name, table_->file, *names.begin(), *names.rbegin()));
  }
}

}  // namespace sightline::inline logs
