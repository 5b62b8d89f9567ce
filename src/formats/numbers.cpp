#include "formats/numbers.hpp"

#include <fmt/core.h>

#include <optional>

#include "core/decimal.hpp"
#include "core/error.hpp"

namespace sightline {
namespace {

std::optional<Decimal> read_with_unit(std::string_view text, const Measure& measure) {
  const std::optional<Decimal> bare = read_decimal(text, measure.suffixes[0].decimals);
  if (!bare || bare->length == text.size()) return bare;
  std::string_view unit = text.substr(bare->length);
  while (unit.starts_with(' ')) unit.remove_prefix(1);
  for (const Measure::Suffix& suffix : measure.suffixes) {
    if (!unit.empty() && unit == suffix.text) return read_decimal(text, suffix.decimals);
  }
  return std::nullopt;
}

std::string range_text(const Measure& measure, const Limits& limits) {
  const std::string most = number_text(limits.max, measure);
  if (limits.min == 1 && measure.suffixes[0].decimals > 0) return "above 0 and at most " + most;
  return fmt::format("from {} to {}", number_text(limits.min, measure), most);
}

}  // namespace

std::int64_t parse_number(std::string_view text, const Measure& measure, const Limits& limits) {
  if (!limits.word.empty() && text == limits.word) return never.count;
  const auto or_word = [&] {
    return limits.word.empty() ? "" : fmt::format(", or {}", limits.word);
  };
  const std::optional<Decimal> number = read_with_unit(text, measure);
  if (!number || (!number->exact && !measure.rounds)) {
    throw InputError(fmt::format("'{:.60}' is not {}; write it like {}{}", text, measure.name,
                                 measure.example, or_word()));
  }
  if (number->scaled < limits.min || number->scaled > limits.max) {
    throw InputError(fmt::format("{:.60} is out of range; it must be {}{}", text,
                                 range_text(measure, limits), or_word()));
  }
  return number->scaled;
}

std::string number_text(std::int64_t count, const Measure& measure, const Limits& limits) {
  if (count == never.count && !limits.word.empty()) return std::string(limits.word);
  return decimal_text(count, measure.suffixes[0].decimals).append(measure.suffixes[0].text);
}

}  // namespace sightline
