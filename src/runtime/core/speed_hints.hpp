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

// These two ask for memory that will soon be read. The address may be null.
inline void prefetch_start([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
  // Or GCC drops every call of a function that only prefetches.
  __asm__ volatile("");
#endif
}

template <class Item>
void prefetch(std::span<const Item> items) {
  constexpr std::size_t cache_line = 64;
  const auto bytes = std::as_bytes(items);
  for (std::size_t at = 0; at < bytes.size(); at += cache_line) prefetch_start(&bytes[at]);
  if (!bytes.empty()) prefetch_start(&bytes.back());
}

}  // namespace sightline::inline core
