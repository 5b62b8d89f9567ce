// Where the actors are on this tick, who is near whom, and how far each has moved.
#pragma once

#include <cstdint>
#include <vector>

#include "awareness/primary.hpp"
#include "core/workers.hpp"
#include "runtime/grid.hpp"
#include "runtime/role.hpp"
#include "runtime/simulation_state.hpp"

namespace sightline {

// Running upper bounds on motion, against which verdicts sleep.
struct Odometer {
  // No verdict sleeps for longer than this, so a step of more wakes them all.
  static constexpr std::int32_t longest_sleep = 1 << 18;

  std::int32_t travel = 0;  // Millimetres, of the eye or any body point.
  std::int32_t turn = 0;    // Millidegrees, of the view.
};

class Cast {
 public:
  // The grid stands until someone has strayed this far from where it has them.
  static constexpr Micrometres leash = metres(3);

  Cast(const Policy& policy, const Roles& roles, const Navmesh* navmesh);

  // Call after actors have been added or removed, before the next move.
  void enrol(const SimulationState& state);
  // Takes up the state's poses, which lie `elapsed` after the last, and works its speed gates.
  void move(SimulationState& state, Instant elapsed, Workers& workers);
  // Makes the next move void every sleeping verdict.
  void wake_all() { wake_wanted_ = true; }

  // What the last move did.
  bool regridded() const { return regridded_; }
  bool woke_all() const { return woke_all_; }

  std::size_t size() const { return figures_.size(); }
  const Figure& figure(ActorId actor) const { return figures_[actor]; }
  const std::vector<Odometer>& odometers() const { return odometers_; }
  const Role* role(ActorId actor) const { return members_[actor].role; }
  const std::vector<ActorId>& observers() const { return observers_; }  // By name.
  NameRanks name_ranks() const { return name_ranks_; }
  Micrometres widest_girth() const { return widest_girth_; }
  Micrometres widest_radius() const { return widest_radius_; }

  Attitude attitude(ActorId actor, ActorId other) const {
    return teams_.attitude(members_[actor].team, members_[other].team);
  }
  bool forms_pair(ActorId observer, ActorId target) const {
    return role(observer) != nullptr && observer != target &&
           role(observer)->detects(attitude(observer, target));
  }

  // Visits at least the actors that are within `radius` of a point in plan.
  template <class Visit>
  void visit_near(Point centre, Micrometres radius, const Visit& visit) const {
    grid_.visit_near(centre, first_beyond(radius) + leash,
                     [&](const Grid::Entry& entry) { visit(entry.actor); });
  }

  // Just after a regrid: visits at least the targets that can come within `radius` of the observer
  // in plan before the next.
  template <class Visit>
  void visit_future_targets(ActorId observer, Micrometres radius, const Visit& visit) const {
    const Member& member = members_[observer];
    grid_.visit_near(member.anchor, first_beyond(radius) + leash * 2,
                     [&](const Grid::Entry& entry) {
                       if (member.role->detects(teams_.attitude(member.team, entry.team)) &&
                           entry.actor != observer) {
                         visit(entry.actor);
                       }
                     });
  }

 private:
  struct Member {
    const Role* role = nullptr;
    TeamId team = 0;
    std::int64_t serial = 0;
    Point anchor;  // Where the grid has it.
  };
  // What moving a share of the actors asks for.
  struct Needs {
    bool regrid = false;
    bool reset_odometers = false;
  };

  void admit(ActorId actor, const ActorState& state);
  void take_pose(ActorId actor, const Pose& pose, Needs& needs);
  void work_gates(ActorId actor, ActorState& state, Instant elapsed);
  void regrid();

  TickRate rate_;
  const Roles* roles_;
  const Navmesh* navmesh_;
  Teams teams_;

  // By actor id.
  std::vector<Figure> figures_;
  std::vector<Odometer> odometers_;
  std::vector<Member> members_;
  std::vector<std::uint32_t> name_ranks_;

  std::vector<ActorId> active_;  // By name.
  std::vector<ActorId> observers_;
  Micrometres widest_girth_;
  Micrometres widest_radius_;
  bool locates_ = false;

  Grid grid_;
  std::vector<Needs> needs_;
  bool just_enrolled_ = false;
  bool wake_wanted_ = false;
  bool regridded_ = false;
  bool woke_all_ = false;
};

}  // namespace sightline
