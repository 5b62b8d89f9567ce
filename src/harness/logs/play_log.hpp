// The log that a scenario names, with its columns found and its cells as values in our space.
#pragma once

#include <filesystem>
#include <map>

#include "harness/logs/log_clock.hpp"
#include "harness/logs/log_columns.hpp"
#include "harness/logs/log_file.hpp"
#include "harness/logs/log_vectors.hpp"
#include "loader/yaml/field.hpp"

namespace sightline::inline logs {

// What the logs of one scenario share.
struct LogTables {
  using Key = std::pair<std::filesystem::path, std::string>;  // The file and its column of times.

  std::map<Key, LogTable> by_file;    // So that many actors from one log read it once.
  std::optional<Int128> first_stamp;  // The start of logs of dates or ticks that state none.
  CutEnd cut_end = CutEnd::refused;
};

// Those that an actor gives itself, beside its log.
struct StatedAngles {
  bool facing = false;
  bool pitch = false;
};

class PlayLog {
 public:
  // The field is a path, or a map with `log`; `own_keys` are those that the caller reads from it.
  // Where the log has a column of actors, only the rows of `actor`, if given, are kept.
  PlayLog(const Field& field, LogTables& tables, std::span<const LogRole> roles,
          std::initializer_list<std::string_view> own_keys, std::string_view actor = {},
          StatedAngles stated = {});

  // Those that pass `where` and hold anything of the roles.
  const std::vector<std::size_t>& rows() const { return rows_; }
  bool has(LogRole role) const { return columns_[index(role)].at.has_value(); }
  bool has_height() const { return has(is_z_up(space_) ? LogRole::z : LogRole::y); }

  int line(std::size_t row) const { return table_->line(row); }
  // Of the rows whose times have been read.
  bool is_time_unit_guessed() const {
    return has_bare_time_ && !columns_[index(LogRole::t)].has_stated_unit;
  }

  // From `start` on, so it may be negative.
  Nanoseconds time(std::size_t row);
  // These are empty or absent where the row has nothing.
  std::string_view text(std::size_t row, LogRole role) const;
  std::optional<Point> position(std::size_t row);
  std::optional<Micrometres> length(std::size_t row, LogRole role, const Limits& limits);
  std::optional<Millidegrees> angle(std::size_t row, LogRole role);
  std::optional<Billionths> factor(std::size_t row, LogRole role, const Limits& limits);
  bool flag(std::size_t row, LogRole role) const;

  // Call it after the last cell. Refuses a log whose decimal marks or units are in doubt, or whose
  // rows all lie outside the run.
  void finish(Nanoseconds duration) const;

  [[noreturn]] void fail(std::size_t row, const std::string& cause) const;
  [[noreturn]] void fail(std::size_t row, LogRole role, const std::string& cause) const;
  [[noreturn]] void fail_for_lack_of(LogRole role) const;

 private:
  struct Column {
    std::optional<std::size_t> at;
    LogUnit unit;
    bool has_stated_unit = false;
  };

  static std::size_t index(LogRole role) { return static_cast<std::size_t>(role); }
  const std::string& column_name(LogRole role) const {
    return table_->columns[*columns_[index(role)].at];
  }
  std::optional<Field> option(std::string_view key) const;
  std::optional<Field> stated_column(LogRole role) const;
  void choose_rows(std::span<const LogRole> roles, std::string_view actor);
  [[noreturn]] void fail_in_column(std::size_t row, std::size_t column,
                                   const std::string& cause) const;

  // play_log_columns.cpp
  std::size_t column_named(const Field& place, std::string_view name) const;
  void find_column(LogRole role);
  [[noreturn]] void fail_for_two_columns(LogRole role, std::size_t one, std::size_t other) const;
  void take_column(LogRole role, std::optional<std::size_t> column);
  const LogVector* vector_with(LogRole role) const;
  const LogVector* position_vector() const;
  const LogVector* rotation_vector() const;
  void find_position();
  void find_rotation(StatedAngles stated);
  void take_whole_rotation(const LogVector& vector);
  std::size_t vertical_part() const { return is_z_up(space_) ? 2 : 1; }
  std::optional<std::size_t> pitch_part(const LogVector& angles) const;
  void find_unit(LogRole role);

  // play_log_times.cpp
  void find_engine_clock();
  void find_clock();
  void find_start(std::optional<Int128>& first_stamp);
  LogTime stamp(std::size_t row);

  // play_log_cells.cpp
  std::string digits(std::size_t row, std::size_t column);
  std::int64_t number(std::size_t row, std::size_t column, const Measure& measure,
                      const Limits& limits);
  std::optional<Point> direction(std::size_t row);

  // import_checks.cpp
  bool is_unread_number(std::size_t column) const;
  void refuse_shifted_cells() const;
  void refuse_unread_position() const;
  void refuse_unread_rotation(StatedAngles stated) const;
  void refuse_stray_rows(std::string_view actor) const;
  void refuse_mixed_actors(std::string_view actor) const;

  Field field_;
  Space space_;
  const LogTable* table_ = nullptr;
  std::array<Column, all_words<LogRole>.size()> columns_;
  std::vector<LogVector> vectors_;
  std::optional<LogVector> rotation_;  // A quaternion or a direction, in place of the yaw.
  bool pitch_is_derived_ = false;      // From `rotation_` too.
  bool is_path_ = false;
  std::vector<std::size_t> rows_;
  LogClock clock_;
  bool counts_ticks_ = false;
  Int128 start_ = 0;
  Nanoseconds earliest_ = never;
  Nanoseconds latest_ = -never;
  std::optional<std::size_t> row_with_point_;
  std::optional<std::size_t> row_with_comma_;
  bool comma_is_decimal_ = false;
  bool point_is_decimal_ = false;
  bool has_whole_number_ = false;
  bool has_bare_time_ = false;
  bool has_split_second_ = false;
  bool has_split_degree_ = false;
  bool passes_two_pi_ = false;
};

}  // namespace sightline::inline logs
