// What an observer's senses must report in a scene, worked out from the policy's numbers. Like the
// rest of the forecast it shares nothing with senses/ or runtime/, whose work it is there to check.
#pragma once

#include <array>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "harness/commands/certify/generator/scene.hpp"

namespace sightline::inline cmd_certify {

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

    bool is_disabled(Ticks now) const { return now >= player->disabled_from; }
    Point eye() const { return raised(feet, body.eye); }
  };

  // `stand_in` takes the place of the archetype of its name.
  Setting(const Scene& scene, TickRate rate, Millidegrees facing, const Archetype* stand_in);

  void move_to(Ticks now);
  bool is_blocked(Point from, Point to, const std::vector<std::string>& ignores) const;
  bool is_smoky(Point from, Point to, const std::vector<std::string>& ignores) const;
  // What the doors on the way leave of a noise. A scene has at most one.
  Billionths past_doors(Billionths left, Point from, Point to,
                        const std::vector<std::string>& ignores) const;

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
  bool stung = false;  // By hidden damage.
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
  Percepts perceive(Ticks now, bool detected, State alertness);

 private:
  struct Eye {
    const SightPolicy* sight = nullptr;
    Ticks interval;
    Ticks next_sample;
    bool gate_open = false;
    std::int64_t samples = 0;  // In a row that saw.
    Clue clue;
    // The last question put to gain_of, and its answer.
    std::optional<std::tuple<Point, MicrometresPerSecond, bool>> asked;
    std::optional<Millipoints> answer;
  };

  // Absent if it does not see.
  std::optional<Millipoints> gain_of(const SightPolicy& sight, bool widened) const;
  std::optional<Millipoints> gain_at(const SightPolicy& sight, bool widened, Point at,
                                     Billionths for_stance) const;
  void look(Eye& eye, Ticks now, bool detected, State alertness) const;
  const Ring* ring_that_hears(const SceneNoise& noise, State alertness) const;
  Point scattered(const SceneNoise& noise, Micrometres scatter) const;

  const Setting* setting_;
  const Setting::Person* observer_;
  const Setting::Person* target_;
  std::vector<Eye> eyes_;
  std::vector<const SceneNoise*> noises_;
  std::set<std::pair<Ticks, bool>> blows_;  // With whether each is hidden.
};

}  // namespace sightline::inline cmd_certify
