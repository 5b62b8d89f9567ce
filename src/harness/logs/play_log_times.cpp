// What a log's times count, and where the run begins among them.
#include <fmt/format.h>

#include <algorithm>

#include "harness/logs/play_log.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline logs {

// A time comes before a count of ticks, which needs the tick's length.
void PlayLog::find_engine_clock() {
  std::array<std::vector<std::size_t>, 2> times_and_ticks;
  for (std::size_t column = 0; column < table_->columns.size(); ++column) {
    const std::string& name = table_->columns[column];
    if (names_engine_clock(name)) times_and_ticks[names_ticks(name) ? 1 : 0].push_back(column);
  }
  const std::vector<std::size_t>& found = times_and_ticks[times_and_ticks[0].empty() ? 1 : 0];
  if (found.size() > 1) fail_for_two_columns(LogRole::t, found[0], found[1]);
  if (!found.empty()) take_column(LogRole::t, found[0]);
  if (!has(LogRole::t)) fail_for_lack_of(LogRole::t);
}

void PlayLog::find_clock() {
  Column& column = columns_[index(LogRole::t)];
  const std::string_view first = text(rows_.front(), LogRole::t);
  if (const auto stated = option("time_unit")) {
    column.has_stated_unit = true;
    if (const auto ticks = read_tick_clock(stated->text("a unit"))) {
      clock_ = *ticks;
      counts_ticks_ = true;
      return;
    }
    const std::optional<LogUnit> unit = find_log_unit(stated->text(), LogRole::t);
    if (!unit) stated->fail("use s, ms, us or ns; or for ticks, one like 15.625ms or 60Hz");
    column.unit = *unit;
  } else if (!column.has_stated_unit && names_ticks(column_name(LogRole::t))) {
    field_.fail(fmt::format(
        "'{}' in {} counts ticks; say how long one is, as in {{log: FILE, time_unit: 15.625ms}} or "
        "time_unit: 60Hz",
        column_name(LogRole::t), table_->file));
  } else if (const auto unit = unit_since_1970(first); unit && !column.has_stated_unit) {
    column.unit = *find_log_unit(*unit, LogRole::t);
  }
  clock_.decimals = column.unit.decimals;
}

// Dates and tick counts do not begin with the run. All logs share one such start, to stay in step.
void PlayLog::find_start(std::optional<Int128>& first_stamp) {
  const LogUnit& unit = columns_[index(LogRole::t)].unit;
  if (const auto start = option("start")) {
    const std::optional<LogTime> time =
        read_log_time(start->text("a time"), counts_ticks_ ? clock_ : LogClock{});
    if (!time) start->fail("write the log's time at which the run starts, like 12.5s or 14:00:02");
    if (time->is_bare && time->nanoseconds != 0 && unit.decimals != 9) {
      start->fail(fmt::format("the log counts {0}, so give this a unit: {1:.60}s or {1:.60}{0}",
                              unit.name, start->text()));
    }
    start_ = time->nanoseconds;
    return;
  }
  const std::string_view first = text(rows_.front(), LogRole::t);
  if (!counts_ticks_ && !is_dated(first) && unit_since_1970(first) != unit.name) return;
  if (!first_stamp && !is_path_) {
    field_.fail(fmt::format("say when the run begins in {}; its first noise has start: {:.60}{}",
                            table_->file, first,
                            counts_ticks_ || is_dated(first) ? "" : unit.name));
  }
  if (!first_stamp) first_stamp = stamp(rows_.front()).nanoseconds;
  start_ = *first_stamp;
}

LogTime PlayLog::stamp(std::size_t row) {
  const std::string_view written = text(row, LogRole::t);
  if (written.empty()) fail(row, "this row has no time");
  std::string plain(written);
  if (is_dated(written)) {
    std::ranges::replace(plain, ',', '.');
  } else {
    plain = digits(row, *columns_[index(LogRole::t)].at);
  }
  if (const auto time = read_log_time(plain, clock_)) return *time;
  fail(row, LogRole::t,
       fmt::format(
           "'{:.60}' is not a time; write it like 62.5, 1:02.5, 00:01:02 or 2025-03-01T14:00:02Z",
           written));
}

Nanoseconds PlayLog::time(std::size_t row) {
  const LogTime clock = stamp(row);
  has_bare_time_ = has_bare_time_ || clock.is_bare;
  has_split_second_ = has_split_second_ || clock.nanoseconds % billion != 0;
  const Int128 time = clock.nanoseconds - start_;
  if (time > max_time.count || time < -max_time.count) {
    fail(row, LogRole::t,
         fmt::format("{:.60} is more than 24 hours from the run's start; give the log's 'start', "
                     "and its 'time_unit' if that is not seconds",
                     text(row, LogRole::t)));
  }
  const Nanoseconds result{static_cast<std::int64_t>(time)};
  earliest_ = std::min(earliest_, result);
  latest_ = std::max(latest_, result);
  return result;
}

}  // namespace sightline::inline logs
