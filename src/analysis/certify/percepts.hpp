// What an observer's senses must report in a scene, worked out from the policy's numbers. Like the
// rest of the forecast it shares nothing with senses/ or runtime/, whose work it is there to check.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "analysis/certify/scene.hpp"

namespace sightline {

// A scene at one facing, with its places resolved.
class Setting {
 public:
  struct Person {
    const Player* player = nullptr;
    const Archetype* archetype = nullptr;
    Body body;
    Millidegrees facing;
    std::vector<std::pair<Instant, Point>> keyframes;
    std::size_t passed = 0;  // The last keyframe that is not in the future.
    Point feet;
    MicrometresPerSecond speed;  // In whole millimetres.

    Point eye() const { return raised(feet, body.eye); }
  };

  // `stand_in` takes the place of the archetype of its name.
  Setting(const Scene& scene, TickRate rate, Millidegrees facing, const Archetype* stand_in);

  void move_to(Ticks now);
  bool is_blocked(Point from, Point to, const std::vector<std::string>& ignores) const;

  const Scene& scene() const { return scene_; }
  TickRate rate() const { return rate_; }
  const std::vector<Person>& people() const { return people_; }

 private:
  const Scene& scene_;
  TickRate rate_;
  std::vector<Person> people_;
  std::vector<Wall> walls_;
};

struct Clue {
  Point at;
  Ticks tick;
};

// One tick's worth, of one target.
struct Percepts {
  std::array<bool, 4> by{};  // By sense, for all but alert.
  bool struck = false;
  std::optional<Clue> clue;
  Millipoints gain;
  std::int64_t samples = 0;
  std::int64_t noises = 0;
  Millipoints amount;

  bool seen() const { return by[static_cast<std::size_t>(Sense::sight)]; }
};

// One observer's senses, turned on one target.
class Perceiver {
 public:
  Perceiver(const Setting& setting, const Setting::Person& observer, const Setting::Person& target);

  // Call it for every tick in turn.
  Percepts perceive(Ticks now, bool detected);

 private:
  struct Eye {
    const SightPolicy* sight = nullptr;
    Ticks interval;
    Ticks next_sample;
    bool gate_open = false;
    std::int64_t samples = 0;  // In a row that saw.
    Clue clue;
    std::optional<std::pair<Point, bool>> asked;  // The last question put to is_in_view ...
    bool answer = false;                          // ... and its answer.
  };

  bool is_in_view(const SightPolicy& sight, bool widened) const;
  void look(Eye& eye, Ticks now, bool detected) const;
  const Ring* ring_that_hears(const SceneNoise& noise) const;

  const Setting* setting_;
  const Setting::Person* observer_;
  const Setting::Person* target_;
  std::vector<Eye> eyes_;
  std::vector<const SceneNoise*> noises_;
  std::vector<Ticks> blows_;
};

}  // namespace sightline
