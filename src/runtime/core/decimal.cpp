#include "runtime/core/decimal.hpp"

#include <algorithm>

namespace sightline::inline core {
namespace {

constexpr std::int64_t most_units = 1'000'000'000'000'000'000;

std::string_view take_digits(std::string_view& text) {
  std::size_t count = 0;
  while (count < text.size() && text[count] >= '0' && text[count] <= '9') ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

bool take(std::string_view& text, char wanted) {
  if (text.empty() || text.front() != wanted) return false;
  text.remove_prefix(1);
  return true;
}

bool take_minus(std::string_view& text) {
  return !take(text, '+') && take(text, '-');
}

std::int64_t append_digit(std::int64_t value, int digit) {
  return value >= most_units / 10 ? most_units : value * 10 + digit;
}

std::int64_t take_exponent(std::string_view& text) {
  std::string_view rest = text;
  if (!take(rest, 'e') && !take(rest, 'E')) return 0;
  const bool negative = take_minus(rest);
  const std::string_view digits = take_digits(rest);
  if (digits.empty()) return 0;
  text = rest;
  std::int64_t exponent = 0;
  for (const char digit : digits) exponent = append_digit(exponent, digit - '0');
  return negative ? -exponent : exponent;
}

std::string fixed_text(std::int64_t scaled, int decimals) {
  std::string text = std::to_string(scaled);
  const std::size_t start = scaled < 0 ? 1 : 0;
  const std::size_t least = start + decimals + 1;
  if (text.size() < least) text.insert(start, least - text.size(), '0');
  text.insert(text.size() - decimals, 1, '.');
  return text;
}

}  // namespace

std::optional<Decimal> read_decimal(std::string_view text, int decimals) {
  std::string_view rest = text;
  const bool negative = take_minus(rest);
  const std::string_view whole = take_digits(rest);
  const std::string_view fraction = take(rest, '.') ? take_digits(rest) : std::string_view{};
  if (whole.empty() && fraction.empty()) return std::nullopt;

  std::int64_t to_keep = static_cast<std::int64_t>(whole.size()) + decimals + take_exponent(rest);
  std::int64_t size = 0;
  int first_dropped = 0;
  bool more_dropped = false;
  for (const std::string_view part : {whole, fraction}) {
    for (const char digit : part) {
      if (to_keep > 0) {
        size = append_digit(size, digit - '0');
      } else if (to_keep == 0) {
        first_dropped = digit - '0';
      } else if (digit != '0') {
        more_dropped = true;
      }
      --to_keep;
    }
  }
  for (to_keep = std::min<std::int64_t>(to_keep, 19); to_keep > 0; --to_keep) {
    size = append_digit(size, 0);
  }
  // A tie goes towards +infinity, which for a negative number is towards zero.
  if (first_dropped > 5 || (first_dropped == 5 && (more_dropped || !negative))) ++size;
  return Decimal{negative ? -size : size, first_dropped == 0 && !more_dropped,
                 text.size() - rest.size()};
}

std::string decimal_text(std::int64_t scaled, int decimals) {
  std::string text = fixed_text(scaled, decimals);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

std::string thousandths_text(std::int64_t thousandths) {
  return fixed_text(thousandths, 3);
}

}  // namespace sightline::inline core
