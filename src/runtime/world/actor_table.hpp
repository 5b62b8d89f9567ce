// The actors as a tick reads them, with the broad phase that finds who is near whom.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/awareness/primary.hpp"
#include "runtime/core/workers.hpp"
#include "runtime/world/broad_phase.hpp"
#include "runtime/world/pose_buffer.hpp"

namespace sightline::inline world {

// The steps of a batch that one grid serves.
struct BroadPhaseSpan {
  std::size_t begin = 0;
  std::size_t end = 0;
  bool regridded = false;  // At its first step.
  bool wakes_all = false;  // At its first step, no verdict may sleep on.
};

class ActorTable {
 public:
  // The grid stands until someone strays this far from where it has them.
  static constexpr Micrometres margin = metres(3);

  ActorTable(const Policy& policy, const CompiledPolicy& compiled_policy, const Navmesh* navmesh);

  // Call after actors have been added, removed or changed, before the next move.
  void sync(const SimulationState& state);
  void take_stances(const SimulationState& state);
  // These two must be followed by sync.
  void reshape(ActorId actor, const ActorState& state);
  void set_teams(Teams teams) { teams_ = std::move(teams); }
  // Fills the pose buffer for a batch of ticks.
  void move(std::span<const Instant> pose_times, PoseSource* source, SimulationState& state,
            Workers& workers);
  // The batch's next span, which starts where the last one ended.
  BroadPhaseSpan begin_span(std::size_t step);
  // Makes the next span void every sleeping verdict.
  void wake_all() { wake_wanted_ = true; }

  std::size_t size() const { return members_.size(); }
  const PoseBuffer& pose_buffer() const { return pose_buffer_; }
  const CompiledArchetype* compiled(ActorId actor) const { return members_[actor].compiled; }
  // Neighbours follow each other, and so find their targets and triangles still in the cache.
  const std::vector<ActorId>& observers() const { return observers_; }
  NameRanks name_ranks() const { return name_ranks_; }
  Micrometres widest_extent() const { return widest_extent_; }
  Micrometres widest_radius() const { return widest_radius_; }

  Attitude attitude(ActorId actor, ActorId other) const {
    return teams_.attitude(members_[actor].team, members_[other].team);
  }
  bool forms_pair(ActorId observer, ActorId target) const {
    return compiled(observer) != nullptr && observer != target &&
           compiled(observer)->detects(attitude(observer, target));
  }
  Presence presence(ActorId actor) const { return members_[actor].presence; }
  bool is_active(ActorId actor) const { return presence(actor) == Presence::active; }
  bool is_clue(ActorId actor) const { return members_[actor].kind != ActorKind::character; }
  bool has_clues() const { return has_clues_; }
  // Whether it is there to be seen or touched. The two visits below skip those that are not.
  bool is_solid(ActorId actor) const {
    return presence(actor) != Presence::absent && members_[actor].kind != ActorKind::sound;
  }
  bool can_see(ActorId observer, ActorId target) const {
    return is_solid(target) && forms_pair(observer, target);
  }

  // Visits at least the actors that are within `radius` of a point in the XZ plane, on any step of
  // the span.
  template <class Visit>
  void visit_near(Point centre, Micrometres radius, const Visit& visit) const {
    grid_.visit_near(centre, first_beyond(radius) + margin,
                     [&](const Grid::Entry& entry) { visit(entry.actor); });
  }

  // Visits at least the targets that can come within `radius` of the observer in the XZ plane while
  // this grid stands.
  template <class Visit>
  void visit_future_targets(ActorId observer, Micrometres radius, const Visit& visit) const {
    const Member& member = members_[observer];
    grid_.visit_near(member.anchor, first_beyond(radius) + margin * 2,
                     [&](const Grid::Entry& entry) {
                       if (member.compiled->detects(teams_.attitude(member.team, entry.team)) &&
                           entry.actor != observer) {
                         visit(entry.actor);
                       }
                     });
  }

 private:
  struct Member {
    const CompiledArchetype* compiled = nullptr;
    TeamId team = 0;
    Presence presence = Presence::active;
    ActorKind kind = ActorKind::character;
    std::int64_t serial = 0;
    Point anchor;  // Where the grid has it.
  };
  // What moving a share of the actors asks for.
  struct MoveFlags {
    bool regrid = false;
    bool reset_odometers = false;
  };

  void add(ActorId actor, const ActorState& state);
  void measure(ActorId actor, const Body& body);
  void refresh(ActorId actor, const ActorState& state);
  bool leaves_margin(ActorId actor, std::size_t step) const;
  std::size_t anchor_all(std::size_t step);
  void regrid();

  const CompiledPolicy* compiled_policy_;
  Teams teams_;
  PoseBuffer pose_buffer_;

  // By actor id.
  std::vector<Member> members_;
  std::vector<std::uint32_t> name_ranks_;

  std::vector<ActorId> active_;  // By name.
  std::vector<ActorId> observers_;
  Micrometres widest_extent_;
  Micrometres widest_radius_;
  bool has_clues_ = false;

  Grid grid_;
  std::vector<MoveFlags> move_flags_;
  bool regrid_wanted_ = false;
  bool wake_wanted_ = false;
};

}  // namespace sightline::inline world
