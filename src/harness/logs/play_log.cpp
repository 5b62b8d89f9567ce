#include "harness/logs/play_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/logs/log_clock.hpp"
#include "harness/platform/files.hpp"
#include "harness/platform/yaml_file.hpp"
#include "loader/text/suggestion.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline logs {
namespace {

constexpr std::uintmax_t max_log_size = 256 * mebibyte;

// "1,234" might be either; "0,234" and "1,5" cannot group thousands.
bool might_group_thousands(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::size_t mark = text.find_first_of(".,");
  return mark >= 1 && mark <= 3 && text.size() == mark + 4 && text[0] != '0';
}

// Then two names that look alike may differ.
bool has_combining_accent(std::string_view text) {
  return text.find('\xCC') != std::string_view::npos;
}

}  // namespace

PlayLog::PlayLog(const Field& field, LogTables& tables, std::span<const LogRole> roles,
                 std::initializer_list<std::string_view> own_keys, std::string_view actor)
    : field_(field), space_(field.is_map() ? field.checked_space() : field.space()) {
  std::vector<std::string_view> keys{"log",   "columns",   "where",     "start",
                                     "space", "time_unit", "angle_unit"};
  keys.insert(keys.end(), own_keys);
  if (field.is_map()) field.allow_keys(keys);
  keys.clear();
  for (const LogRole role : roles) keys.push_back(word(role));
  if (const auto columns = option("columns")) columns->allow_keys(keys);

  const Field name = field.is_map() ? field.require("log") : field;
  const std::optional<Field> clock = stated_column(LogRole::t);
  const LogTables::key_type key{read_path(name), clock ? column_key(clock->text("a name")) : ""};
  if (!tables.contains(key)) {
    tables[key] = blaming(name.place(), std::string(name.key()), [&] {
      return parse_log_table(
          read_file(key.first, max_log_size), path_text(key.first), [&](std::string_view cell) {
            return clock ? column_key(cell) == key.second : column_has_role(cell, LogRole::t);
          });
    });
  }
  table_ = &tables[key];

  for (const LogRole role : roles) find_column(role);
  if (!has(LogRole::t)) fail_for_lack_of(LogRole::t);
  find_position();
  for (const LogRole role : roles) find_unit(role);
  if (const auto start = option("start")) read_start(*start);
  choose_rows(roles, actor);
  if (!actor.empty()) refuse_mixed_actors(actor);
}

void PlayLog::read_start(const Field& start) {
  const std::optional<LogTime> time = read_log_time(start.text("a time"), 9);
  if (!time) start.fail("write the log's time at which the run starts, like 12.5s or 14:00:02");
  const LogUnit& unit = columns_[index(LogRole::t)].unit;
  if (time->is_bare && time->nanoseconds != 0 && unit.decimals != 9) {
    start.fail(fmt::format("the log counts {0}, so give this a unit: {1:.60}s or {1:.60}{0}",
                           unit.name, start.text()));
  }
  start_ = time->nanoseconds;
}

std::optional<Field> PlayLog::option(std::string_view key) const {
  return field_.is_map() ? field_.find(key) : std::nullopt;
}

std::optional<Field> PlayLog::stated_column(LogRole role) const {
  const std::optional<Field> columns = option("columns");
  return columns ? columns->find(word(role)) : std::nullopt;
}

std::size_t PlayLog::column_named(const Field& place, std::string_view name) const {
  const std::vector<std::string>& names = table_->columns;
  // One that is spelled just so comes before those that differ in case or punctuation.
  const bool is_exact = std::count(names.begin(), names.end(), name) > 0;
  const auto fits = [&](const std::string& other) {
    return is_exact ? other == name : column_key(other) == column_key(name);
  };
  const auto found = std::find_if(names.begin(), names.end(), fits);
  if (found == names.end())
    place.fail(
        unknown_name("column", name, std::vector<std::string_view>(names.begin(), names.end())));
  if (std::any_of(found + 1, names.end(), fits))
    place.fail(fmt::format("{} has two columns '{}'; rename one", table_->file, name));
  return static_cast<std::size_t>(found - names.begin());
}

void PlayLog::find_column(LogRole role) {
  std::optional<std::size_t>& at = columns_[index(role)].at;
  if (const auto stated = stated_column(role)) {
    if (!stated->is("none")) at = column_named(*stated, stated->text("a column's name"));
    return;
  }
  const std::vector<std::string>& names = table_->columns;
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (!column_has_role(names[column], role)) continue;
    if (at) {
      throw InputError(
          {table_->file, table_->header_line},
          fmt::format("both '{0}' and '{1}' could be {2}; choose with columns: {{{2}: NAME}}",
                      names[*at], names[column], word(role)));
    }
    at = column;
  }
}

