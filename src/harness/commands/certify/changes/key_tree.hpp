// A policy as a tree of its keys. It is made by visit_keys, so it lacks no key that a file can
// state.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runtime/policy/policy.hpp"

namespace sightline::inline cmd_certify {

struct KeyNode {
  std::string name;  // A key, or the name or index of an item.
  std::string kind;  // The key, after the key above it: "sight.range". An item has its list's.
  std::string text;  // Empty if it is absent.
  std::string_view follows;  // The key beside it that gives its default.
  std::vector<KeyNode> children;
  bool is_leaf = true;

  // Whichever of these orders its values. The places of a curve are bare counts.
  std::optional<std::int64_t> number;
  std::optional<std::set<std::string>> items;
  std::optional<Curve<Micrometres>> curve;
  const std::vector<Ring>* rings = nullptr;

  const KeyNode* find(std::string_view child) const;
};

// It points into the policy. Lengths are written in the space's unit.
KeyNode key_tree(const Policy& policy, Space space);

}  // namespace sightline::inline cmd_certify
