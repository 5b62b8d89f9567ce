// Rules that NPCs keep in every run. They are judged from poses and the level, by code that shares
// nothing with movement; only the obstacle that stops a walk is movement's own word.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "harness/scenario/play/replay.hpp"
#include "harness/trace/failure.hpp"
#include "runtime/geometry/object_pose.hpp"

namespace sightline::inline trace {

enum class NpcRule : std::uint8_t { walls, floor, distance, gaze, stacking, stuck };
constexpr auto words_of(NpcRule) {
  return std::array<std::string_view, 6>{"walls", "floor", "distance", "gaze", "stacking", "stuck"};
}

struct NpcFault {
  NpcRule rule;
  ActorId actor;
  Ticks tick;
  std::string what;
  bool floor_went = false;
};

Failure failure_of(const NpcFault& fault, const Scenario& scenario);

struct NpcStep;

class NpcInvariants {
 public:
  // The scenario must outlive this.
  explicit NpcInvariants(const Scenario& scenario) : scenario_(scenario) {}

  // Call after each tick.
  void observe(Replay& replay);

  // The first of each rule for each actor, in order of time.
  std::vector<NpcFault> faults() const;

 private:
  struct Floor {
    std::uint32_t object;
    ObjectPose pose;
  };
  // What has to go on for a while before it is a fault.
  struct Streaks {
    std::optional<bool> has_floor;  // Beneath where it started.
    std::optional<Floor> floor;     // The last that it stood on, as it was then.
    Ticks crowding;
    Ticks staring;
    Ticks stalling;
  };
  struct Overlap {
    Point offset;
    Ticks since;
    Ticks last;
  };

  void check_step(const NpcStep& step, Ticks now);
  void check_floor_stays(const NpcStep& step, Ticks now);
  void check_stacking(std::vector<NpcStep>& steps, Ticks now);
  void check_stuck(const Replay& replay);
  void add(NpcRule rule, ActorId actor, Ticks tick, const std::optional<std::string>& what,
           bool floor_went = false);

  const Scenario& scenario_;
  std::vector<Streaks> streaks_;  // By actor id.
  std::map<std::pair<ActorId, ActorId>, Overlap> overlaps_;
  // Each time that an actor was stuck, until an expectation covers a tick of that.
  std::map<std::pair<ActorId, Ticks>, Stuck> unexpected_;
  std::vector<NpcFault> faults_;
};

}  // namespace sightline::inline trace
