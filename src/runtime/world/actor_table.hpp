// The actors as a tick reads them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/awareness/primary.hpp"
#include "runtime/policy/teams.hpp"
#include "runtime/world/pose_buffer.hpp"

namespace sightline::inline world {

class ActorTable {
 public:
  ActorTable(const Policy& policy, const CompiledPolicy& compiled_policy,
             const SceneQuery& scene_query);

  // An actor was added, removed, or given another team, archetype, presence or set of stances.
  void note_change(ActorId actor) { changed_.push_back(actor); }
  void note_stance_change() { stances_changed_ = true; }
  void set_teams(Teams teams, const SimulationState& state);
  // Takes up all that was noted. Returns the actors that changed, valid until the next call.
  std::span<const ActorId> sync(const SimulationState& state);

  std::size_t size() const { return members_.size(); }
  PoseBuffer& pose_buffer() { return pose_buffer_; }
  const PoseBuffer& pose_buffer() const { return pose_buffer_; }
  const CompiledArchetype* compiled(ActorId actor) const { return members_[actor].compiled; }
  bool lives(ActorId actor) const { return members_[actor].lives; }
  NameRanks name_ranks() const { return name_ranks_; }
  // How much further apart two actors' feet may be than an eye and a body point, in the XZ plane.
  Micrometres widest_extent() const { return widest_extent_ + widest_lean_; }
  Micrometres widest_radius() const { return widest_radius_; }

  Attitude attitude(ActorId actor, ActorId other) const {
    return teams_.attitude(members_[actor].team, members_[other].team);
  }
  bool forms_pair(ActorId observer, ActorId target) const {
    return compiled(observer) != nullptr && observer != target && watches_for(observer, target);
  }
  // The same, of an observer and one who is like the target, which may be itself.
  bool watches_for(ActorId observer, ActorId target) const {
    const Attitude towards = attitude(observer, target);
    return compiled(observer)->detects(towards) ||
           (presence(target) == Presence::disabled && compiled(observer)->notices(towards));
  }
  // Whether two observers have the same targets, but for themselves.
  bool watch_alike(ActorId observer, ActorId other) const {
    return members_[observer].team == members_[other].team &&
           compiled(observer)->detected_attitudes == compiled(other)->detected_attitudes &&
           compiled(observer)->noticed_attitudes == compiled(other)->noticed_attitudes;
  }
  Presence presence(ActorId actor) const { return members_[actor].presence; }
  bool is_active(ActorId actor) const { return presence(actor) == Presence::active; }
  bool is_clue(ActorId actor) const { return members_[actor].kind != ActorKind::character; }
  // Whatever the target's presence, since a sight may hold its verdict on one who has got up.
  bool is_clue_to(ActorId observer, ActorId target) const {
    return is_clue(target) || (compiled(observer)->noticed_attitudes != 0 &&
                               !compiled(observer)->detects(attitude(observer, target)));
  }
  // Whether it is there to be seen or touched.
  bool is_solid(ActorId actor) const {
    return presence(actor) != Presence::absent && members_[actor].kind != ActorKind::sound;
  }
  bool can_see(ActorId observer, ActorId target) const {
    return is_solid(target) && forms_pair(observer, target);
  }

 private:
  struct Member {
    const CompiledArchetype* compiled = nullptr;
    TeamId team = 0;
    Presence presence = Presence::absent;
    ActorKind kind = ActorKind::character;
    bool lives = false;
  };

  void refresh(ActorId actor, const ActorState& state);
  void take_stances(const SimulationState& state);
  void rank_names(std::size_t sorted, const SimulationState& state);

  const CompiledPolicy* compiled_policy_;
  Teams teams_;
  PoseBuffer pose_buffer_;

  // By actor id.
  std::vector<Member> members_;
  std::vector<std::uint32_t> name_ranks_;

  std::vector<ActorId> by_name_;  // Those that live.
  std::vector<ActorId> changed_;
  std::vector<ActorId> synced_;
  bool stances_changed_ = false;
  Micrometres widest_extent_;
  Micrometres widest_lean_;
  Micrometres widest_radius_;
};

}  // namespace sightline::inline world
