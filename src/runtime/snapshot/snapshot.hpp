// A simulation as bytes, for save games and rollback.
//
// The bytes are an 8-byte signature, the version, the policy's fingerprint, the state, that of
// behaviour if it runs, and a checksum of all that. Every release must go on reading every released
// version.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "runtime/core/error.hpp"
#include "runtime/world/simulation.hpp"

namespace sightline::inline world {
class BehaviorSystem;
}

namespace sightline::inline snapshot {

// The bytes are sound, but not meant for this policy, this level or this release.
class SnapshotMismatch : public InputError {
 public:
  using InputError::InputError;
};

// The behaviour that runs over a simulation, if any, and its fingerprint.
struct SnapshotBehavior {
  BehaviorSystem* behavior_system = nullptr;
  std::uint64_t fingerprint = 0;
};

// Replaces `bytes`. Equal states give equal bytes. The fingerprint is that of the policy.
void write_snapshot(Simulation& simulation, std::uint64_t fingerprint, std::string& bytes,
                    SnapshotBehavior behavior = {});

// Sets up a simulation that has no actors yet. Throws an InputError, after which the simulation
// is of no use, unless the bytes hold a state from which it can safely go on. A behavior system
// must be as fresh, and stays empty if the bytes hold no behaviour.
void read_snapshot(std::string_view bytes, std::uint64_t fingerprint, Simulation& fresh,
                   SnapshotBehavior behavior = {});

}  // namespace sightline::inline snapshot
