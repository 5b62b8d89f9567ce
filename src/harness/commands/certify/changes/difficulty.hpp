// Whether a change of one key is harder or easier for the player, all else being equal.
#pragma once

#include "harness/commands/certify/changes/changes.hpp"
#include "harness/commands/certify/changes/key_tree.hpp"

namespace sightline::inline cmd_certify {

// What more of this kind of key does: a greater number, a longer list, a higher curve, or its being
// there at all. Absent if nothing is known of it.
std::optional<Difficulty> difficulty_of_more(std::string_view kind);

// Of two nodes whose texts differ.
Difficulty difficulty_of(const KeyNode& before, const KeyNode& after);

// A ring takes noises from those outside it, so its reach is judged on the hearing as a whole.
Difficulty difficulty_of(std::vector<Ring> before, std::vector<Ring> after);

}  // namespace sightline::inline cmd_certify
