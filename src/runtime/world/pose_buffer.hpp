// Each actor's pose, and what follows from it, on each tick of a batch.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/core/speed_hints.hpp"
#include "runtime/world/compiled_archetype.hpp"
#include "runtime/world/simulation_state.hpp"

namespace sightline::inline world {

// Gives an actor's poses at rising times. It is asked from several threads, about different actors.
class PoseSource {
 public:
  virtual ~PoseSource() = default;
  virtual void read(ActorId actor, std::span<const Instant> times, std::span<Pose> poses) = 0;
};

// Running upper bounds on motion, against which verdicts sleep.
struct Odometer {
  // No verdict sleeps for longer than this, so a step of more wakes them all.
  static constexpr std::int32_t longest_sleep = 1 << 18;

  std::int32_t travel = 0;  // Millimetres, of the eye or any body point.
  std::int32_t turn = 0;    // Millidegrees, of the view.
};

// A step is a tick's index in the batch. One actor's steps lie together, as observers read them.
class PoseBuffer {
 public:
  PoseBuffer(TickRate rate, const CompiledPolicy& compiled_policy, const Navmesh* navmesh)
      : rate_(rate),
        gates_(compiled_policy.gates),
        navmesh_(navmesh),
        keeps_speeds_(compiled_policy.gains_by_speed) {}

  // Gives the id, new or used before, to an actor.
  void set_body(ActorId actor, const Body& body);
  // From now on, actors are located on the navmesh.
  void start_locating() { locates_ = true; }
  // Call between batches, at most once for an actor.
  void take_stance(ActorId actor, const Body& body, StanceId stance);

  void begin_batch(std::size_t steps);
  // Threads may fill in different actors side by side. Without a source, the poses are the
  // state's.
  void fill(ActorId actor, std::span<const Instant> pose_times, PoseSource* source,
            SimulationState& state);

  // Whether the odometers must be reset before they can take another batch.
  bool is_near_overflow(ActorId actor) const;
  void reset_odometers();

  void prefetch_steps(ActorId actor, std::size_t begin, std::size_t end) const {
    prefetch(std::span(poses_).subspan(actor * steps_ + begin, end - begin));
  }

  std::size_t steps() const { return steps_; }
  const Shape& shape(ActorId actor) const { return shapes_[actor]; }
  PosedBody body(ActorId actor, std::size_t step) const {
    const std::size_t index = actor * steps_ + step;
    return {&shapes_[actor], &poses_[index], locates_ ? &locations_[index] : nullptr};
  }
  Point feet(ActorId actor, std::size_t step) const { return poses_[actor * steps_ + step].feet; }
  std::int32_t travel(ActorId actor, std::size_t step) const {
    return travels_[actor * steps_ + step];
  }
  Odometer odometer(ActorId actor, std::size_t step) const {
    return {travel(actor, step), turns_[actor * steps_ + step]};
  }
  bool gate_is_open(ActorId actor, std::size_t step, std::size_t gate) const {
    return open_gates_[(actor * steps_ + step) * gates_.size() + gate] != 0;
  }
  // 0 unless some gain depends on speed.
  MillimetresPerSecond speed(ActorId actor, std::size_t step) const {
    return keeps_speeds_ ? speeds_[actor * steps_ + step] : MillimetresPerSecond{};
  }

 private:
  // An actor's newest step.
  struct Head {
    Pose pose;
    Odometer odometer;
  };
  struct Located {
    std::optional<Point> feet;
    std::optional<NavLocation> location;
  };

  void locate(ActorId actor, std::size_t step);
  bool update_gates(ActorId actor, std::size_t step, Instant elapsed, ActorState& state);

  TickRate rate_;
  std::span<const SpeedGate> gates_;
  const Navmesh* navmesh_;
  bool keeps_speeds_;
  bool locates_ = false;
  std::size_t steps_ = 0;

  // By actor id.
  std::vector<Shape> shapes_;
  std::vector<Head> heads_;
  std::vector<Located> last_located_;

  // By actor id and step.
  std::vector<Pose> poses_;
  std::vector<std::int32_t> travels_;
  std::vector<std::int32_t> turns_;
  std::vector<std::optional<NavLocation>> locations_;
  std::vector<std::uint8_t> open_gates_;
  std::vector<MillimetresPerSecond> speeds_;
};

}  // namespace sightline::inline world
