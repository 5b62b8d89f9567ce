// What the handles of the C interface hold.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "runtime/capi/boundary.hpp"
#include "runtime/capi/game_jobs.hpp"
#include "runtime/world/agents/behavior_system.hpp"
#include "sightline/behavior.h"

// NOLINTBEGIN(readability-identifier-naming): the C header names these.

struct sightline_policy {
  explicit sightline_policy(sightline::Policy tuning);

  std::shared_ptr<const sightline::Policy> policy;
  std::uint64_t fingerprint;
};

struct sightline_level {
  std::shared_ptr<const sightline::Collision> collision;
};

struct sightline_navmesh {
  std::shared_ptr<const sightline::Navmesh> navmesh;
};

struct sightline_world {
  using Names = std::map<std::string, sightline::ActorId, std::less<>>;

  sightline_policy policy;
  sightline::Level level;
  std::unique_ptr<sightline::Simulation> simulation;
  std::unique_ptr<sightline::BehaviorSystem> behavior_system;  // Null until behaviour is started.
  sightline::BehaviorRegistry registry;
  std::uint64_t behavior_fingerprint = 0;

  sightline::GameJobs jobs;

  Names living;
  std::vector<sightline_event> events;
  std::vector<sightline_behavior_event> behavior_events;
  std::string snapshot;
  mutable sightline_error error{};
  bool ticking = false;
  bool broken = false;  // A change stopped half way.

  std::unique_ptr<sightline::Simulation> new_simulation() const {
    return std::make_unique<sightline::Simulation>(policy.policy, level);
  }
  void clear_events() {
    events.clear();
    behavior_events.clear();
  }
  sightline::TickRate rate() const { return policy.policy->tick_rate; }
};

// NOLINTEND(readability-identifier-naming)

namespace sightline::inline capi {

[[noreturn]] void refuse_while_ticking();
[[noreturn]] void refuse_while_broken();

// For work that changes nothing unless it succeeds.
template <class Work>
sightline_status attempt(const sightline_world* world, const Work& work) noexcept {
  if (world == nullptr) return SIGHTLINE_BAD_ARGUMENT;
  try {
    if (world->ticking) refuse_while_ticking();
    work();
    return SIGHTLINE_OK;
  } catch (...) {
    return status_of_exception(&world->error);
  }
}

template <class Work>
sightline_status inspect(const sightline_world* world, const Work& work) noexcept {
  return attempt(world, [&] {
    if (world->broken) refuse_while_broken();
    work(static_cast<const Simulation&>(*world->simulation));
  });
}

// For work that checks its arguments first, and may then run out of memory at any point.
template <class Work>
sightline_status change(sightline_world* world, const Work& work) noexcept {
  const sightline_status status =
      inspect(world, [&](const Simulation& /*unchanged*/) { work(*world->simulation); });
  if (status == SIGHTLINE_OUT_OF_MEMORY || status == SIGHTLINE_BROKEN) world->broken = true;
  return status;
}

}  // namespace sightline::inline capi
