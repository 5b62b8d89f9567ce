// A game's perception tuning, as values. keys.hpp says what each one means.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/core/space.hpp"
#include "runtime/core/tick_rate.hpp"
#include "runtime/core/units.hpp"
#include "runtime/core/words.hpp"
#include "runtime/policy/curve.hpp"
#include "runtime/policy/state.hpp"

namespace sightline::inline behavior {
struct Behavior;
}

namespace sightline::inline policy {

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

enum class RangeFrom : std::uint8_t { eye, apex };
constexpr auto words_of(RangeFrom) {
  return std::array<std::string_view, 2>{"eye", "apex"};
}

enum class LineOfSight : std::uint8_t { collision, navmesh, none };
constexpr auto words_of(LineOfSight) {
  return std::array<std::string_view, 3>{"collision", "navmesh", "none"};
}

enum class Propagation : std::uint8_t { direct, navmesh };
constexpr auto words_of(Propagation) {
  return std::array<std::string_view, 2>{"direct", "navmesh"};
}

// The least state in which an observer sends alerts.
enum class AlertFrom : std::uint8_t { detected, suspicious };
constexpr auto words_of(AlertFrom) {
  return std::array<std::string_view, 2>{"detected", "suspicious"};
}

// Objects and sounds are clues: they make an observer suspicious, and are never detected.
enum class ActorKind : std::uint8_t { character, object, sound };
constexpr auto words_of(ActorKind) {
  return std::array<std::string_view, 3>{"character", "object", "sound"};
}

inline constexpr Millipoints full_meter = points(100);
// A gain or decay that crosses the whole meter in one tick.
inline constexpr Millipoints instant{never.count};
inline constexpr Millipoints greatest_gain = points(million);
// The `vertical_fov` of a sight that has none.
inline constexpr Nanodegrees round_cone{never.count};
// The `point` of a sight that tests them all, and the `min_points` of a stance that changes none.
inline constexpr std::int64_t unstated = never.count;
inline constexpr std::string_view standing_stance = "stand";
inline constexpr std::string_view default_channel = "default";

struct BodyPoint {
  Micrometres forward;
  Micrometres up;
  Micrometres right;
};

struct Stance {
  std::string name;
  Micrometres eye;
  std::vector<BodyPoint> points;  // Empty stands for one point at the eye.
  Micrometres eye_forward;
  Micrometres eye_right;

  bool leans() const { return eye_forward.count != 0 || eye_right.count != 0; }
  BodyPoint eye_point() const { return {eye_forward, eye, eye_right}; }
};

// 0 is the body's own stance, and the rest count through its `stances`.
using StanceId = std::uint32_t;

struct Body {
  Micrometres eye{1'700'000};
  std::vector<BodyPoint> points;  // Empty stands for one point at the eye.
  Micrometres radius{300'000};
  std::vector<Stance> stances;  // By name.

  std::optional<StanceId> find_stance(std::string_view name) const;
  std::string_view stance_name(StanceId stance) const {
    return stance == 0 ? standing_stance : stances[stance - 1].name;
  }
  std::vector<BodyPoint> visible_points() const {
    return points.empty() ? std::vector{BodyPoint{.up = eye}} : points;
  }
};

// How one sight treats a target in one stance.
struct StanceRule {
  std::string name;
  Billionths factor = factor_one;
  std::int64_t min_points = unstated;

  friend bool operator==(const StanceRule&, const StanceRule&) = default;
};

struct SightPolicy {
  std::string name;
  Micrometres range;
  Nanodegrees fov;
  Micrometres lose_range;
  Nanodegrees lose_fov;
  LoseWhile lose_while = LoseWhile::detected;
  Nanodegrees vertical_fov = round_cone;
  Curve<Micrometres> fov_by_distance;
  Micrometres min_range;
  Micrometres apex_behind;
  RangeFrom range_from = RangeFrom::eye;
  Nanoseconds interval;
  std::vector<State> when{every_state.begin(), every_state.end()};
  LineOfSight los = LineOfSight::collision;
  std::vector<std::string> ignores;
  std::int64_t min_points = 1;
  std::int64_t point = unstated;
  MicrometresPerSecond min_speed;
  MicrometresPerSecond lose_speed;
  Millipoints gain = instant;
  Curve<Micrometres> gain_by_distance;
  Curve<Nanodegrees> gain_by_angle;
  Curve<Billionths> gain_by_light;
  Curve<MicrometresPerSecond> gain_by_speed;
  std::vector<StanceRule> by_stance;  // By name.
  std::vector<Attitude> blocked_by;

  bool is_blocked_by(Attitude attitude) const {
    return std::find(blocked_by.begin(), blocked_by.end(), attitude) != blocked_by.end();
  }
  Ticks interval_ticks(TickRate rate) const {
    return interval.count == 0 ? Ticks{1} : rate.ticks_up(interval);
  }
  // How far behind the eye its three ranges start.
  Micrometres range_offset() const {
    return range_from == RangeFrom::apex ? apex_behind : Micrometres{};
  }
  // No point that it sees is measured farther from the eye than these, or nearer than the last.
  Micrometres reach() const;
  Micrometres lose_reach() const;
  Micrometres least_distance() const;
};

struct Ring {
  Micrometres range;
  Millipoints amount = full_meter;
  bool acquires = false;
  std::vector<std::string> kinds;
  std::vector<State> when{every_state.begin(), every_state.end()};
  Micrometres scatter;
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
  std::string channel{default_channel};
  AlertFrom from = AlertFrom::detected;
  Nanoseconds windup;
  Billionths muffle = factor_one;
  std::vector<std::string> ignores;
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
  std::vector<std::string> listens{std::string(default_channel)};
  std::shared_ptr<const Behavior> behavior;  // Perception never looks inside.
  std::vector<Attitude> notices_disabled;

  // Whether anybody can be its target, if only as a clue.
  bool has_targets() const { return !detects.empty() || !notices_disabled.empty(); }
  bool needs_navmesh() const;
  // Whether what it knows of one target can change how it senses another.
  bool follows_alertness() const;
};

struct AttitudeRule {
  std::vector<std::string> teams;  // Two.
  Attitude is = Attitude::hostile;
};

// 0 is any kind that no ring lists, and the rest count through Policy::noise_kinds().
using NoiseKind = std::uint32_t;

struct Policy {
  TickRate tick_rate;
  std::vector<AttitudeRule> attitudes;
  std::vector<Archetype> archetypes;  // By name.
  Space space = Space::sightline;     // That of its file, for messages.

  Attitude attitude(const std::string& team, const std::string& other) const;
  // The kinds that rings list, sorted.
  std::vector<std::string> noise_kinds() const;
};

// Who an actor is. With an archetype it observes.
struct ActorSpec {
  std::string name;
  std::optional<std::uint32_t> archetype;  // An index into the policy's.
  std::string team = "player";
  Body body;
  ActorKind kind = ActorKind::character;
};

// `kinds` is a policy's noise_kinds().
NoiseKind find_noise_kind(const std::vector<std::string>& kinds, std::string_view name);

// Whether `target` is among the targets of `observer`.
bool forms_pair(const Policy& policy, const ActorSpec& observer, const ActorSpec& target);

}  // namespace sightline::inline policy