// A position needs its two level axes, and may leave out its height.
void PlayLog::find_position() {
  const LogRole level_axis = is_z_up(space_) ? LogRole::y : LogRole::z;
  if (!has(LogRole::x) && !has(LogRole::y) && !has(LogRole::z) && !stated_column(LogRole::x)) {
    std::array<std::optional<std::size_t>, 3> items;
    for (std::size_t column = 0; column < table_->columns.size(); ++column) {
      const std::optional<std::size_t> item = position_item(table_->columns[column]);
      if (item && std::exchange(items[*item], column))
        field_.fail("the log has two lists that could be the position; choose with 'columns'");
    }
    columns_[index(LogRole::x)].at = items[0];
    columns_[index(LogRole::z)].at = items[2];
    columns_[index(items[2] ? LogRole::y : level_axis)].at = items[1];
  }
  if (!has(LogRole::x) && !has(LogRole::y) && !has(LogRole::z)) return;
  for (const LogRole role : {LogRole::x, level_axis}) {
    if (!has(role)) fail_for_lack_of(role);
  }
}

void PlayLog::find_unit(LogRole role) {
  Column& column = columns_[index(role)];
  if (!column.at) return;
  for (const std::string_view usual : {"s", counts_centimetres(space_) ? "cm" : "m", "deg"}) {
    column.unit = find_log_unit(usual, role).value_or(column.unit);
  }
  const bool is_angle = column.unit.of == LogUnit::Of::angle;
  const auto stated = role == LogRole::t ? option("time_unit")
                      : is_angle         ? option("angle_unit")
                                         : std::nullopt;
  if (stated) {
    const std::optional<LogUnit> unit = find_log_unit(stated->text("a unit"), role);
    if (!unit) stated->fail(is_angle ? "use deg or rad" : "use s, ms, us or ns");
    column.unit = *unit;
    column.has_stated_unit = true;
    return;
  }
  try {
    const std::optional<LogUnit> named = column_unit(column_name(role), role);
    column.unit = named.value_or(column.unit);
    column.has_stated_unit = named || column_key(column_name(role)) == "seconds";
  } catch (const InputError& error) {
    throw InputError({table_->file, table_->header_line}, error.cause());
  }
}

void PlayLog::choose_rows(std::span<const LogRole> roles, std::string_view actor) {
  for (std::size_t row = 0; row < table_->row_count(); ++row) {
    const auto is_filled = [&](LogRole role) {
      return role != LogRole::actor && !text(row, role).empty();
    };
    if (std::any_of(roles.begin(), roles.end(), is_filled)) rows_.push_back(row);
  }
  if (rows_.empty()) field_.fail(table_->file + " has no rows");

  const auto keep = [&](std::size_t column, std::string_view wanted, const Field& place,
                        const std::string& advice) {
    std::set<std::string_view> others;
    std::erase_if(rows_, [&](std::size_t row) {
      const std::string_view cell = table_->cell(row, column);
      if (cell != wanted && !cell.empty() && others.size() < 1000) others.insert(cell);
      return cell != wanted;
    });
    if (!rows_.empty()) return;
    const bool accents_differ =
        has_combining_accent(wanted) != std::ranges::any_of(others, has_combining_accent);
    place.fail(fmt::format(
        "no row of {} fits{}: {}", table_->file,
        accents_differ
            ? " (one file stores its accents as separate characters; copy the name from the log)"
            : advice,
        unknown_name(table_->columns[column], wanted, std::vector(others.begin(), others.end()))));
  };
  const std::optional<std::size_t> actors = columns_[index(LogRole::actor)].at;
  const std::optional<Field> where = option("where");
  for (const Field& entry : where ? where->entries() : std::vector<Field>{}) {
    const std::size_t column = column_named(entry, entry.key());
    keep(column, entry.text(), entry, "");
    if (column == actors) actor = {};
  }
  if (actors && !actor.empty()) {
    refuse_stray_rows(actor);
    keep(*actors, actor, field_,
         fmt::format(" (choose others with where: {{{}: NAME}})", table_->columns[*actors]));
  }
}

std::string_view PlayLog::text(std::size_t row, LogRole role) const {
  return has(role) ? table_->cell(row, *columns_[index(role)].at) : std::string_view{};
}

std::string PlayLog::digits(std::size_t row, LogRole role) {
  std::string written(text(row, role));
  constexpr std::string_view typeset_minus = "\xE2\x88\x92";
  if (written.starts_with(typeset_minus)) written.replace(0, typeset_minus.size(), "-");
  const std::size_t mark = written.find_first_of(".,");
  if (mark == std::string::npos) {
    has_whole_number_ = true;
    return written;
  }
  if (mark != written.find_last_of(".,")) {
    if (written.find(':') != std::string::npos) return written;  // A date, refused as such.
    fail(row, role,
         fmt::format("'{:.60}' is not a plain number; save it without thousands separators",
                     written));
  }
  const bool is_comma = written[mark] == ',';
  if (const auto other = is_comma ? row_with_point_ : row_with_comma_) {
    fail(row, role,
         fmt::format("'{:.60}' has a {} and line {} has a {}; use one decimal mark, and no "
                     "thousands separators",
                     written, is_comma ? "comma" : "point", table_->line(*other),
                     is_comma ? "point" : "comma"));
  }
  (is_comma ? row_with_comma_ : row_with_point_) = row;
  if (is_comma && (table_->separator == ';' || !might_group_thousands(written)))
    comma_is_decimal_ = true;
  if (!is_comma && !might_group_thousands(written)) point_is_decimal_ = true;
  written[mark] = '.';
  return written;
}

