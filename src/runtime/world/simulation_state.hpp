// All that a simulation must remember between ticks, as plain data. The rest is cache.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/awareness/perception_memory.hpp"
#include "runtime/world/stimuli.hpp"

namespace sightline::inline world {

struct ActorState {
  ActorSpec spec;
  std::int64_t serial = 0;  // How many actors had been added, with this one.
  // A removed actor keeps its name and its id for as long as an alert or a cache may hold them.
  bool removed = false;
  Ticks reusable_from;
  Presence presence = Presence::active;
  StanceId stance = 0;
  Billionths light = factor_one;  // Outside every light volume.
  // Kept only if the policy has a use for speeds.
  std::optional<Point> last_feet;
  MillimetresPerSecond speed;
  std::vector<std::uint8_t> open_gates;
  std::optional<Point> feet_before;  // An observer's, kept only while NPCs can open a door.
};

// One sight's held verdict that it sees a target.
struct Sighting {
  ActorId target = nobody;
  // These three are cache, for a gain that varies.
  std::uint32_t point : 30 = 0;  // The body point that gives the gain.
  bool is_full : 1 = false;      // The pair's meter is, so no change of gain moves it.
  bool has_gain : 1 = false;     // This tick's has been worked out.

  std::int64_t samples = 0;  // In a row.
  Point at;                  // The target's feet at the newest one.
  Millipoints gain;          // Kept only by a graded sight, and while thin smoke dims it.
};

struct ObserverState {
  std::vector<std::vector<Sighting>> sightings;  // For each sight, by target.
  std::vector<ActorId> touching;                 // Sorted.
  PerceptionMemory memory;
};

struct AlertInFlight {
  Ticks arrives;
  ActorId receiver = nobody;
  Alert alert;
};

// A change of state made between ticks, which the next tick reports.
struct Forgetting {
  ActorId observer = nobody;
  ActorId target = nobody;
  State from = State::unknown;
};

// A verdict "sees" that was ended between ticks, which the next tick reports.
struct EndedSight {
  ActorId observer = nobody;
  ActorId target = nobody;
  std::uint32_t archetype = 0;
  std::uint32_t sight = 0;
  Why why = Why::disabled;
};

// All but what the observers know.
struct SimulationState {
  std::optional<Nanoseconds> clock;  // Absent before the first frame.
  Ticks next_tick;
  Instant last_pose_time;
  std::int64_t actors_added = 0;
  std::vector<Forgetting> forgettings;
  std::vector<EndedSight> ended_sights;
  std::uint64_t seed = 0;
  bool staggered = false;
  std::vector<AttitudeRule> attitudes;  // Over the policy's. Sorted, as are the teams in each.
  // Whether a team, attitude or archetype has changed, so that a pair may outlast its reason.
  bool sides_changed = false;

  // By actor id.
  std::vector<ActorState> actors;
  std::vector<Pose> poses;

  // Heaps with the earliest on top.
  std::vector<Noise> noises;
  std::vector<Damage> damage;
  std::vector<AlertInFlight> alerts;
};

}  // namespace sightline::inline world
