// A run of random play as files that `sightline test` takes.
#pragma once

#include "harness/commands/certify/scenes/certification.hpp"
#include "harness/trace/trace.hpp"

namespace sightline::inline cmd_certify {

// The scenario, under `name` and with an expectation on the event's observer; then a mesh, if it
// has sheets.
std::vector<GeneratedFile> play_files(Scenario scenario, const TraceEvent& event,
                                      const std::string& name, const Destination& destination);

}  // namespace sightline::inline cmd_certify