std::int64_t PlayLog::number(std::size_t row, LogRole role, const Measure& measure,
                             const Limits& limits) {
  const std::string written = digits(row, role);
  try {
    return parse_number(written, measure, limits);
  } catch (const InputError& error) {
    fail(row, role, error.cause());
  }
}

Nanoseconds PlayLog::time(std::size_t row) {
  const std::string_view written = text(row, LogRole::t);
  if (written.empty()) fail(row, "this row has no time");
  const auto clock =
      read_log_time(digits(row, LogRole::t), columns_[index(LogRole::t)].unit.decimals);
  if (!clock) {
    fail(row, LogRole::t,
         fmt::format(
             "'{:.60}' is not a time; write it like 62.5, 1:02.5, 00:01:02 or 2025-03-01T14:00:02Z",
             written));
  }
  has_bare_time_ = has_bare_time_ || clock->is_bare;
  has_split_second_ = has_split_second_ || clock->nanoseconds % billion != 0;
  const Int128 time = clock->nanoseconds - start_;
  if (time > max_time.count || time < -max_time.count) {
    fail(row, LogRole::t,
         fmt::format("{:.60} is more than 24 hours from the run's start; give the log's 'start', "
                     "and its 'time_unit' if that is not seconds",
                     written));
  }
  const Nanoseconds result{static_cast<std::int64_t>(time)};
  earliest_ = std::min(earliest_, result);
  latest_ = std::max(latest_, result);
  return result;
}

std::optional<Point> PlayLog::position(std::size_t row) {
  constexpr std::array axes{LogRole::x, LogRole::y, LogRole::z};
  if (std::all_of(axes.begin(), axes.end(), [&](LogRole axis) { return text(row, axis).empty(); }))
    return std::nullopt;
  const auto coordinate = [&](LogRole axis) -> std::int64_t {
    if (!has(axis)) return 0;
    if (text(row, axis).empty())
      fail(row, axis, "this is empty, but the row has other coordinates");
    const LogUnit& unit = columns_[index(axis)].unit;
    return number(row, axis, {"a length", {{{unit.name, unit.decimals}}}, "1.5"}, any_coordinate);
  };
  return from_space({coordinate(axes[0]), coordinate(axes[1]), coordinate(axes[2])}, space_);
}

std::optional<Millidegrees> PlayLog::angle(std::size_t row, LogRole role) {
  if (text(row, role).empty()) return std::nullopt;
  Millidegrees written;
  if (columns_[index(role)].unit.of == LogUnit::Of::radians) {
    constexpr std::int64_t degrees_per_radian = 57'295'779'513'082'321;  // x 10^15
    const std::int64_t nanoradians = number(row, role, {"an angle", {{{"rad", 9}}}, "1.57"},
                                            {-million * billion, million * billion});
    written.count = static_cast<std::int64_t>(divide_nearest<Int128>(
        Int128{nanoradians} * degrees_per_radian, Int128{billion} * billion * thousand));
  } else {
    written.count = number(row, role, measure_of(written), any_heading);
    const std::int64_t size = std::abs(written.count);
    passes_two_pi_ = passes_two_pi_ || size > 6284;
    // Less than a tenth is a float's noise round 0.
    has_split_degree_ = has_split_degree_ || (size > 100 && size % thousand != 0);
  }
  if (role == LogRole::yaw) return facing_from_yaw(written, space_);
  return role == LogRole::pitch ? convert_pitch(written, space_) : convert_turn(written, space_);
}

std::optional<Billionths> PlayLog::factor(std::size_t row, LogRole role, const Limits& limits) {
  if (text(row, role).empty()) return std::nullopt;
  return Billionths{number(row, role, measure_of(Billionths{}), limits)};
}

bool PlayLog::flag(std::size_t row, LogRole role) const {
  const std::string key = column_key(text(row, role));
  if (key == "1" || key == "true") return true;
  if (!key.empty() && key != "0" && key != "false")
    fail(row, role, fmt::format("expected true, false, 1 or 0, found '{:.60}'", text(row, role)));
  return false;
}

void PlayLog::fail(std::size_t row, const std::string& cause) const {
  throw InputError({table_->file, table_->line(row)}, cause);
}

void PlayLog::fail(std::size_t row, LogRole role, const std::string& cause) const {
  fail(row, fmt::format("{}: {}", column_name(role), cause));
}

void PlayLog::fail_for_lack_of(LogRole role) const {
  constexpr std::size_t most_listed = 20;
  const std::span names(table_->columns.data(), std::min(table_->columns.size(), most_listed));
  const bool hints_at_space = (role == LogRole::y || role == LogRole::z) && has(LogRole::x);
  field_.fail(fmt::format(
      "{0} has no column {1} among [{2}]; name it with columns: {{{1}: NAME}}{3}", table_->file,
      word(role), join_words(names), hints_at_space ? ", or state the log's 'space'" : ""));
}

}  // namespace sightline::inline logs
