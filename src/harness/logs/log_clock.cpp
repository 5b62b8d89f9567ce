#include "harness/logs/log_clock.hpp"

#include <chrono>

#include "harness/logs/log_columns.hpp"
#include "runtime/core/decimal.hpp"
#include "runtime/core/units.hpp"

namespace sightline::inline logs {
namespace {

// In nanoseconds, to the microsecond past 30 years, so that times since 1970 fit.
std::optional<Int128> read_count(std::string_view text, int decimals) {
  constexpr std::int64_t largest = billion * billion;
  for (const int dropped : {0, 3}) {
    const std::optional<Decimal> number = read_decimal(text, decimals - dropped);
    if (!number || number->length != text.size()) break;
    if (number->scaled < largest && number->scaled > -largest)
      return Int128{number->scaled} * (dropped == 0 ? 1 : thousand);
  }
  return std::nullopt;
}

// Whether the text is the shape, with any digit for each 0.
bool has_shape(std::string_view text, std::string_view shape) {
  if (text.size() != shape.size()) return false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (shape[at] == '0' ? text[at] < '0' || text[at] > '9' : text[at] != shape[at]) return false;
  }
  return true;
}

std::int64_t digits_at(std::string_view text, std::size_t at, std::size_t count = 2) {
  std::int64_t value = 0;
  for (const char digit : text.substr(at, count)) value = value * 10 + (digit - '0');
  return value;
}

// "12:30" may be hours or minutes, so two parts need the decimals that mark seconds.
std::optional<Int128> read_time_of_day(std::string_view text) {
  const std::string padded = (text.find(':') == 1 ? "0" : "") + std::string(text);
  const std::size_t point = padded.find('.');
  const std::string whole = padded.substr(0, point);
  const bool has_hours = has_shape(whole, "00:00:00");
  if (!has_hours && (point == std::string::npos || !has_shape(whole, "00:00"))) return std::nullopt;
  const std::size_t last = whole.size() - 2;
  if (digits_at(whole, 3) > 59 || digits_at(whole, last) > 59 ||
      padded.find_first_not_of("0123456789", whole.size() + 1) != std::string::npos) {
    return std::nullopt;
  }
  const std::optional<Int128> within_minute = read_count(padded.substr(last), 9);
  if (!within_minute) return std::nullopt;
  const std::int64_t whole_minutes =
      has_hours ? digits_at(whole, 0) * 60 + digits_at(whole, 3) : digits_at(whole, 0);
  return *within_minute + Int128{whole_minutes} * 60 * billion;
}

// RFC 3339. One with no offset is taken for UTC.
std::optional<Int128> read_date_and_time(std::string_view text) {
  namespace chrono = std::chrono;
  const chrono::year_month_day date{chrono::year(static_cast<int>(digits_at(text, 0, 4))),
                                    chrono::month(static_cast<unsigned>(digits_at(text, 5))),
                                    chrono::day(static_cast<unsigned>(digits_at(text, 8)))};
  text.remove_prefix(11);
  const std::string_view clock = text.substr(0, text.find_first_of("Z+-"));
  const std::string_view zone = text.substr(clock.size());
  std::int64_t utc_minutes = std::int64_t{chrono::sys_days(date).time_since_epoch().count()} * 1440;
  if (has_shape(zone, "+00:00") || has_shape(zone, "-00:00")) {
    utc_minutes -= (zone[0] == '+' ? 1 : -1) * (digits_at(zone, 1) * 60 + digits_at(zone, 4));
  } else if (!zone.empty() && zone != "Z") {
    return std::nullopt;
  }
  const std::optional<Int128> time = read_time_of_day(clock);
  if (!date.ok() || !time || clock.find(':') == clock.rfind(':')) return std::nullopt;
  return *time + Int128{utc_minutes} * 60 * billion;
}

}  // namespace

std::optional<LogTime> read_log_time(std::string_view text, int decimals) {
  const std::size_t end = text.find_last_not_of("msun ") + 1;
  const bool is_clock = text.find(':') != std::string_view::npos;
  const std::string_view day = text.substr(0, 11);
  std::optional<Int128> time;
  if (is_clock) {
    time = has_shape(day, "0000-00-00T") || has_shape(day, "0000-00-00 ") ? read_date_and_time(text)
                                                                          : read_time_of_day(text);
  } else if (end == text.size()) {
    time = read_count(text, decimals);
  } else if (const auto unit = find_log_unit(column_key(text.substr(end)), LogRole::t)) {
    time = read_count(text.substr(0, end), unit->decimals);
  }
  if (!time) return std::nullopt;
  return LogTime{*time, !is_clock && end == text.size()};
}

}  // namespace sightline::inline logs
