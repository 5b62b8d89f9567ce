// Bounds on what a game or a snapshot may hand to a simulation, within which nothing overflows.
#pragma once

#include <cstdint>

#include "runtime/core/key.hpp"
#include "runtime/core/tick_rate.hpp"

namespace sightline::inline world {

// 100 days at 1000 ticks a second, which is about all that an Instant holds.
inline constexpr Ticks last_possible_tick{8'640'000'000};

constexpr Nanoseconds latest_clock(TickRate rate) {
  return rate.time_up(last_possible_tick);
}

inline constexpr Limits any_turn{-100 * billion, 100 * billion};  // Millidegrees.
inline constexpr std::size_t most_body_points = 256;
inline constexpr std::size_t most_stances = 256;
inline constexpr std::size_t most_attitude_changes = 1000;  // Each for another two teams.

// An id that a game holds is the serial above these bits and the ActorId in them.
inline constexpr int actor_id_bits = 22;
inline constexpr std::size_t most_actor_ids = std::size_t{1} << actor_id_bits;
inline constexpr std::int64_t last_serial = (std::int64_t{1} << (64 - actor_id_bits)) - 1;

}  // namespace sightline::inline world
