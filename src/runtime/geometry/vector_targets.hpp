// Which of Highway's targets are compiled. Include this before any of Highway's headers.
#pragma once

// GCC for Windows does not align the stack for 32-byte vectors.
#if defined(_WIN32) && defined(__GNUC__) && !defined(__clang__)
#define SIGHTLINE_WIDEST_X86 HWY_SSE4
#else
#define SIGHTLINE_WIDEST_X86 HWY_AVX3
#endif

// AVX-512 pays through its extra registers, and its later revisions add nothing that is used here.
// Vectors of unknown size (SVE, RVV) cannot be members of a struct.
// Better targets have lower bits.
#define HWY_DISABLED_TARGETS                                                                  \
  ((SIGHTLINE_WIDEST_X86 - 1) | HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | \
   HWY_RVV)
