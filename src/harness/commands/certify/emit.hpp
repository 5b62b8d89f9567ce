// Saves generated scenarios, and never at the cost of a file that somebody wrote or edited.
#pragma once

#include "harness/commands/certify/scenes/certification.hpp"

namespace sightline::inline cmd_certify {

// Puts a first line on each file, by which a later `emit` knows it for its own and unedited.
void seal(std::vector<GeneratedFile>& files, const Destination& destination);

// Writes sealed files, and removes the unedited ones of the same policy that are no longer among
// them. Throws an InputError, before any change, if another file is in the way.
void emit(const std::vector<GeneratedFile>& files, const Destination& destination);

}  // namespace sightline::inline cmd_certify
