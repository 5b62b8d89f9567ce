#include "runtime/world/pose_buffer.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/core/float_filter.hpp"

namespace sightline::inline world {
namespace {

constexpr std::int32_t longest_step = Odometer::longest_sleep + 1;

// The short way round.
std::int32_t turn_between(Millidegrees from, Millidegrees to) {
  constexpr std::int64_t circle = 360'000;
  if (from == to) return 0;
  const std::int64_t turn = std::abs((to - from).count) % circle;
  return static_cast<std::int32_t>(std::min(turn, circle - turn));
}

// Strictly more than any point of the shape moves, or 0 if none does.
std::int32_t travel_of(const Shape& shape, Point feet_moved, std::int32_t yaw) {
  constexpr double radians_per_millidegree = 1.746e-5;  // Rounded up.
  constexpr double rounding_of_body_points = 4;
  const double moved = std::sqrt(approx_squared_length(feet_moved)) +
                       static_cast<double>(shape.xz_extent.count) * yaw * radians_per_millidegree;
  if (moved == 0) return 0;
  return static_cast<std::int32_t>(
      std::min<double>(longest_step, (moved + rounding_of_body_points) * 1e-3 + 1));
}

}  // namespace

void PoseBuffer::set_body(ActorId actor, const Body& body) {
  const std::size_t actors = std::max<std::size_t>(shapes_.size(), actor + 1);
  shapes_.resize(actors);
  heads_.resize(actors);
  last_located_.resize(actors);
  shapes_[actor] = Shape(body);
}

void PoseBuffer::take_stance(ActorId actor, const Body& body, StanceId stance) {
  shapes_[actor].take_stance(body, stance);
  heads_[actor].odometer.travel += longest_step;
}

void PoseBuffer::begin_batch(std::size_t steps) {
  steps_ = steps;
  const std::size_t size = shapes_.size() * steps;
  poses_.resize(size);
  travels_.resize(size);
  turns_.resize(size);
  locations_.resize(locates_ ? size : 0);
  open_gates_.resize(size * gates_.size());
  speeds_.resize(keeps_speeds_ ? size : 0);
}

void PoseBuffer::fill(ActorId actor, std::span<const Instant> pose_times, PoseSource* source,
                      SimulationState& state) {
  const std::size_t first = actor * steps_;
  const std::span poses = std::span(poses_).subspan(first, steps_);
  if (source != nullptr) {
    source->read(actor, pose_times, poses);
    state.poses[actor] = poses.back();
  } else {
    std::fill(poses.begin(), poses.end(), state.poses[actor]);
  }

  Odometer odometer = heads_[actor].odometer;
  for (std::size_t step = 0; step < steps_; ++step) {
    const Pose& from = step == 0 ? heads_[actor].pose : poses[step - 1];
    const Pose& to = poses[step];
    const std::int32_t yaw = turn_between(from.facing, to.facing);
    odometer.travel += travel_of(shapes_[actor], to.feet - from.feet, yaw);
    odometer.turn += yaw + turn_between(from.head, to.head) + turn_between(from.pitch, to.pitch);
    if (locates_) locate(actor, step);
    if (keeps_speeds_ || !gates_.empty()) {
      const Instant elapsed =
          pose_times[step] - (step == 0 ? state.last_pose_time : pose_times[step - 1]);
      if (update_gates(actor, step, elapsed, state.actors[actor])) odometer.travel += longest_step;
    }
    travels_[first + step] = odometer.travel;
    turns_[first + step] = odometer.turn;
  }
  heads_[actor] = {poses.back(), odometer};
}

bool PoseBuffer::is_near_overflow(ActorId actor) const {
  return std::max(heads_[actor].odometer.travel, heads_[actor].odometer.turn) > 1 << 30;
}

void PoseBuffer::reset_odometers() {
  for (Head& head : heads_) head.odometer = {};
}

void PoseBuffer::locate(ActorId actor, std::size_t step) {
  Located& last = last_located_[actor];
  if (last.feet != feet(actor, step))
    last = {feet(actor, step), navmesh_->locate(feet(actor, step))};
  locations_[actor * steps_ + step] = last.location;
}

// True if one opens or shuts.
bool PoseBuffer::update_gates(ActorId actor, std::size_t step, Instant elapsed, ActorState& state) {
  if (state.last_feet && elapsed.count > 0) {
    state.speed = measure_speed(feet(actor, step) - *state.last_feet, elapsed, rate_);
  }
  state.last_feet = feet(actor, step);
  if (keeps_speeds_) speeds_[actor * steps_ + step] = state.speed;

  bool flipped = false;
  for (std::size_t gate = 0; gate < gates_.size(); ++gate) {
    const bool was_open = state.open_gates[gate] != 0;
    const bool is_open = gates_[gate].is_open(was_open, state.speed);
    flipped = flipped || is_open != was_open;
    open_gates_[(actor * steps_ + step) * gates_.size() + gate] = state.open_gates[gate] =
        is_open ? 1 : 0;
  }
  return flipped;
}

}  // namespace sightline::inline world
