// libFuzzer's entry point for the parser that SIGHTLINE_PARSER names. tools/fuzz runs it.
// A parser may accept its input or throw an InputError. Anything else is a find.
#include <fmt/format.h>
#include <sanitizer/allocator_interface.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "fuzz/parsers.hpp"

namespace {

constexpr std::int64_t memory_for_any_input = 32 << 20;
constexpr std::int64_t memory_for_each_byte = 1 << 10;

std::atomic<std::int64_t> memory_held = 0;
std::atomic<std::int64_t> most_memory_held = 0;

void on_allocation(const volatile void* /*block*/, std::size_t size) {
  most_memory_held = std::max(most_memory_held.load(), memory_held += std::int64_t(size));
}

void on_release(const volatile void* block) {
  memory_held -= std::int64_t(__sanitizer_get_allocated_size(block));
}

sightline::fuzz::Parser chosen_parser() {
  __sanitizer_install_malloc_and_free_hooks(on_allocation, on_release);
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment.
  const char* name = std::getenv("SIGHTLINE_PARSER");
  return sightline::fuzz::parsers().at(name == nullptr ? "" : name);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const sightline::fuzz::Parser parse = chosen_parser();
  most_memory_held = memory_held = 0;
  try {
    parse({data, size});
  } catch (const sightline::InputError& error) {
    if (*error.what() == '\0') throw;
  }
  if (most_memory_held > memory_for_any_input + memory_for_each_byte * std::int64_t(size)) {
    fmt::print(stderr, "{} bytes of input took {} of memory\n", size, most_memory_held.load());
    std::abort();
  }
  return 0;
}
