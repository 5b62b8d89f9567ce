// A signed 128-bit integer for compilers that have none. Boost.Multiprecision would serve, but
// every game that embeds the runtime would then need Boost.
#pragma once

#include <compare>
#include <concepts>
#include <cstdint>

namespace sightline::inline core {

class TwoLimbInt {
 public:
  constexpr TwoLimbInt() = default;
  template <std::integral Integer>
  constexpr TwoLimbInt(Integer value) : low_(static_cast<std::uint64_t>(value)) {
    if constexpr (std::signed_integral<Integer>) high_ = value < 0 ? ~std::uint64_t{0} : 0;
  }

  template <std::integral Integer>
  explicit constexpr operator Integer() const {
    return static_cast<Integer>(low_);
  }
  explicit constexpr operator double() const {
    const TwoLimbInt size = magnitude();
    const double value = static_cast<double>(size.high_) * 0x1p64 + static_cast<double>(size.low_);
    return negative() ? -value : value;
  }

  friend constexpr bool operator==(TwoLimbInt, TwoLimbInt) = default;
  friend constexpr std::strong_ordering operator<=>(TwoLimbInt a, TwoLimbInt b) {
    if (a.high_ == b.high_) return a.low_ <=> b.low_;
    return static_cast<std::int64_t>(a.high_) <=> static_cast<std::int64_t>(b.high_);
  }

  friend constexpr TwoLimbInt operator+(TwoLimbInt a, TwoLimbInt b) {
    const std::uint64_t low = a.low_ + b.low_;
    return from_limbs(a.high_ + b.high_ + (low < a.low_ ? 1 : 0), low);
  }
  constexpr TwoLimbInt operator-() const { return from_limbs(~high_, ~low_) + 1; }
  friend constexpr TwoLimbInt operator-(TwoLimbInt a, TwoLimbInt b) { return a + -b; }
  constexpr TwoLimbInt& operator+=(TwoLimbInt other) { return *this = *this + other; }
  constexpr TwoLimbInt& operator-=(TwoLimbInt other) { return *this = *this - other; }

  friend constexpr TwoLimbInt operator*(TwoLimbInt a, TwoLimbInt b) {
    constexpr std::uint64_t half = 0xffffffff;
    const TwoLimbInt middle =
        TwoLimbInt{(a.low_ >> 32) * (b.low_ & half)} + (a.low_ & half) * (b.low_ >> 32);
    const std::uint64_t high =
        (a.low_ >> 32) * (b.low_ >> 32) + a.high_ * b.low_ + a.low_ * b.high_;
    return from_limbs(high, (a.low_ & half) * (b.low_ & half)) + (middle << 32);
  }

  // Truncates towards zero, as the built-in types do.
  friend constexpr TwoLimbInt operator/(TwoLimbInt a, TwoLimbInt b) {
    const TwoLimbInt divisor = b.magnitude();
    TwoLimbInt rest = a.magnitude();
    TwoLimbInt quotient;
    if (rest.high_ == 0 && divisor.high_ == 0) {
      quotient = rest.low_ / divisor.low_;
    } else {
      for (int bit = 126; bit >= 0; --bit) {
        if ((rest >> bit) < divisor) continue;
        rest -= divisor << bit;
        quotient += TwoLimbInt{1} << bit;
      }
    }
    return a.negative() == b.negative() ? quotient : -quotient;
  }
  friend constexpr TwoLimbInt operator%(TwoLimbInt a, TwoLimbInt b) { return a - a / b * b; }

  friend constexpr TwoLimbInt operator<<(TwoLimbInt a, int bits) {
    if (bits == 0) return a;
    if (bits >= 64) return from_limbs(a.low_ << (bits - 64), 0);
    return from_limbs(a.high_ << bits | a.low_ >> (64 - bits), a.low_ << bits);
  }
  friend constexpr TwoLimbInt operator>>(TwoLimbInt a, int bits) {
    const auto high = static_cast<std::int64_t>(a.high_);
    if (bits == 0) return a;
    if (bits >= 64) return high >> (bits - 64);
    return from_limbs(static_cast<std::uint64_t>(high >> bits),
                      a.low_ >> bits | a.high_ << (64 - bits));
  }

 private:
  static constexpr TwoLimbInt from_limbs(std::uint64_t high, std::uint64_t low) {
    TwoLimbInt result;
    result.high_ = high;
    result.low_ = low;
    return result;
  }
  constexpr bool negative() const { return high_ >> 63 != 0; }
  constexpr TwoLimbInt magnitude() const { return negative() ? -*this : *this; }

  std::uint64_t high_ = 0;
  std::uint64_t low_ = 0;
};

}  // namespace sightline::inline core
