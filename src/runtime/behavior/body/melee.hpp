// A blade swept from one tick to the next, so that it cannot pass through a body between them.
#pragma once

#include <vector>

#include "runtime/behavior/body/terrain.hpp"
#include "runtime/core/actor_id.hpp"
#include "runtime/core/words.hpp"

namespace sightline::inline behavior {

// All three are the points within `radius` of a segment that ends `reach` ahead, at `height`.
enum class BladeShape : std::uint8_t { sphere, capsule, two_point };
constexpr auto words_of(BladeShape) {
  return std::array<std::string_view, 3>{"sphere", "capsule", "two_point"};
}

struct StrikeSettings {
  Nanoseconds from;
  Nanoseconds to = milliseconds(200);
  std::int64_t damage = 10;
  Nanoseconds interval = seconds(1);
  BladeShape shape = BladeShape::two_point;
  Micrometres radius{million / 10};
  Micrometres reach = metres(2);
  Micrometres height{1'200'000};
  Micrometres length = metres(1);
  Micrometres hilt{300'000};
  Micrometres hilt_height{1'200'000};
  Nanodegrees start_angle = degrees(-60);
  Nanodegrees end_angle = degrees(60);
  Micrometres thrust;
};

void visit_keys(Is<StrikeSettings> auto& strike, auto&& visit) {
  constexpr Limits size{0, metres(100).count};
  constexpr Limits angle{-degrees(360).count, degrees(360).count};
  visit(Key{"from", "When the window opens, from the action's start.", any_span}, strike.from);
  visit(Key{"to", "When it closes; not before `from`.", any_span}, strike.to);
  visit(Key{"damage", "The health that a hit takes.", {0, million}}, strike.damage);
  visit(Key{"interval", "The same victim is not hit again for so long.", any_span},
        strike.interval);
  visit(Key{"shape", "A ball, an upright capsule, or a capsule from hilt to tip."}, strike.shape);
  visit(Key{"radius", "The shape's thickness.", size}, strike.radius);
  visit(Key{"reach", "How far out the tip, or the centre, is.", size}, strike.reach);
  visit(Key{"height", "How high above the feet that is.", size}, strike.height);
  visit(Key{"length", "Of the upright capsule's axis.", size}, strike.length);
  visit(Key{"hilt", "How far out the hilt is.", size}, strike.hilt);
  visit(Key{"hilt_height", "How high the hilt is.", size, false, "height"}, strike.hilt_height,
        strike.height);
  visit(Key{"start_angle", "To the right of the facing as the window opens.", angle},
        strike.start_angle);
  visit(Key{"end_angle", "The same as it closes.", angle}, strike.end_angle);
  visit(Key{"thrust", "How far the shape moves outwards over the window.", size}, strike.thrust);
}

// An upright capsule round the line from the feet to `height` above them.
struct StruckBody {
  Point feet_before;
  Point feet;
  Micrometres radius;
  Micrometres height;
};

// `elapsed` is 0 on the tick on which the action starts.
bool strike_is_live(const StrikeSettings& strike, Ticks elapsed, TickRate rate);

// No part of the blade is further from the attacker's feet, in the XZ plane.
Micrometres strike_reach(const StrikeSettings& strike);

// Whether the blade meets the body on the way from the last tick to this one. False unless live.
bool sweep_hits(const StrikeSettings& strike, Ticks elapsed, TickRate rate, const Pose& before,
                const Pose& now, const StruckBody& body);

// One attacker's recent victims.
struct HitLog {
  struct Entry {
    ActorId target = nobody;
    Ticks spared_until;

    friend bool operator==(const Entry&, const Entry&) = default;
  };
  std::vector<Entry> entries;

  friend bool operator==(const HitLog&, const HitLog&) = default;
};

// Whether the victim may be hit now; if so, the hit is logged.
bool admit_hit(const StrikeSettings& strike, HitLog& log, ActorId victim, Moment now);

}  // namespace sightline::inline behavior
