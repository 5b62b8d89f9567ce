// What observers read and write while a tick runs.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/senses/bystander.hpp"
#include "runtime/senses/hearing.hpp"
#include "runtime/world/broad_phase.hpp"

namespace sightline::inline world {

struct SoundOfActor {
  ActorId source;
  Sound sound;
};

// One tick. Shared by all observers, and unchanged while they run.
struct TickContext {
  Ticks now;
  const ActorTable& actor_table;
  const BroadPhase& broad_phase;
  const SceneQuery& scene_query;
  const std::vector<ActorState>& actors;
  const std::vector<SoundOfActor>& sounds;
  const std::vector<Aabb>& changed_boxes;  // Where the level, smoke or a hiding place changed.
  Ticks last_box_change;
  std::uint64_t seed;

  const PoseBuffer& poses() const { return actor_table.pose_buffer(); }
  PosedBody body(ActorId actor) const { return poses().body(actor); }
  Point feet(ActorId actor) const { return poses().feet(actor); }
};

struct PendingDamage {
  ActorId source;
  bool hidden;
};

// What reaches one observer on one tick.
struct Inbox {
  bool moved = false;           // Its anchor did, so that it must look for its neighbours anew.
  bool roster_changed = false;  // Some actor did, who may be its target no longer.
  bool wakes_all = false;
  std::vector<ActorId> newly_near;
  std::vector<std::uint32_t> changed_boxes;  // Indices into the tick context's.
  std::vector<std::uint32_t> sounds;         // The same; these may be in earshot.
  std::vector<PendingDamage> damage;
  std::vector<Alert> alerts;

  void clear() {
    moved = roster_changed = wakes_all = false;
    newly_near.clear();
    changed_boxes.clear();
    sounds.clear();
    damage.clear();
    alerts.clear();
  }
};

// One task's results and working memory. Its alignment keeps threads off each other's cache lines.
struct alignas(64) WorkerScratch {
  std::vector<Event> events;
  std::vector<AlertInFlight> alerts_posted;
  std::vector<ActorId> strayed;
  bool is_near_overflow = false;
  std::vector<ActorId> found;  // Observers, each with ...
  std::vector<ActorId> about;  // ... the actor that is newly near it.

  struct HeardFrom {
    ActorId source;
    Point at;
    Heard heard;
  };
  std::vector<std::uint32_t> awake;  // Places in neighbour lists, for all observers so far.
  std::vector<ActorId> near;
  std::vector<ActorId> sight_changes;  // Targets that flipped,
  std::vector<ActorId> gain_changes;   // and those that gain at another rate.
  std::vector<const Pair*> rivals;     // For the primary target.
  std::vector<PairStimulus> stimuli;   // By target.
  std::vector<HeardFrom> heard;
  std::vector<ActorId> touching;
  std::vector<Bystander> bystanders;
  std::vector<Alert> alerts_sent;
  std::vector<std::uint8_t> marks;  // By actor id; all 0 between uses.

  NavScratch navigation;
  Route route;
};

}  // namespace sightline::inline world
