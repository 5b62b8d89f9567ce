// To whom an observer's alerts go.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/world/tick_context.hpp"

namespace sightline::inline world {

// Whether an alert that is sent now goes to an actor, or else the first reason why not. The
// receiver must also form a pair with the alert's target.
enum class AlertReach : std::uint8_t {
  reaches,
  not_friendly,
  inactive,
  other_channel,
  out_of_range,
  muffled
};

// The sender's archetype has `alerts`.
AlertReach alert_reach(ActorId sender, ActorId receiver, const TickContext& context);

// Turns the scratch's alerts sent into alerts posted.
void post_alerts(ActorId sender, const TickContext& context, WorkerScratch& scratch);

// Of those that arrive together. It reorders them.
std::span<const Alert> best_for_each_target(std::span<Alert> alerts, const TickContext& context);

}  // namespace sightline::inline world
