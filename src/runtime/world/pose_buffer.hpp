// Each actor's pose on this tick, and what follows from it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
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
  virtual Pose read(ActorId actor, Instant time) = 0;
};

// Running upper bounds on motion, against which verdicts sleep.
struct Odometer {
  // No verdict sleeps for longer than this, so a step of more wakes them all.
  static constexpr std::int32_t longest_sleep = 1 << 18;

  // How much may be added before an allowance, in the odometer's unit, is used up. Below 0 if the
  // allowance is.
  static std::int32_t sleep_for(double allowance) {
    return static_cast<std::int32_t>(std::max(-1.0, std::min<double>(allowance, longest_sleep)));
  }

  std::int32_t travel = 0;  // Millimetres, of the eye or any body point.
  std::int32_t turn = 0;    // Millidegrees, of the view.
};

class PoseBuffer {
 public:
  PoseBuffer(TickRate rate, const CompiledPolicy& compiled_policy, const SceneQuery& scene_query)
      : rate_(rate), compiled_policy_(compiled_policy), scene_query_(scene_query) {}

  void resize(std::size_t actors);
  // Must be followed by take_stance.
  void set_body(ActorId actor, const Body& body);
  // Wakes all that concerns the actor. Call it at most twice a tick.
  void take_stance(ActorId actor, const Body& body, StanceId stance);
  // From now on, actors are located on the navmesh.
  void start_locating() { locates_ = true; }

  // Threads may move different actors side by side. `elapsed` is the time since the last pose.
  void move(ActorId actor, const Pose& pose, Instant elapsed, ActorState& state);

  // Whether the odometers must be reset before they can take another tick.
  bool is_near_overflow(ActorId actor) const {
    return std::max(travels_[actor], turns_[actor]) > 1 << 30;
  }
  void reset_odometers();

  void prefetch_body(ActorId actor) const {
    prefetch_start(&actors_[actor].pose);
    prefetch_start(&actors_[actor].shape.points);
  }

  const Shape& shape(ActorId actor) const { return actors_[actor].shape; }
  PosedBody body(ActorId actor) const {
    return {&shape(actor), &actors_[actor].pose, locates_ ? &located_[actor].location : nullptr};
  }
  Point feet(ActorId actor) const { return actors_[actor].pose.feet; }
  std::int32_t travel(ActorId actor) const { return travels_[actor]; }
  std::span<const std::int32_t> travels() const { return travels_; }
  Odometer odometer(ActorId actor) const { return {travels_[actor], turns_[actor]}; }
  bool gate_is_open(ActorId actor, std::size_t gate) const {
    return open_gates_[actor * compiled_policy_.gates.size() + gate] != 0;
  }
  // Each of these two stands still unless some gain depends on it.
  MillimetresPerSecond speed(ActorId actor) const { return conditions_[actor].speed; }
  Billionths light(ActorId actor) const { return conditions_[actor].light; }

 private:
  // What most samples read of an actor is in the first cache line and a half.
  struct alignas(64) Placed {
    Pose pose;
    Shape shape;
  };
  struct Conditions {
    MillimetresPerSecond speed;
    Billionths light = factor_one;
  };
  struct Located {
    std::optional<Point> feet;
    std::optional<NavLocation> location;
  };

  // Each is true if the change may flip a verdict.
  bool update_speed(ActorId actor, Instant elapsed, ActorState& state);
  bool update_light(ActorId actor, const ActorState& state);

  TickRate rate_;
  const CompiledPolicy& compiled_policy_;
  const SceneQuery& scene_query_;
  bool locates_ = false;

  // By actor id.
  std::vector<Placed> actors_;
  std::vector<std::int32_t> travels_;
  std::vector<std::int32_t> turns_;
  std::vector<Conditions> conditions_;
  std::vector<Located> located_;
  std::vector<std::uint8_t> open_gates_;  // And then by gate.
};

}  // namespace sightline::inline world
