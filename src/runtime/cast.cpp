#include "runtime/cast.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sightline {
namespace {

constexpr std::int32_t longest_step = Odometer::longest_sleep + 1;
constexpr std::int32_t odometer_limit = 1 << 30;

double rough_squared_length(Point offset) {
  const auto x = static_cast<double>(offset.x);
  const auto y = static_cast<double>(offset.y);
  const auto z = static_cast<double>(offset.z);
  return x * x + y * y + z * z;
}

// The short way round.
std::int32_t turn_between(Millidegrees from, Millidegrees to) {
  constexpr std::int64_t circle = 360'000;
  if (from == to) return 0;
  const std::int64_t turn = std::abs((to - from).count) % circle;
  return static_cast<std::int32_t>(std::min(turn, circle - turn));
}

// Strictly more than any point of the figure moves, or 0 if none does.
std::int32_t travel_to(const Figure& figure, Point feet, std::int32_t yaw) {
  constexpr double radians_per_millidegree = 1.746e-5;  // Rounded up.
  constexpr double rounding_of_body_points = 4;
  const double moved = std::sqrt(rough_squared_length(feet - figure.pose.feet)) +
                       static_cast<double>(figure.girth.count) * yaw * radians_per_millidegree;
  if (moved == 0) return 0;
  return static_cast<std::int32_t>(
      std::min<double>(longest_step, (moved + rounding_of_body_points) * 1e-3 + 1));
}

}  // namespace

Cast::Cast(const Policy& policy, const Roles& roles, const Navmesh* navmesh)
    : rate_(policy.tick_rate), roles_(&roles), navmesh_(navmesh), teams_(policy) {}

void Cast::admit(ActorId actor, const ActorState& state) {
  const ActorSpec& spec = state.spec;
  const Role* role = spec.archetype ? &roles_->by_archetype[*spec.archetype] : nullptr;
  members_[actor] = {role, teams_.id(spec.team), state.serial};
  const Figure& figure = figures_[actor] = Figure(spec.body);
  widest_girth_ = std::max(widest_girth_, figure.girth);
  widest_radius_ = std::max(widest_radius_, figure.radius);
  locates_ = locates_ || (role != nullptr && role->archetype->needs_navmesh());
  active_.push_back(actor);
}

void Cast::enrol(const SimulationState& state) {
  figures_.resize(state.actors.size(), Figure(Body{}));
  members_.resize(size());
  odometers_.resize(size());
  name_ranks_.resize(size());

  // An id is never given out again before a tick has seen it vacant.
  std::erase_if(active_, [&](ActorId actor) { return state.actors[actor].removed; });
  for (ActorId actor = 0; actor < size(); ++actor) {
    const ActorState& now = state.actors[actor];
    if (!now.removed && now.serial != members_[actor].serial) admit(actor, now);
  }
  // Teams that died out would otherwise pile up in a game that gives each actor its own.
  if (teams_.unruled_count() > 2 * size()) {
    teams_.drop_unruled();
    for (const ActorId actor : active_) {
      members_[actor].team = teams_.id(state.actors[actor].spec.team);
    }
  }
  std::sort(active_.begin(), active_.end(), [&](ActorId a, ActorId b) {
    return state.actors[a].spec.name < state.actors[b].spec.name;
  });
  observers_.clear();
  for (std::uint32_t rank = 0; rank < active_.size(); ++rank) {
    name_ranks_[active_[rank]] = rank;
    if (role(active_[rank]) != nullptr) observers_.push_back(active_[rank]);
  }
  just_enrolled_ = true;
}

void Cast::move(SimulationState& state, Instant elapsed, Workers& workers) {
  needs_.resize(workers.thread_count());
  workers.run(needs_.size(), [&](std::size_t share) {
    Needs needs;
    for (const ActorId actor : share_of(active_, share, needs_.size())) {
      take_pose(actor, state.poses[actor], needs);
      if (!roles_->gates.empty()) work_gates(actor, state.actors[actor], elapsed);
      const Odometer& odometer = odometers_[actor];
      if (std::max(odometer.travel, odometer.turn) > odometer_limit) needs.reset_odometers = true;
    }
    needs_[share] = needs;
  });

  regridded_ = std::exchange(just_enrolled_, false);
  woke_all_ = std::exchange(wake_wanted_, false);
  for (const Needs& needs : needs_) {
    regridded_ = regridded_ || needs.regrid;
    woke_all_ = woke_all_ || needs.reset_odometers;
  }
  if (woke_all_) std::fill(odometers_.begin(), odometers_.end(), Odometer{});
  if (regridded_) regrid();
}

void Cast::take_pose(ActorId actor, const Pose& pose, Needs& needs) {
  Figure& figure = figures_[actor];
  if (locates_ && (just_enrolled_ || pose.feet != figure.pose.feet)) {
    figure.on_navmesh = navmesh_->locate(pose.feet);
  }
  if (pose == figure.pose) return;

  const std::int32_t yaw = turn_between(figure.pose.facing, pose.facing);
  odometers_[actor].travel += travel_to(figure, pose.feet, yaw);
  odometers_[actor].turn += yaw + turn_between(figure.pose.pitch, pose.pitch);
  figure.set_pose(pose);

  constexpr auto surely_leashed = static_cast<double>(leash.count - 1);
  if (rough_squared_length(pose.feet - members_[actor].anchor) > surely_leashed * surely_leashed) {
    needs.regrid = true;
  }
}

void Cast::work_gates(ActorId actor, ActorState& state, Instant elapsed) {
  const Point feet = figures_[actor].pose.feet;
  if (state.last_feet && elapsed.count > 0) {
    state.speed = measure_speed(feet - *state.last_feet, elapsed, rate_);
  }
  state.last_feet = feet;

  bool flipped = false;
  for (std::size_t gate = 0; gate < roles_->gates.size(); ++gate) {
    const bool was_open = state.open_gates[gate] != 0;
    if (roles_->gates[gate].is_open(was_open, state.speed) == was_open) continue;
    state.open_gates[gate] = was_open ? 0 : 1;
    flipped = true;
  }
  if (flipped) odometers_[actor].travel += longest_step;
}

void Cast::regrid() {
  grid_.clear();
  for (const ActorId actor : active_) {
    members_[actor].anchor = figures_[actor].pose.feet;
    grid_.add(actor, members_[actor].team, members_[actor].anchor);
  }
  grid_.sort();
}

}  // namespace sightline
