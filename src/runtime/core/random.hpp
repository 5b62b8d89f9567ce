// Seeded random numbers, written here because the standard distributions differ between libraries.
#pragma once

#include <cstdint>

namespace sightline::inline core {

// The SplitMix64 generator.
class Random {
 public:
  explicit constexpr Random(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t next() {
    state_ += 0x9e3779b97f4a7c15;
    std::uint64_t mixed = (state_ ^ state_ >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed ^ mixed >> 31;
  }

  // Both ends are included.
  constexpr std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(next() % static_cast<std::uint64_t>(high - low + 1));
  }

  constexpr bool one_in(std::int64_t tries) { return between(1, tries) == 1; }

 private:
  std::uint64_t state_;
};

}  // namespace sightline::inline core
