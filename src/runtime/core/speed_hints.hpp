// Hints that change nothing but speed, for the compilers that take them.
#pragma once

#include <cstddef>
#include <span>

// Inlines all that a function calls.
#ifdef __GNUC__
#define SIGHTLINE_FLATTEN [[gnu::flatten]]
#else
#define SIGHTLINE_FLATTEN
#endif

namespace sightline::inline core {

// Asks for memory that will soon be read.
template <class Item>
void prefetch([[maybe_unused]] std::span<const Item> items) {
#ifdef __GNUC__
  constexpr std::size_t cache_line = 64;
  const auto bytes = std::as_bytes(items);
  for (std::size_t at = 0; at < bytes.size(); at += cache_line)
    __builtin_prefetch(&bytes[at], 0, 2);
#endif
}

}  // namespace sightline::inline core
