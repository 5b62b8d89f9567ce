// A game's perception tuning, as values. keys.hpp says what each one means.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/tick_rate.hpp"
#include "core/units.hpp"
#include "core/words.hpp"

namespace sightline {

enum class Attitude : std::uint8_t { friendly, neutral, hostile };
constexpr auto words_of(Attitude) {
  return std::array<std::string_view, 3>{"friendly", "neutral", "hostile"};
}

// Of two pieces of evidence from one tick, the earlier sense here is kept.
enum class Sense : std::uint8_t { damage, touch, sight, hearing, alert };
constexpr auto words_of(Sense) {
  return std::array<std::string_view, 5>{"damage", "touch", "sight", "hearing", "alert"};
}

enum class LoseWhile : std::uint8_t { detected, seen };
constexpr auto words_of(LoseWhile) {
  return std::array<std::string_view, 2>{"detected", "seen"};
}

enum class LineOfSight : std::uint8_t { collision, navmesh, none };
constexpr auto words_of(LineOfSight) {
  return std::array<std::string_view, 3>{"collision", "navmesh", "none"};
}

enum class Propagation : std::uint8_t { direct, navmesh };
constexpr auto words_of(Propagation) {
  return std::array<std::string_view, 2>{"direct", "navmesh"};
}

inline constexpr Millipoints full_meter = points(100);
// A gain or decay that crosses the whole meter in one tick.
inline constexpr Millipoints instant{never.count};

struct BodyPoint {
  Micrometres forward;
  Micrometres up;
  Micrometres right;
};

struct Body {
  Micrometres eye{1'700'000};
  std::vector<BodyPoint> points;  // Empty stands for one point at the eye.
  Micrometres radius{300'000};

  std::vector<BodyPoint> visible_points() const {
    return points.empty() ? std::vector{BodyPoint{.up = eye}} : points;
  }
};

struct SightPolicy {
  std::string name;
  Micrometres range;
  Nanodegrees fov;
  Micrometres lose_range;
  Nanodegrees lose_fov;
  LoseWhile lose_while = LoseWhile::detected;
  Nanoseconds interval;
  LineOfSight los = LineOfSight::collision;
  std::vector<std::string> ignores;
  std::int64_t min_points = 1;
  MicrometresPerSecond min_speed;
  MicrometresPerSecond lose_speed;
  Millipoints gain = instant;

  Ticks interval_ticks(TickRate rate) const {
    return interval.count == 0 ? Ticks{1} : rate.ticks_up(interval);
  }
};

struct Ring {
  Micrometres range;
  Millipoints amount = full_meter;
  bool acquires = false;
};

struct HearingPolicy {
  std::vector<Ring> rings;  // Smallest first.
  Millipoints cap = full_meter;
  Propagation propagation = Propagation::direct;
  Billionths muffle{billion};
  std::vector<std::string> ignores;
};

struct MeterPolicy {
  Millipoints suspicious;
  Millipoints decay = instant;
  Nanoseconds decay_delay;
};

struct AcquirePolicy {
  Millipoints threshold = full_meter;
  Nanoseconds delay;
  std::int64_t samples = 1;
};

struct ReleasePolicy {
  Millipoints threshold = full_meter;
  Nanoseconds delay;
};

struct MemoryPolicy {
  Nanoseconds suspicious = seconds(5);
  Nanoseconds lost = seconds(10);
};

struct AlertPolicy {
  Micrometres range;
  Nanoseconds expiry;
  Nanoseconds delay;
  Nanoseconds repeat = never;
  std::int64_t hops = 1;
};

struct PrimaryPolicy {
  std::vector<Sense> priority{Sense::damage, Sense::touch, Sense::sight, Sense::hearing,
                              Sense::alert};
  Nanoseconds hold = seconds(1);
  Micrometres margin = metres(1);
};

struct Archetype {
  std::string name;
  std::string team = "npc";
  std::vector<Attitude> detects{Attitude::hostile};
  Body body;
  std::vector<SightPolicy> sights;  // By name.
  std::optional<HearingPolicy> hearing;
  bool touch = false;
  MeterPolicy meter;
  AcquirePolicy acquire;
  AcquirePolicy reacquire;
  ReleasePolicy release;
  MemoryPolicy memory;
  std::optional<AlertPolicy> alerts;
  PrimaryPolicy primary;

  bool needs_navmesh() const;
};

struct AttitudeRule {
  std::vector<std::string> teams;  // Two.
  Attitude is = Attitude::hostile;
};

struct Policy {
  TickRate tick_rate;
  std::vector<AttitudeRule> attitudes;
  std::vector<Archetype> archetypes;  // By name.

  Attitude attitude(const std::string& team, const std::string& other) const;
};

// Who an actor is. With an archetype it observes.
struct ActorSpec {
  std::string name;
  std::optional<std::uint32_t> archetype;  // An index into the policy's.
  std::string team = "player";
  Body body;
};

// Whether `target` is among the targets of `observer`.
bool forms_pair(const Policy& policy, const ActorSpec& observer, const ActorSpec& target);

}  // namespace sightline
