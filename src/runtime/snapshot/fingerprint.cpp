#include "runtime/snapshot/fingerprint.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "runtime/behavior/keys.hpp"
#include "runtime/policy/keys.hpp"

namespace sightline::inline snapshot {
namespace {

// These texts are frozen: stored snapshots hold their checksums.
template <class Value>
std::string text_of(const Value& value);

std::string bracketed(const std::vector<std::string>& parts) {
  std::string text = "[";
  for (const std::string& part : parts) text.append(part).append(",");
  return text + "]";
}

template <class Value>
std::string text_of_keys(const Value& value) {
  std::vector<std::string> defaults;
  const Value untouched{};
  visit_keys(untouched, [&](const Key& /*key*/, const auto& member, const auto&... /*same_as*/) {
    defaults.push_back(text_of(member));
  });

  std::vector<std::string> parts;
  auto usual = defaults.begin();
  visit_keys(value, [&](const Key& key, const auto& member, const auto&... same_as) {
    ((*usual = text_of(same_as)), ...);
    const std::string text = text_of(member);
    if (text != *usual++) parts.push_back(std::string(key.name) + "=" + text);
  });
  if constexpr (requires { value.name; }) parts.push_back(text_of(value.name));
  std::sort(parts.begin(), parts.end());
  return bracketed(parts);
}

template <class Value>
std::string text_of(const Value& value) {
  if constexpr (std::is_same_v<Value, std::string>) {
    return std::to_string(value.size()) + ":" + value;
  } else if constexpr (Worded<Value>) {
    return std::string(word(value));
  } else if constexpr (std::is_integral_v<Value>) {
    return std::to_string(std::int64_t{value});
  } else if constexpr (std::is_same_v<Value, BodyPoint>) {
    return bracketed({text_of(value.forward), text_of(value.up), text_of(value.right)});
  } else if constexpr (std::is_same_v<Value, NameRef> || std::is_same_v<Value, Definition>) {
    return text_of(value.name);
  } else if constexpr (std::is_same_v<Value, MovementSettings>) {
    // Version 2 told only a `collides` of true apart.
    MovementSettings stated = value;
    if (stated.collides == false) stated.collides.reset();
    return text_of_keys(stated);
  } else if constexpr (requires { value.has_value(); }) {
    return value ? text_of(*value) : "none";
  } else if constexpr (requires { value.begin(); }) {
    std::vector<std::string> parts;
    parts.reserve(value.size());
    for (const auto& item : value) parts.push_back(text_of(item));
    return bracketed(parts);
  } else if constexpr (requires { value.count; }) {
    return text_of(value.count);
  } else {
    return text_of_keys(value);
  }
}

}  // namespace

std::uint64_t fingerprint_of(const Policy& policy) {
  return checksum(text_of(policy));
}

std::uint64_t behavior_fingerprint_of(const Policy& policy) {
  const BehaviorLibrary& library = *behavior_library(policy);
  // State holds tags by their place in this list.
  std::vector<std::string> parts{text_of(library), text_of(library.tags)};
  for (const Archetype& archetype : policy.archetypes) {
    parts.push_back(archetype.behavior ? text_of(*archetype.behavior) : "none");
  }
  return checksum(bracketed(parts));
}

}  // namespace sightline::inline snapshot
