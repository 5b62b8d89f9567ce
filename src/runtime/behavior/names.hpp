// How one part of a policy's behaviour names another.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "runtime/core/error.hpp"

namespace sightline::inline behavior {

// A name as a file wrote it. Linking finds the index, in whichever list holds that kind of thing.
struct NameRef {
  std::string name;
  Place place;
  std::uint32_t index = 0;
};

// Something that a file defines under a name of the user's choice.
struct Definition {
  std::string name;
  Place place;
};

// A set of indices into BehaviorLibrary::tags.
struct Tags {
  static constexpr std::size_t most = 256;

  std::array<std::uint64_t, most / 64> words{};

  bool has(std::uint32_t tag) const { return (words[tag / 64] >> tag % 64 & 1) != 0; }
  void flip(std::uint32_t tag) { words[tag / 64] ^= std::uint64_t{1} << tag % 64; }
  void add(const std::vector<NameRef>& tags) {
    for (const NameRef& tag : tags) {
      if (!has(tag.index)) flip(tag.index);
    }
  }
};

}  // namespace sightline::inline behavior
