// All that the reference model knows after a tick, as plain data.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "harness/scenario/scenario.hpp"
#include "runtime/awareness/event.hpp"
#include "runtime/core/trigonometry.hpp"

namespace sightline::inline reference {

struct ReferenceState {
  struct PosedActor {
    Pose pose;
    Point feet_before;  // On the last tick.
    MillimetresPerSecond speed;
    StanceId stance = 0;
    Billionths own_light = factor_one;
    std::string team;
    bool present = true;
    bool disabled = false;
    // These follow from the pose and the stance.
    Point eye;
    std::vector<Point> points;
    Direction view;
    Direction level_view;  // Without the pitch.
  };

  // How far an object has turned about its hinge, and then moved.
  struct ObjectMove {
    Point hinge;
    Millidegrees turn;
    Point offset;
  };

  struct Angles {
    Millidegrees angle;
    Millidegrees vertical;  // 0 in a round cone.
  };
  // One body point, as one sight tested it.
  struct PointTest {
    Point point;
    std::optional<Why> failure;
    Millimetres distance;
    Angles angles;                    // Measured only if the point came as far as that test.
    Billionths clarity = factor_one;  // What thin smoke leaves. Likewise.
  };
  struct Sight {
    const SightPolicy* policy = nullptr;
    bool gate_open = false;
    std::int64_t samples = 0;  // In a row that saw.
    // Of the last sample: the first point that agrees with its verdict, and what it gave.
    PointTest test;
    Evidence evidence;
    Millipoints gain;

    bool sees() const { return samples > 0; }
  };
  struct Heard {
    const Ring* ring = nullptr;
    NoiseHeard noise;
    Micrometres reach;  // Of that ring, for this noise.
  };
  // What a pair's senses gave on this tick.
  struct Sensed {
    bool seen = false;
    bool struck = false;
    bool hidden_damage = false;
    Millipoints gain;
    std::vector<Heard> heard;  // Nearest first.
    std::vector<Evidence> offers;

    bool confirmed() const { return seen || struck; }
    bool anything() const { return confirmed() || hidden_damage || !heard.empty(); }
  };

  struct SentAlert {
    Alert alert;
    Ticks sent;
    Ticks arrives;
  };
  // The first of the ticks, up to this one, on which a condition has held.
  using Since = std::optional<Ticks>;

  struct Pair {
    ActorId observer = nobody;
    ActorId target = nobody;
    const Archetype* archetype = nullptr;
    std::vector<Sight> sights;
    bool contact = false;
    Sensed sensed;

    State state = State::unknown;
    Ticks entered;
    std::int64_t meter = 0;  // In millipoints times the tick rate, so that a tick's share is whole.
    Since unfed;
    Since acquiring;
    Since reacquiring;
    Since releasing;
    Since winding_up;
    std::optional<Evidence> evidence;
    std::array<std::optional<Ticks>, all_words<Sense>.size()> last_offer;  // By sense.
    std::optional<Alert> alert;
    std::vector<SentAlert> incoming;
    std::optional<State> wiped;  // What the script has just made it forget.
  };

  struct Observer {
    ActorId id = nobody;
    std::vector<Pair> pairs;           // By target.
    State alertness = State::unknown;  // At the start of the tick.
    ActorId primary = nobody;
  };

  Ticks now{-1};
  Instant pose_time;
  std::vector<PosedActor> actors;            // By id.
  std::vector<AttitudeRule> attitudes;       // The newest first.
  std::vector<bool> object_present;          // By object of the collision mesh.
  std::vector<ObjectMove> object_moves;      // Likewise.
  std::vector<Since> last_opened;            // Likewise, by an NPC.
  std::vector<bool> volume_present;          // By volume of the scenario.
  std::vector<const RepeatedNoise*> noises;  // This tick's, once for each time that it sounds.
  std::vector<Damage> damage;                // This tick's.
  std::vector<Observer> observers;           // By id. Only actors with an archetype.
  std::vector<Event> events;                 // Of all ticks so far.
};

}  // namespace sightline::inline reference
