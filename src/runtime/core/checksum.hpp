#pragma once

#include <cstdint>
#include <string_view>

namespace sightline::inline core {

// 64-bit FNV-1a, written here to spare games a library for four lines. Any one changed byte
// changes it.
constexpr std::uint64_t checksum(std::string_view bytes) {
  std::uint64_t sum = 0xcbf29ce484222325;
  for (const char byte : bytes) sum = (sum ^ static_cast<std::uint8_t>(byte)) * 0x100000001b3;
  return sum;
}

}  // namespace sightline::inline core
