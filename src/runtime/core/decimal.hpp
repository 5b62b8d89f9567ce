// Exact decimal text, written here because floats and the locale must not touch a number.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace sightline::inline core {

struct Decimal {
  std::int64_t scaled = 0;  // The value x 10^decimals, to the nearest; held at +-10^18.
  bool exact = true;        // No digit was rounded off.
  std::size_t length = 0;   // How much of the text the number took.
};

// Reads the number that starts `text`: a sign, digits, a point and an exponent, as in -1.5e3.
std::optional<Decimal> read_decimal(std::string_view text, int decimals);

// scaled / 10^decimals with no needless zeros: "1.5", "-2".
std::string decimal_text(std::int64_t scaled, int decimals);

// thousandths / 1000 with three decimals: "1.500".
std::string thousandths_text(std::int64_t thousandths);

}  // namespace sightline::inline core
