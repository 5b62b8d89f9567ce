// Which of Highway's targets are compiled. Include this before any of Highway's headers.
#pragma once

// GCC for Windows does not align the stack for 32-byte vectors.
#if defined(_WIN32) && defined(__GNUC__) && !defined(__clang__)
#define SIGHTLINE_WIDEST_X86 HWY_SSE4
#else
#define SIGHTLINE_WIDEST_X86 HWY_AVX2
#endif

// A node has eight children, so nothing wider pays, and vectors of unknown size cannot be members.
// Better targets have lower bits.
#define HWY_DISABLED_TARGETS                                                                  \
  ((SIGHTLINE_WIDEST_X86 - 1) | HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | \
   HWY_RVV)
