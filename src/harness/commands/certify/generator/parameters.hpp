// An archetype's numbers, each with the least change that a measurement could show.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "runtime/policy/policy.hpp"

namespace sightline::inline cmd_certify {

// Where a value stands in an archetype: {"sight", "main", "range"}, {"hearing", "rings", "1",
// "range"}. Items of lists count from 1, and rings from the smallest.
using KeyPath = std::vector<std::string>;

inline KeyPath below(KeyPath path, std::string_view name) {
  path.emplace_back(name);
  return path;
}

// "sight.main.range".
std::string key_text(const KeyPath& path);

struct Parameter {
  KeyPath key;
  bool is_default = false;
  // Sets the value a step down (-1) or up (1), a tenth down (-2) or up (2), or back (0). False if
  // there is no such value. An item of a list is left out by a step down.
  std::function<bool(int direction)> turn;
};

// The parameters change this archetype, which must outlive them. Words for numbers have none.
std::vector<Parameter> parameters_of(Archetype& archetype, TickRate rate);

// The meter's stride in one tick, as it nears the value of this key; at least one point.
Millipoints meter_stride(const Archetype& archetype, const KeyPath& key, TickRate rate);

}  // namespace sightline::inline cmd_certify
