#include "harness/logs/log_clock.hpp"

#include <date/date.h>

#include <sstream>

#include "harness/logs/log_columns.hpp"
#include "runtime/core/decimal.hpp"
#include "runtime/core/units.hpp"

namespace sightline::inline logs {
namespace {

// The number x 10^decimals. Past 10^18 its last digits are dropped, so that times since 1970 fit.
std::optional<Int128> read_count(std::string_view text, int decimals) {
  constexpr std::int64_t largest = billion * billion;
  for (const auto& [dropped, scale] :
       {std::pair(0, std::int64_t{1}), {3, thousand}, {9, billion}}) {
    const std::optional<Decimal> number = read_decimal(text, decimals - dropped);
    if (!number || number->length != text.size()) break;
    if (number->scaled < largest && number->scaled > -largest)
      return Int128{number->scaled} * scale;
  }
  return std::nullopt;
}

constexpr std::string_view decimal_digits = "0123456789";

// Removes ".25" from the text, which the date library would read through a float.
std::optional<Int128> take_split_second(std::string& text, std::size_t point) {
  if (point >= text.size() || (text[point] != '.' && text[point] != ':')) return Int128{0};
  const std::size_t end = std::min(text.find_first_not_of(decimal_digits, point + 1), text.size());
  const std::string digits = text.substr(point + 1, end - point - 1);
  text.erase(point, end - point);
  return digits.empty() ? std::nullopt : read_count("0." + digits, 9);
}

// In nanoseconds since 1970. The seconds stand between the two formats.
std::optional<Int128> parse_stamp(const std::string& text, const std::string& before,
                                  const char* after = "") {
  std::istringstream start(text);
  date::sys_seconds time;
  // Where it finds no seconds, the library converts a number that it never set.
  if (!date::from_stream(start, before.c_str(), time) || start.peek() < '0' || start.peek() > '9')
    return std::nullopt;
  std::istringstream stream(text);
  const std::string format = before + "%S" + after;
  if (!date::from_stream(stream, format.c_str(), time) || stream.peek() != EOF) return std::nullopt;
  return Int128{time.time_since_epoch().count()} * billion;
}

// "12:30" may be hours or minutes, so two parts need the decimals that mark seconds.
std::optional<Int128> read_time_of_day(std::string text) {
  const std::size_t point = text.find('.');
  const std::optional<Int128> split = take_split_second(text, point);
  if (point != std::string::npos && text.find(':') == text.rfind(':')) text.insert(0, "0:");
  // Hours of play may pass 24.
  const std::size_t colon = std::min(text.find_first_not_of(decimal_digits), text.size());
  const std::optional<Int128> hours = read_count(text.substr(0, colon), 9);
  const std::optional<Int128> within_hour =
      parse_stamp("1970-01-01 0" + text.substr(colon), "%F %H:%M:");
  if (!split || colon > 2 || !hours || !within_hour) return std::nullopt;
  return *hours * 3600 + *within_hour + *split;
}

std::optional<Int128> read_date_and_time(std::string text) {
  const std::optional<Int128> split = take_split_second(text, sizeof "2025-03-01T14:00:02" - 1);
  for (const std::string form : {"%FT%H:%M:", "%F %H:%M:", "%Y.%m.%d-%H.%M.", "%Y/%m/%d %H:%M:"}) {
    for (const char* zone : {"Z", "", "%Ez", "%z"}) {
      if (const auto time = parse_stamp(text, form, zone); time && split) return *time + *split;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<LogClock> read_tick_clock(std::string_view text) {
  const std::optional<Decimal> number = read_decimal(text, 9);
  if (!number) return std::nullopt;
  const std::string unit = column_key(text.substr(number->length));
  if (unit == "hz" || unit == "fps") {
    if (number->scaled < billion || number->scaled > million * billion) return std::nullopt;
    return LogClock{9, billion, number->scaled};
  }
  const std::optional<LogUnit> known = find_log_unit(unit, LogRole::t);
  const std::int64_t length = known ? read_decimal(text, known->decimals)->scaled : 0;
  if (length < 1 || length > 100 * billion) return std::nullopt;
  return LogClock{9, length, billion};
}

std::optional<std::string_view> unit_since_1970(std::string_view number) {
  for (const std::string_view unit : {"s", "ms", "us", "ns"}) {
    const auto seconds = read_decimal(number, find_log_unit(unit, LogRole::t)->decimals - 9);
    if (seconds && seconds->scaled >= billion && seconds->scaled < 4 * billion) return unit;
  }
  return std::nullopt;
}

bool is_dated(std::string_view text) {
  return text.size() > 10 && text.find_first_not_of(decimal_digits) == 4 && text[4] == text[7];
}

std::optional<LogTime> read_log_time(std::string_view text, const LogClock& clock) {
  const std::size_t end = text.find_last_not_of("msun ") + 1;
  std::optional<Int128> time;
  if (is_dated(text)) {
    time = read_date_and_time(std::string(text));
  } else if (text.find(':') != std::string_view::npos) {
    time = read_time_of_day(std::string(text));
  } else if (end == text.size()) {
    time = read_count(text, clock.decimals);
    if (time) return LogTime{divide_nearest<Int128>(*time * clock.length, clock.per), true};
  } else if (const auto unit = find_log_unit(column_key(text.substr(end)), LogRole::t)) {
    time = read_count(text.substr(0, end), unit->decimals);
  }
  if (!time) return std::nullopt;
  return LogTime{*time};
}

}  // namespace sightline::inline logs
