// A game's own perception: right unless a fault is switched on. It borrows Sightline's integer
// geometry and its policy reader, and none of its senses, awareness or runtime.
#pragma once

#include <array>
#include <map>

#include "job.hpp"
#include "runtime/policy/state.hpp"

namespace sightline::faulty {

// docs/faulty-games.md says what each one does.
enum class Fault : std::uint8_t {
  none,
  float_timers,
  meter_per_frame,
  ray_budget,
  half_angle,
  cosine_as_angle,
  flat_cone,
  ray_from_feet,
  no_lose_cone,
  no_release_delay,
  omniscient,
  relay_renews,
  endless_alerts,
  no_margin
};
constexpr auto words_of(Fault) {
  return std::array<std::string_view, 14>{
      "none",           "float-timers",     "meter-per-frame", "ray-budget",
      "half-angle",     "cosine-as-angle",  "flat-cone",       "ray-from-feet",
      "no-lose-cone",   "no-release-delay", "omniscient",      "relay-renews",
      "endless-alerts", "no-margin"};
}

class Game {
 public:
  Game(const Job& job, Fault fault);

  // The whole trace.
  std::string play();

 private:
  struct Clue {
    Point at;
    Ticks tick;
    Sense sense;
  };
  struct Alert {
    Clue clue;
    Ticks expires;
    std::size_t origin;
    std::size_t sender;
    std::int64_t hops_left;
    Ticks sent;
  };
  struct Timer {
    std::optional<Ticks> since;
    float seconds = 0;  // Summed frame by frame.
  };
  struct View {
    bool gate_open = false;
    std::int64_t samples = 0;  // In a row on which it saw.
    Clue sample;
    Ticks served;
  };
  struct Pair {
    std::size_t observer;
    std::size_t target;
    const Archetype* rules;
    std::vector<View> views;  // For each sight.
    bool touching = false;
    State state = State::unknown;
    std::int64_t meter = 0;  // In millipoints times the tick rate.
    Ticks last_fed = -never_ticks;
    Timer in_state;
    Timer acquiring;
    Timer releasing;
    std::optional<Clue> own;
    std::optional<Alert> alert;
    std::map<Sense, Ticks> last_offer;
    std::multimap<Ticks, Alert> on_the_way;
  };
  // What a pair senses on one tick.
  struct Input {
    bool seen = false;
    bool struck = false;
    bool heard = false;
    std::int64_t gain = 0;
    std::int64_t samples = 0;
    std::int64_t noise = 0;

    bool confirmed() const { return seen || struck; }
    bool sensed() const { return confirmed() || heard; }
  };

  // game.cpp
  void pass_time(Nanoseconds time);
  void run_tick(const Job::Moment& moment);
  void choose_primary(std::size_t observer);
  void log(std::string_view event, std::size_t observer, std::optional<std::size_t> target,
           const std::string& rest);
  std::string time_json(Ticks tick) const;
  std::string name_json(std::size_t actor) const { return json_name(job_.actors[actor].name); }
  static std::string point_json(Point at);

  // senses.cpp
  void measure_speeds(const Job::Moment& moment);
  void sample_sights();
  void sample(Pair& pair, std::size_t index);
  bool in_cone(std::size_t observer, Point point, Nanodegrees fov) const;
  bool blocked(Point from, Point to, const std::vector<std::string>& ignores) const;
  Input sense(Pair& pair);
  void listen(Pair& pair, Input& input);
  void offer(Pair& pair, const Clue& clue) const;
  Point feet(std::size_t actor) const { return poses_[actor].feet; }
  Point eye(std::size_t actor) const { return raised(feet(actor), job_.actors[actor].body.eye); }

  // mind.cpp
  void think(Pair& pair, const Input& input);
  void move_meter(Pair& pair, const Input& input) const;
  void take_alerts(Pair& pair, const Input& input);
  State next_state(Pair& pair, const Input& input) const;
  void send(const Pair& pair, Alert alert);
  bool has_held(Timer& timer, bool condition, Nanoseconds span) const;
  Clue last_known(const Pair& pair) const;
  std::int64_t level(Millipoints value) const { return value.count * rate_.per_second; }

  const Job& job_;
  Fault fault_;
  TickRate rate_;
  std::string trace_;

  Nanoseconds clock_;
  Ticks now_;
  std::int64_t new_frames_ = 0;  // Since the last tick.
  std::int64_t rays_cast_ = 0;   // On this tick.
  std::vector<Pose> poses_;
  Nanoseconds pose_time_;
  std::vector<double> speeds_;  // In whole millimetres a second.
  std::vector<bool> absent_;    // By object.
  std::vector<Pair> pairs_;
  std::vector<std::optional<std::size_t>> primaries_;
};

}  // namespace sightline::faulty
