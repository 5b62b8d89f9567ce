// A log's cells as values in our space.
#include <fmt/format.h>

#include <algorithm>

#include "harness/logs/log_rotation.hpp"
#include "harness/logs/play_log.hpp"
#include "runtime/core/text.hpp"

namespace sightline::inline logs {
namespace {

// "1,234" might be either; "0,234" and "1,5" cannot group thousands.
bool might_group_thousands(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::size_t mark = text.find_first_of(".,");
  return mark >= 1 && mark <= 3 && text.size() == mark + 4 && text[0] != '0';
}

}  // namespace

std::string PlayLog::digits(std::size_t row, std::size_t column) {
  std::string written(table_->cell(row, column));
  constexpr std::string_view typeset_minus = "\xE2\x88\x92";
  if (written.starts_with(typeset_minus)) written.replace(0, typeset_minus.size(), "-");
  const std::size_t mark = written.find_first_of(".,");
  if (mark == std::string::npos) {
    has_whole_number_ = true;
    return written;
  }
  if (mark != written.find_last_of(".,")) {
    if (written.find(':') != std::string::npos) return written;  // A date, refused as such.
    fail_in_column(
        row, column,
        fmt::format("'{:.60}' is not a plain number; save it without thousands separators",
                    written));
  }
  const bool is_comma = written[mark] == ',';
  if (const auto other = is_comma ? row_with_point_ : row_with_comma_) {
    fail_in_column(
        row, column,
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

std::int64_t PlayLog::number(std::size_t row, std::size_t column, const Measure& measure,
                             const Limits& limits) {
  const std::string written = digits(row, column);
  try {
    return parse_number(written, measure, limits);
  } catch (const InputError& error) {
    fail_in_column(row, column, error.cause());
  }
}

std::optional<Micrometres> PlayLog::length(std::size_t row, LogRole role, const Limits& limits) {
  if (text(row, role).empty()) return std::nullopt;
  const Column& column = columns_[index(role)];
  const Measure::Suffix unit{column.unit.name, column.unit.decimals,
                             column.unit.name == "px" ? space_.units_per_metre : 1};
  return Micrometres{number(row, *column.at, {"a length", {{unit}}, "1.5"}, limits)};
}

std::optional<Point> PlayLog::position(std::size_t row) {
  constexpr std::array axes{LogRole::x, LogRole::y, LogRole::z};
  if (std::all_of(axes.begin(), axes.end(), [&](LogRole axis) { return text(row, axis).empty(); }))
    return std::nullopt;
  const auto coordinate = [&](LogRole axis) -> std::int64_t {
    if (!has(axis)) return 0;
    if (text(row, axis).empty())
      fail(row, axis, "this is empty, but the row has other coordinates");
    return length(row, axis, any_coordinate)->count;
  };
  return from_space({coordinate(axes[0]), coordinate(axes[1]), coordinate(axes[2])}, space_);
}

std::optional<Point> PlayLog::direction(std::size_t row) {
  std::array<std::int64_t, 4> parts{};
  std::optional<std::size_t> filled;
  std::optional<std::size_t> empty;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const std::optional<std::size_t> column = rotation_->parts[part];
    if (!column) continue;
    (table_->cell(row, *column).empty() ? empty : filled) = column;
    if (filled != column) continue;
    parts[part] = number(row, *column, {"a plain number", {{{"", rotation_part_decimals}}}, "0.7"},
                         {-million * rotation_part_one, million * rotation_part_one});
  }
  if (!filled) return std::nullopt;
  if (empty) fail_in_column(row, *empty, "this is empty, but the row has the rest of the rotation");
  if (rotation_->kind == LogVector::Kind::direction)
    return from_space({parts[0], parts[1], parts[2]}, space_);
  if (const auto turned = quaternion_direction(parts, space_)) return turned;
  fail_in_column(row, *filled, "this quaternion does not have length 1");
}

std::optional<Millidegrees> PlayLog::angle(std::size_t row, LogRole role) {
  if (rotation_ && (role == LogRole::yaw || (role == LogRole::pitch && pitch_is_derived_))) {
    const std::optional<Point> ahead = direction(row);
    if (!ahead) return std::nullopt;
    return role == LogRole::yaw ? direction_facing(*ahead) : direction_pitch(*ahead);
  }
  if (text(row, role).empty()) return std::nullopt;
  Millidegrees written;
  if (columns_[index(role)].unit.of == LogUnit::Of::radians) {
    constexpr std::int64_t degrees_per_radian = 57'295'779'513'082'321;  // x 10^15
    const std::int64_t nanoradians =
        number(row, *columns_[index(role)].at, {"an angle", {{{"rad", 9}}}, "1.57"},
               {-million * billion, million * billion});
    written.count = static_cast<std::int64_t>(divide_nearest<Int128>(
        Int128{nanoradians} * degrees_per_radian, Int128{billion} * billion * thousand));
  } else {
    written.count = number(row, *columns_[index(role)].at, measure_of(written), any_heading);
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
  return Billionths{number(row, *columns_[index(role)].at, measure_of(Billionths{}), limits)};
}

bool PlayLog::flag(std::size_t row, LogRole role) const {
  std::string_view written = text(row, role);
  // A table of numbers with empty cells is often saved as floats.
  const std::size_t mark = written.find_first_of(".,");
  if (mark == 1 && written.find_first_not_of('0', 2) == std::string_view::npos)
    written = written.substr(0, 1);
  const std::string key = lower_case(std::string(written));
  if (key == "1" || key == "true") return true;
  if (!key.empty() && key != "0" && key != "false" && key != "-")
    fail(row, role, fmt::format("expected true, false, 1 or 0, found '{:.60}'", text(row, role)));
  return false;
}

}  // namespace sightline::inline logs
