#include "runtime/world/pose_buffer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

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

template <class Place>
bool changes_faintness(const std::vector<Curve<Place>>& curves, Place from, Place to) {
  return from != to && std::any_of(curves.begin(), curves.end(), [&](const Curve<Place>& curve) {
           return (factor_at(curve, from).count == 0) != (factor_at(curve, to).count == 0);
         });
}

}  // namespace

void PoseBuffer::resize(std::size_t actors) {
  actors_.resize(actors);
  travels_.resize(actors);
  turns_.resize(actors);
  conditions_.resize(actors);
  located_.resize(actors);
  open_gates_.resize(actors * compiled_policy_.gates.size());
}

void PoseBuffer::set_body(ActorId actor, const Body& body) {
  actors_[actor].shape = Shape(body);
}

void PoseBuffer::take_stance(ActorId actor, const Body& body, StanceId stance) {
  actors_[actor].shape.take_stance(body, stance);
  travels_[actor] += longest_step;
}

void PoseBuffer::move(ActorId actor, const Pose& pose, Instant elapsed, ActorState& state) {
  Placed& placed = actors_[actor];
  const std::int32_t yaw = turn_between(placed.pose.facing, pose.facing);
  travels_[actor] += travel_of(placed.shape, pose.feet - placed.pose.feet, yaw);
  turns_[actor] +=
      yaw + turn_between(placed.pose.head, pose.head) + turn_between(placed.pose.pitch, pose.pitch);
  placed.pose = pose;

  if (locates_ && located_[actor].feet != pose.feet) {
    located_[actor] = {pose.feet, scene_query_.level().navmesh->locate(pose.feet)};
  }
  const bool reads_speed = compiled_policy_.gains_by_speed || !compiled_policy_.gates.empty();
  if (reads_speed && update_speed(actor, elapsed, state)) travels_[actor] += longest_step;
  if (compiled_policy_.gains_by_light && update_light(actor, state))
    travels_[actor] += longest_step;
}

void PoseBuffer::reset_odometers() {
  std::fill(travels_.begin(), travels_.end(), 0);
  std::fill(turns_.begin(), turns_.end(), 0);
}

bool PoseBuffer::update_speed(ActorId actor, Instant elapsed, ActorState& state) {
  if (state.last_feet && elapsed.count > 0) {
    state.speed = measure_speed(feet(actor) - *state.last_feet, elapsed, rate_);
  }
  state.last_feet = feet(actor);

  bool flipped = false;
  if (compiled_policy_.gains_by_speed) {
    const MillimetresPerSecond before = std::exchange(conditions_[actor].speed, state.speed);
    flipped = changes_faintness(compiled_policy_.faint_by_speed, {before.count * thousand},
                                {state.speed.count * thousand});
  }
  const std::vector<SpeedGate>& gates = compiled_policy_.gates;
  for (std::size_t gate = 0; gate < gates.size(); ++gate) {
    const bool was_open = state.open_gates[gate] != 0;
    const bool is_open = gates[gate].is_open(was_open, state.speed);
    flipped = flipped || is_open != was_open;
    open_gates_[actor * gates.size() + gate] = state.open_gates[gate] = is_open ? 1 : 0;
  }
  return flipped;
}

bool PoseBuffer::update_light(ActorId actor, const ActorState& state) {
  const Billionths now = scene_query_.volume_set().light_at(feet(actor), state.light);
  return changes_faintness(compiled_policy_.faint_by_light,
                           std::exchange(conditions_[actor].light, now), now);
}

}  // namespace sightline::inline world
